"""Hand-outs and the site: no answers or strays in them, nothing of the owner's lost, and pages that fit a phone."""

import re
import shutil
from base64 import b64encode

import nbformat
import pytest
from lab import browser_page

import wsdlib
from wsdlib import cli
from wsdlib.course import notebooks, site

NAMES = [path.name for path in notebooks.lesson_paths()]
SECRET = "my_own_answer"


def run(*arguments):
    return cli.main(list(map(str, arguments)))


def everything_in(folder):
    return " ".join(path.read_text("utf-8") for path in folder.iterdir() if path.suffix != ".woff")


def solve(path):
    """As a reader would leave it: answers typed in, a cell added, and a widget shown."""
    notebook = notebooks.read(path)
    for cell in filter(notebooks.is_exercise, notebook.cells):
        cell.source, cell.outputs[0].text = SECRET, SECRET
    notebook.cells.append(nbformat.v4.new_code_cell(SECRET))
    widget = nbformat.v4.new_output("display_data", {notebooks.WIDGET: {"model_id": SECRET}})
    notebook.cells[1].outputs.append(widget)
    nbformat.write(notebook, path)


@pytest.fixture
def used_checkout(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("notebooks")
    lesson = folder / NAMES[0]
    shutil.copy(notebooks.lesson_paths()[0], lesson)
    solve(lesson)
    for ending in ("-Copy1", "_solved", " (1)"):
        shutil.copy(lesson, lesson.with_stem(lesson.stem + ending))
    monkeypatch.setattr(notebooks, "embedded", lambda _: folder)


@pytest.mark.parametrize("command", ["lessons", "handouts", "site"])
def test_what_a_reader_left_in_the_checkout_is_not_published(command, used_checkout, tmp_path, capsys):
    assert run(command, tmp_path) == 0
    assert len(list(tmp_path.glob("00_*"))) == 1 and "Left out 1 new cell" in capsys.readouterr().out
    assert SECRET not in everything_in(tmp_path) and "your code here" in everything_in(tmp_path)


def test_handouts_replace_untouched_lessons_and_name_edited_ones(tmp_path, capsys):
    assert run("lessons", tmp_path) == 0 and "<details>" in everything_in(tmp_path)
    assert run("handouts", tmp_path) == 0 and "<details>" not in everything_in(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == NAMES
    solve(tmp_path / NAMES[0])
    (tmp_path / NAMES[1]).write_text("my notes")
    before = everything_in(tmp_path)
    assert run("handouts", tmp_path) == 1 and f"answers in {NAMES[0]}." in capsys.readouterr().err
    assert run("lessons", tmp_path) == 0 and everything_in(tmp_path) == before


def test_the_site_drops_solutions_on_request_and_keeps_its_owners_files(used_checkout, tmp_path, capsys):
    assert run("site", tmp_path) == 0 and "<details>" in everything_in(tmp_path)
    assert run("site", tmp_path, "--no-solutions") == 0 and "<details>" not in everything_in(tmp_path)
    (tmp_path / "index.html").write_text("my home page")
    assert run("site", tmp_path) == 1 and "index.html" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my home page"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return sorted(site.build_site(tmp_path_factory.mktemp("site")).parent.glob("*.html"))


def test_the_site_is_self_contained_and_its_formulas_render(pages):
    assert len(pages) == len(NAMES) + 1
    text = " ".join(page.read_text("utf-8") for page in pages)
    loaded = re.findall(r'(?:href="(?!https?:|#)|src=")(?!data:)([^"#]+)', text)
    assert loaded and all((pages[0].parent / link).is_file() for link in loaded)
    formulas = re.findall(r"(?s)<math.*?</math>", text)
    assert formulas and "$$" not in text and not re.findall(r"\\[a-zA-Z]+", "".join(formulas))


@pytest.mark.needs_browser
def test_every_page_fits_a_phone(pages):
    with browser_page(width=390, height=800) as page:
        for path in pages:
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
        assert not page.faults


@pytest.mark.needs_browser
def test_graphs_keep_their_tooltips(pages):
    senses = {"bank": {"<b>shore</b>": ["river"], "lender": ["money"]}}
    counts = wsdlib.count_pairs([["river", "boat"], ["money", "loan"]])
    method = wsdlib.Method(relation=wsdlib.relations.Cooccurrence(counts))
    figure = wsdlib.draw(wsdlib.disambiguate(["boat", "bank"], "bank", senses, method)).figure()
    data, metadata = figure._repr_mimebundle_()
    data["image/png"] = b64encode(data["image/png"]).decode()
    path = pages[0].with_name("graph.htm")
    path.write_text(
        site._page("", site._output(nbformat.v4.new_output("display_data", data, metadata=metadata))), "utf-8"
    )
    with browser_page(width=390, height=800) as page:
        page.goto(path.as_uri())
        shown = []
        for node in page.locator(".node").all():
            node.hover()
            (tip,) = page.locator("[role=tooltip]:visible").all()
            box = tip.bounding_box()
            assert 0 <= box["x"] <= 390 - box["width"]
            shown.append(tip.inner_text())
    assert any("<b>shore</b>" in text for text in shown)
