"""One progress bar for every long job."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress_bar(items: Iterable[T], title: str, shown: bool = True, delay: float = 2) -> Iterable[T]:
    """A bar that appears only once the job proves slow. It uses stdout, as notebooks show stderr in red."""
    if not shown:
        return items
    from tqdm import tqdm

    return tqdm(items, title, file=sys.stdout, delay=delay, leave=False)
