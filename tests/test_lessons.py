"""The notebooks: they run with the data and without, their saved numbers are current, and their checks work."""

import re
from pathlib import Path

import numpy as np
import pytest

from wsdlib import cli
from wsdlib.course import checking, notebooks

LESSONS = notebooks.lesson_paths()
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])

# A plausible wrong answer to each exercise, and a part of the hint that it should get
WRONG = {
    "winner": (lambda s: max(s, key=s.get), "share the best score"),
    "weighted_vote": (lambda w, d, lam: w.sum(axis=0), "full vote"),
    "transition_matrix": (lambda W: W / W.sum(axis=1), "keepdims"),
    "steps_to_settle": (lambda A, t: int(np.ceil(np.log(t / 0.3) / np.log(0.5))), "Count the last step"),
    "repair_dangling": (lambda A: np.where(A == 0, 1 / len(A), A), "every zero"),
    "steps_needed": (lambda d, t: int(np.log(t) / np.log(d)), "Round up"),
    "unlink_rivals": (lambda W, p: W * (1 - np.eye(len(W))), "diagonal"),
    "in_window": (lambda c, t, w: [i for i in range(t - w, t + w + 1) if c[i] and i != t], "all tokens"),
    "ppmi_table": (lambda C: np.log(C * C.sum() / np.outer(C.sum(1), C.sum(0))), "That is PMI"),
    "best_candidate": (lambda s, c, g: np.argmax(g * s.sum(1) + (1 - g) * c.sum(1)), "drowning"),
    "rate_matrix": (lambda p, lam: 0.5 ** (abs(p[:, None] - p) / lam), "at least 1"),
    "break_even": (lambda n: 0, "not the only ones"),
    "model2_matrix": (lambda A, R, d: (1 - d) / len(A) + d * A @ R, "entry by entry"),
    "survival": (lambda M: M.sum(axis=1).mean(), "plain mean"),
    "most_misleading": (lambda given, right, chosen: given[:, chosen].argmax(), "both senses"),
    "margin": (lambda s: max(s.values()) - min(s.values()), "second best"),
    "tie_credit": (lambda best, answer: answer in best, "always tied"),
    "macro_accuracy": (lambda words, credits: credits.mean(), "micro"),
    "exact_p": (lambda gaps: 1 / 2 ** len(gaps), "one-sided"),
    "is_possible": (lambda accuracy, n: (accuracy * n).is_integer(), "0.42857"),
    "pooled": (lambda V: V.sum(0) / np.linalg.norm(V.sum(0)), "dominating"),
    "restart_matrix": (lambda A, seeds, d: (1 - d) * seeds + d * A, "sum to 1"),
    "bracket": (lambda sentence, word: sentence.replace(word, f"[{word}]"), "whole word"),
    "coverage": (lambda senses, known: {k: len(set(v) & set(known)) for k, v in senses.items()}, "counts"),
}


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def texts(notebook):
    return [output.get("text") or output.data.get("text/plain") for output in outputs(notebook)]


def run_cleanly(path, folder, **environment):
    notebook = notebooks.executed(path, folder, environment)
    assert not [output for output in outputs(notebook) if output.get("name") == "stderr"]
    assert not list(folder.iterdir())
    return notebook


@each_lesson
@pytest.mark.needs_data
def test_saved_outputs_are_current(path, tmp_path):
    """A chart's text is its numbers, so this covers the pictures too. To refresh, see docs/development.md."""
    assert texts(run_cleanly(path, tmp_path)) == texts(notebooks.read(path))


@each_lesson
def test_runs_with_an_empty_home_and_no_data(path, tmp_path, tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    shown = " ".join(texts(run_cleanly(path, tmp_path, WSDLIB_DATA="", HOME=home, XDG_CACHE_HOME=home)))
    assert ("is not here" in shown) == (path.name[:2] in ("00", "04", "08", "09", "10"))


@each_lesson
def test_checks_accept_the_solutions_and_hint_at_mistakes(path):
    cells = notebooks.read(path).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    helpers = "".join(re.findall(r"(?m)^def settle.*\n(?: .*\n)+", source + "\n"))
    exercises = [n for n, cell in enumerate(cells) if "exercise" in cell.metadata.get("tags", ())]
    assert len(exercises) >= 2
    for n in exercises:
        name, namespace = re.match(r"def (\w+)", cells[n].source)[1], {"np": np, "check": lambda _: None}
        exec(helpers + cells[n].source, namespace)
        assert checking.verdict(namespace[name]) == checking.UNTRIED
        exec(re.search(r"(?s)```python\n(.*?)```", cells[n + 1].source)[1], namespace)
        assert checking.verdict(namespace[name]) == checking.RIGHT
        wrong, hint = WRONG[name]
        wrong.__name__ = name
        assert hint in checking.verdict(wrong).partition("Hint:")[2]


def test_a_crashing_answer_does_not_stop_run_all():
    def winner(scores):
        return scores[0]

    assert "raised KeyError" in checking.verdict(winner)


@each_lesson
def test_the_shape_of_a_lesson(path):
    notebook = notebooks.read(path)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert 1000 <= len(prose.split()) <= 2000 and path.stat().st_size < 1_000_000
    assert "?**" in notebook.cells[0].source and "**Predict.**" in prose and "**Exercise 3" in prose
    assert "## Recap" in notebook.cells[-1].source and "**Next:**" in notebook.cells[-1].source
    assert all((path.parent / name).exists() for name in re.findall(r"\]\((\S+\.ipynb)\)", prose))
    assert any("image/png" in output.get("data", ()) for output in outputs(notebook))
    assert "is not here" not in " ".join(texts(notebook))  # saved from the real data


def test_handouts_lack_solutions_and_never_overwrite_edits(tmp_path, capsys):
    assert cli.main(["handouts", str(tmp_path)]) == 0
    written = sorted(tmp_path.iterdir())
    assert len(written) == 12 and not any("<details>" in path.read_text("utf-8") for path in written)
    written[0].write_text("my notes")
    written[1].unlink()
    assert cli.main(["lessons", str(tmp_path)]) == 0
    assert written[0].read_text() == "my notes" and "Worked solution" in written[1].read_text("utf-8")
    assert f"kept      {written[0]}" in capsys.readouterr().out


def test_the_site_is_self_contained(tmp_path):
    assert cli.main(["site", str(tmp_path)]) == 0
    pages = {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.html")}
    links = {link for page in pages.values() for link in re.findall(r'(?:href|src)="(?!data:)([^"]+)"', page)}
    assert len(pages) == 13 and all(Path(tmp_path, link).is_file() for link in links)
    assert "<math" in pages["06_model_2.html"] and not any("$$" in page for page in pages.values())
