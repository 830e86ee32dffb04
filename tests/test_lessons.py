"""The notebooks: they run with the data and without, and what is saved of them is current."""

import re

import nbformat
import pytest
import refresh
from fallbacks import recording
from fallbacks.banners import RECORDED, SUBSTITUTE
from publishing import lessons
from refresh import texts

import wsdlib
from wsdlib.course import checking

LESSONS = lessons.lesson_paths()
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

# Tries a worked solution among the lesson's own variables, and leaves them as they were.
TRY_SOLUTION = """
import contextlib as _contextlib, io as _io
_names = dict(globals(), check=lambda function: None)
exec({solution!r}, _names)
with _contextlib.redirect_stdout(_io.StringIO()) as _verdict:
    check(_names[{name!r}])
assert _verdict.getvalue().strip() == "✓ Right.", _verdict.getvalue()
"""


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def warnings(notebook):
    return [output.text for output in outputs(notebook) if output.get("name") == "stderr"]


def with_solutions_tried(notebook):
    """Each exercise gains a silent cell after it, which fails unless the next worked solution is right."""
    cells = []
    for n, cell in enumerate(notebook.cells):
        cells.append(cell)
        if lessons.is_exercise(cell):
            worked = next(filter(lessons.is_solution, notebook.cells[n:])).source
            solution = re.search(r"(?s)```python\n(.*?)```", worked)[1]
            name = re.search(r"check\((\w+)\)", cell.source)[1]
            cells.append(nbformat.v4.new_code_cell(TRY_SOLUTION.format(solution=solution, name=name)))
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)


@each_lesson
@pytest.mark.needs_data
def test_saved_outputs_and_recordings_are_current(path):
    """A chart's text is its numbers, so this covers the pictures too. To refresh, see docs/development.md."""
    fresh, results = refresh.renewed(path)
    assert not warnings(fresh)
    assert list(map(texts, fresh.cells)) == list(map(texts, lessons.read(path).cells))
    stored = refresh.recording_path(path)
    assert results == (stored.read_text("utf-8") if stored.exists() else "")


@each_lesson
def test_with_no_data_solutions_pass_and_outputs_hold_until_a_substitute_is_announced(path, tmp_path_factory):
    home, folder = str(tmp_path_factory.mktemp("home")), tmp_path_factory.mktemp("lesson")
    environment = {"WSDLIB_DATA": "", "HOME": home, "XDG_CACHE_HOME": home}
    ran = refresh.executed(with_solutions_tried(lessons.read(path)), folder, environment)
    assert not warnings(ran)
    shown = {cell.id: texts(cell) for cell in ran.cells}
    for saved in lessons.read(path).cells:
        if any(text.startswith(SUBSTITUTE) for text in shown[saved.id]):
            break
        assert "".join(text for text in shown[saved.id] if not text.startswith(RECORDED)) == "".join(
            texts(saved)
        )


@each_lesson
def test_the_shape_of_a_lesson(path):
    notebook = lessons.read(path)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert path.stat().st_size < 1_500_000 and "**Predict.**" in prose and "## Recap" in prose
    assert notebook.cells[0].source.startswith(f"# {path.name[:2]} · ")
    assert set(re.findall(r"\]\((\S+\.ipynb)\)", prose)) <= {lesson.name for lesson in LESSONS}
    assert any("image/png" in output.get("data", ()) for output in outputs(notebook))
    assert not any("wsdlib agrees: False" in text for cell in notebook.cells for text in texts(cell))
    exercises = list(filter(lessons.is_exercise, notebook.cells))
    assert exercises and notebook.metadata.cell_ids.split() == [cell.id for cell in notebook.cells]
    for cell in exercises:
        assert cell.source == cell.metadata.blank and texts(cell) == [f"{checking.UNTRIED}\n"]


def test_the_first_lessons_misleading_sentence_gets_the_wrong_sense_that_its_answer_names():
    answer = list(filter(lessons.is_solution, lessons.read(LESSONS[0]).cells))[-1].source
    sentence, named = re.findall(r"\*(.+?)\*", answer)[:2]
    result = wsdlib.disambiguate(sentence, target="bank")
    assert {result.but(lam=2.0**power).choices[0].sense for power in range(-2, 7)} == {named}


def test_lessons_are_numbered_in_a_row_and_own_every_recording():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(len(LESSONS)))
    assert set(recording.FOLDER.glob("*.jsonl")) <= set(map(refresh.recording_path, LESSONS))
