"""The lessons as they are given out: free of whatever a reader has solved, added or copied."""

import os
import shutil
from pathlib import Path
from typing import Any

import nbformat

from ..corpora.files import embedded, own_files, write_text
from .checking import UNTRIED
from .notebooks import as_text, is_exercise, is_solution, lesson_paths, read, with_stills


def _is_added(cell: Any, notebook: Any) -> bool:
    return cell.id not in notebook.metadata["cell_ids"].split()


def published(lesson: Path) -> Any:
    """The lesson with blank exercises, and only the cells that it had when it was last refreshed."""
    notebook = with_stills(read(lesson))
    if added := sum(_is_added(cell, notebook) for cell in notebook.cells):
        print(
            f"Left out {added} new cell(s) of {lesson.name}. To include them, refresh it (docs/development.md)."
        )
    notebook.cells = [cell for cell in notebook.cells if not _is_added(cell, notebook)]
    for cell in filter(is_exercise, notebook.cells):
        cell.source = cell.metadata["blank"]
        cell.outputs = [nbformat.NotebookNode(output_type="stream", name="stdout", text=f"{UNTRIED}\n")]  # type: ignore[no-untyped-call]
    return notebook


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()


def write_lessons(folder: Path, solutions: bool = True) -> dict[Path, str]:
    """Write the lessons, and say of each whether it was written, unchanged or kept.

    The only file that is ever replaced is an untouched lesson, by its hand-out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = {}
    for lesson in lesson_paths():
        notebook, path = published(lesson), folder / lesson.name
        in_full = as_text(notebook)
        notebook.cells = [cell for cell in notebook.cells if solutions or not is_solution(cell)]
        if _holds(path, as_text(notebook)):
            outcomes[path] = "unchanged"
        elif os.path.lexists(path) and (path.is_symlink() or not _holds(path, in_full)):
            outcomes[path] = "kept"
        else:
            outcomes[write_text(path, as_text(notebook))] = "written"
    return outcomes


def _has_answers(path: Path) -> bool:
    try:
        cells = read(path).cells
    except (ValueError, OSError, nbformat.ValidationError):  # not a notebook, so not one of ours
        return False
    return any(
        is_solution(cell) or (is_exercise(cell) and cell.source != cell.metadata.get("blank", cell.source))
        for cell in cells
    )


def refuse_answers(folder: Path) -> None:
    """A hand-out is the whole folder, with the copies and checkpoints that Jupyter leaves in it."""
    if found := [
        str(path.relative_to(folder)) for path in sorted(folder.rglob("*.ipynb")) if _has_answers(path)
    ]:
        raise ValueError(
            f"Do not hand out {folder}: there are solutions or answers in {', '.join(found)}. "
            "Those were kept as they are. For hand-outs, name a new folder."
        )


def write_assignments(folder: Path) -> None:
    with own_files(folder, "assignments") as scratch:
        shutil.copy(embedded("assignments/nbgrader_config.py"), scratch)
        for source in embedded("assignments/source").glob("*/"):
            (scratch / "source" / source.name).mkdir(parents=True)
            shutil.copy(source / f"{source.name}.ipynb", scratch / "source" / source.name)
