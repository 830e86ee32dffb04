"""Run lessons and save them afresh: `python notebooks/refresh.py notebooks/NN_topic.ipynb`, or all of them."""

import io
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from fallbacks.banners import RECORDED, SUBSTITUTE
from fallbacks.recording import FOLDER, TAPE
from nbclient import NotebookClient
from publishing.lessons import as_text, is_exercise, lesson_paths, read, topic, with_stills

from wsdlib.corpora.files import write_text
from wsdlib.course.checking import UNTRIED


def executed(notebook: Any, folder: Path, environment: dict[str, str] | None = None) -> Any:
    """The notebook after running in a new kernel, as it is to be saved."""
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False, coalesce_streams=True)
    client.execute(cwd=str(folder), env={**os.environ, **(environment or {})})
    notebook.metadata["language_info"] = {"name": "python"}
    return with_stills(notebook)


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
