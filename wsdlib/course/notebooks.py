"""The lessons as files: finding them, running them, and saving them afresh."""

import io
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from ..corpora.files import embedded, write_text
from .banners import RECORDED, SUBSTITUTE
from .checking import UNTRIED
from .recording import FOLDER, TAPE

WIDGET = "application/vnd.jupyter.widget-view+json"


def topic(lesson: Path) -> str:
    """A lesson's name without its number."""
    return lesson.stem.partition("_")[2]


def lesson_paths() -> list[Path]:
    """A lesson holds its own name, which tells it from a copy that somebody has saved beside it."""
    paths = sorted(embedded("notebooks").glob("[0-9][0-9]_*.ipynb"))
    return [path for path in paths if json.loads(path.read_bytes())["metadata"].get("lesson") == topic(path)]


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]


def as_text(notebook: Any) -> str:
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def is_exercise(cell: Any) -> bool:
    return "exercise" in cell.metadata.get("tags", ())


def is_solution(cell: Any) -> bool:
    return "solution" in cell.metadata.get("tags", ())


def executed(notebook: Any, folder: Path, environment: dict[str, str] | None = None) -> Any:
    """The notebook after running in a new kernel, as it is to be saved."""
    from nbclient import NotebookClient

    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(cwd=str(folder), env={**os.environ, **(environment or {})})
    notebook.metadata["language_info"] = {"name": "python"}
    return with_stills(notebook)


def with_stills(notebook: Any) -> Any:
    """A saved widget has no kernel behind it, so its still picture takes its place."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _keep(output)]
    return notebook


def _keep(output: Any) -> bool:
    data = output.get("data", {})
    was_widget = data.pop(WIDGET, None) is not None
    is_progress_bar = output.get("text", "").startswith("\r")
    return not is_progress_bar and (not was_widget or "image/png" in data)


def recording_path(lesson: Path) -> Path:
    return FOLDER / f"{topic(lesson)}.jsonl"


def texts(cell: Any) -> list[str]:
    return [output.get("text") or output.data.get("text/plain", "") for output in cell.get("outputs", ())]


def renewed(lesson: Path) -> tuple[Any, str]:
    """The lesson with fresh outputs and a copy of each blank exercise, and what its `recorded` calls gave."""
    with tempfile.TemporaryDirectory() as folder:
        tape = Path(folder, ".recording")
        tape.touch()
        notebook = executed(read(lesson), Path(folder), {TAPE: str(tape)})
        recording = "".join(dict.fromkeys(io.StringIO(tape.read_text("utf-8"))))
    notebook.metadata["lesson"] = topic(lesson)
    notebook.metadata["cell_ids"] = " ".join(cell.id for cell in notebook.cells)
    for cell in notebook.cells:
        if any(text.startswith((SUBSTITUTE, RECORDED)) for text in texts(cell)):
            raise ValueError(f"{lesson.name} must be saved from the real data. Run `wsdlib fetch` first.")
        if is_exercise(cell):
            if texts(cell) != [f"{UNTRIED}\n"]:
                raise ValueError(f"{lesson.name} has an exercise that is not blank:\n{cell.source}")
            cell.metadata["blank"] = cell.source
    return notebook, recording


def refresh(lesson: Path) -> None:
    notebook, recording = renewed(lesson)
    write_text(lesson, as_text(notebook))
    if recording:
        FOLDER.mkdir(exist_ok=True)
        write_text(recording_path(lesson), recording)
    else:
        recording_path(lesson).unlink(missing_ok=True)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or lesson_paths():
        refresh(path)
        print("Refreshed", path.name)
