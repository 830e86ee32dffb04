"""Without the downloads, a lesson shows recorded results or substitutes, and says which each time."""

import nbformat
import numpy as np
import pandas as pd
import pytest
import refresh
from fallbacks.banners import RECORDED, SUBSTITUTE

from wsdlib import DataUnavailableError
from wsdlib.corpora.files import embedded_module
from wsdlib.course import recorded

recording = embedded_module("notebooks.fallbacks.recording")  # the copy that `recorded` uses

TABLE = pd.DataFrame(
    {"macro": [0.5, np.nan], "n": [3, 4], "word": ["菜", "想"]},
    pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["method", None]),
)


@pytest.fixture(autouse=True)
def tape(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "FOLDER", tmp_path)
    monkeypatch.setenv(recording.TAPE, str(tmp_path / "lesson.jsonl"))


def experiment(data):
    @recorded
    def result(name):
        if not data:
            raise DataUnavailableError("No network.")
        return data[name]

    return result


@pytest.mark.parametrize(
    ("value", "assert_equal"),
    [
        (TABLE, pd.testing.assert_frame_equal),
        (TABLE.T.loc[["n"]].astype(int), pd.testing.assert_frame_equal),
        (pd.Series({1: 0.25, "all": 0.5}), pd.testing.assert_series_equal),
        (np.eye(2), np.testing.assert_array_equal),
        ({"p": np.float32(0.5), "n": [np.int64(3)]}, np.testing.assert_equal),
    ],
)
def test_a_replay_gives_the_same_value_and_is_marked(value, assert_equal, capsys):
    assert_equal(experiment({"x": value})("x"), value)
    assert not capsys.readouterr().out
    assert_equal(experiment(None)(name="x"), value)
    assert capsys.readouterr().out.startswith(RECORDED)


def test_other_code_or_arguments_never_get_a_recording():
    experiment({"x": 1})("x")

    @recorded
    def result(name):
        raise DataUnavailableError("No network.")

    for call in (lambda: result("x"), lambda: experiment(None)("y")):
        with pytest.raises(DataUnavailableError, match=r"only the lesson's own code.*No network"):
            call()


def test_banners_return_on_each_run_but_once_a_cell(tmp_path):
    source = "from wsdlib import course\nfor _ in range(2): course.study()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for _ in range(2)])
    first, second = map(
        refresh.texts, refresh.executed(notebook, tmp_path, {"WSDLIB_DATA": str(tmp_path)}).cells
    )
    assert first == second and [text.startswith(SUBSTITUTE) for text in first] == [True, True]


def test_an_earlier_releases_recording_still_serves_but_a_newer_one_comes_first(tmp_path):
    experiment({"a": 1, "b": 1})("a"), experiment({"b": 1})("b")
    (tmp_path / "0.2.0").mkdir()
    (tmp_path / "lesson.jsonl").rename(tmp_path / "0.2.0/lesson.jsonl")
    experiment({"b": 2})("b")
    assert [experiment({})(name) for name in "ab"] == [1, 2]
