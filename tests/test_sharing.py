"""A long job that is shared with a second process gives what one process would, whatever happens to the second."""

import os
import subprocess
import sys
import time
from itertools import groupby

import loky
import pandas as pd
import psutil
import pytest

import wsdlib
from wsdlib import bulk
from wsdlib.sharing import shared


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_second_process_answers_from_the_end_and_is_then_ended(tmp_path):
    def job(number):
        (tmp_path / str(number)).touch()
        return number**2, os.getpid()

    answers = shared(job, range(30))
    first = next(answers)
    wait_for((tmp_path / "1").exists)
    squares, processes = zip(first, *answers, strict=True)
    assert list(squares) == [number**2 for number in range(30)]
    assert processes[-1] != os.getpid()
    wait_for(lambda: not psutil.pid_exists(processes[-1]))


@pytest.mark.parametrize("mishap", [lambda: os._exit(1), lambda: 1 / 0, lambda: time.sleep(600)])
def test_whatever_befalls_the_second_process_the_first_does_the_work(tmp_path, mishap):
    ours, began = os.getpid(), tmp_path / "began"

    def job(number):
        if os.getpid() != ours:
            began.touch()
            mishap()
        return number

    answers = shared(job, range(5))
    assert next(answers) == 0
    wait_for(began.exists)
    assert list(answers) == [1, 2, 3, 4]


def test_an_error_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        list(shared(lambda number: 1 / number, [2, 1, 0]))


@pytest.mark.parametrize("refusal", [OSError, NotImplementedError])
def test_a_system_may_allow_no_second_process(monkeypatch, refusal):
    def refuse(*_, **__):
        raise refusal

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert list(shared(abs, [-1, -2])) == [1, 2]


SCRIPT = """
import os, time, loky
from wsdlib.sharing import shared
loky.cpu_count, ours = lambda: 2, os.getpid()
print("began", flush=True)
def job(number):
    if os.getpid() != ours:
        print(os.getpid(), flush=True)
    time.sleep(600)
list(shared(job, [1, 2]))
"""


def test_a_script_needs_no_guard_and_leaves_no_process_if_it_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as first:
        try:
            assert first.stdout.readline() == "began\n"
            second = psutil.Process(int(first.stdout.readline()))
        finally:
            first.kill()
    wait_for(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_a_shared_table_is_the_table_of_one_process(monkeypatch):
    def all_by_the_other(job, parts):
        with loky.ProcessPoolExecutor(1) as other:
            handed.extend(parts)
            return list(other.map(job, parts))

    odd = [None, "a/n b/v c d/n", ["the", "bank"], "of the", "The bank closed. 他买了新鲜的菜。"]
    texts = [item.text for item in wsdlib.load_practice()[::6]]
    keyed, handed = {object(): text for text in [*odd, *texts, *odd]}, []
    with pytest.warns(UserWarning, match="refusals: 2"):
        alone = wsdlib.disambiguate_many(keyed)
    monkeypatch.setattr(bulk, "_WORTH_SHARING", 10)
    monkeypatch.setattr(bulk, "shared", all_by_the_other)
    with pytest.warns(UserWarning, match="refusals: 2"):
        together = wsdlib.disambiguate_many(keyed)
    assert len(handed) > 1
    pd.testing.assert_frame_equal(together, alone)
    assert together.attrs == alone.attrs


def test_tokens_are_read_before_their_source_moves_on():
    words = [(0, "the"), (0, "river"), (0, "bank"), (1, "the"), (1, "bank"), (1, "loan")]
    sentences = ((word for _, word in group) for _, group in groupby(words, lambda pair: pair[0]))
    assert wsdlib.disambiguate_many(sentences, "bank")["sentence"].tolist() == [
        "the river bank",
        "the bank loan",
    ]
