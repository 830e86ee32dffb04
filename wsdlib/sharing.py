"""Sharing a long job with a second process."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

import loky  # unlike multiprocessing, it never runs the user's script a second time

Answer = TypeVar("Answer")
_KEEP_CACHES = {"LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"}  # or loky takes full caches for a leak


def shared(job: Callable[[Any], Answer], items: Sequence[Any]) -> Iterator[Answer]:
    """`map(job, items)`, while a second process works back from the last item.

    This process never waits. It does each item that the other has not finished, so any error is raised here.
    """
    futures = [Future[Answer]()] * len(items)
    with ExitStack() as stack:
        if loky.cpu_count() > 1 and not parent_process():  # in a user's own pool, the cores are taken
            with suppress(OSError, RuntimeError):  # some systems allow no second process
                other = loky.ProcessPoolExecutor(1, initializer=_end_with_parent, env=_KEEP_CACHES)
                stack.callback(other.shutdown, wait=False, kill_workers=True)
                futures = [other.submit(job, item) for item in reversed(items)]
        for item, future in zip(items, reversed(futures), strict=True):
            yield future.result() if future.done() and not future.exception() else job(item)


def _end_with_parent() -> None:
    """A parent that is killed cannot end its second process, which would then wait for ever."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    Thread(target=watch, args=[os.getppid()], daemon=True).start()
