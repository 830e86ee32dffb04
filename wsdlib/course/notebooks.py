"""The lessons as files: finding them, handing them out, and running them."""

import os
from pathlib import Path
from typing import Any

import nbformat

from ..corpora.files import embedded, write_text

WIDGET = "application/vnd.jupyter.widget-view+json"


def lesson_paths() -> list[Path]:
    return sorted(embedded("notebooks").glob("[0-9][0-9]_*.ipynb"))


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]


def as_text(notebook: Any) -> str:
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def is_solution(cell: Any) -> bool:
    return "solution" in cell.metadata.get("tags", ())


def write_lessons(folder: Path, solutions: bool = True) -> dict[Path, str]:
    """Write each lesson that the folder lacks, and say of each whether it was written, unchanged or kept."""
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = {}
    for source in lesson_paths():
        notebook, path = read(source), folder / source.name
        notebook.cells = [cell for cell in notebook.cells if solutions or not is_solution(cell)]
        if os.path.lexists(path):
            outcomes[path] = (
                "unchanged" if path.is_file() and path.read_bytes() == as_text(notebook).encode() else "kept"
            )
        else:
            outcomes[write_text(path, as_text(notebook))] = "written"
    return outcomes


def executed(path: Path, folder: Path, environment: dict[str, str] | None = None) -> Any:
    """The lesson after running in a new kernel, as it is to be saved.

    A saved widget has no kernel behind it, so its still picture takes its place.
    """
    from nbclient import NotebookClient

    notebook = read(path)
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(cwd=str(folder), env={**os.environ, **(environment or {})})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _keep(output)]
    notebook.metadata["language_info"] = {"name": "python"}
    return notebook


def _keep(output: Any) -> bool:
    data = output.get("data", {})
    was_widget = data.pop(WIDGET, None) is not None
    is_progress_bar = output.get("text", "").startswith("\r")
    return not is_progress_bar and (not was_widget or "image/png" in data)


if __name__ == "__main__":
    import sys
    import tempfile

    for lesson in map(Path, sys.argv[1:]) if sys.argv[1:] else lesson_paths():
        with tempfile.TemporaryDirectory() as scratch:
            print("Refreshed", write_text(lesson, as_text(executed(lesson, Path(scratch)))).name)
