"""The launcher's bookkeeping, with pip stood in for."""

import runpy
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_an_interrupted_install_mends_itself_and_a_finished_one_is_skipped(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    launcher, results, create = runpy.run_path(str(tmp_path / "start.py")), [1, 0, 0], venv.create
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: results.pop(0))
    monkeypatch.setattr(venv, "create", lambda folder, clear, with_pip: create(folder, clear=clear))

    with pytest.raises(SystemExit, match="run this again"):
        launcher["install"]()
    (tmp_path / ".venv/half-written").touch()
    launcher["install"]()
    launcher["install"]()
    assert len(results) == 1 and not (tmp_path / ".venv/half-written").exists()

    (tmp_path / "constraints.txt").write_text("numpy==2.0.0")
    launcher["install"]()
    assert not results
