"""Names for array types, and the few array helpers that the whole package uses."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool]
T = TypeVar("T", bound=Hashable)
Array = TypeVar("Array", bound=NDArray[Any])

# Our matrices are small, so more of NumPy's threads would only take the cores from the browser or an encoder.
one_thread = partial(ThreadpoolController().select(user_api="blas").limit, limits=1)


def read_only(array: Array) -> Array:
    """For an array that is kept and handed out, so that no caller can change a later answer."""
    array.flags.writeable = False
    return array


def shares(values: Floats) -> Floats:
    """Each row divided by its sum. A row of zeros stays zero."""
    sums = values.sum(axis=-1, keepdims=True)
    return values / np.where(sums > 0, sums, 1)


def unit(vectors: Floats, lengths: Floats | Flags | float = 1) -> Floats:
    """Each row scaled to length 1, or to another. A row of zeros stays zero."""
    return vectors * (lengths / np.sqrt(np.vecdot(vectors, vectors) + 1e-30))[..., None]


def distinct(values: Iterable[T]) -> tuple[list[T], Ints]:
    """The different values, and the place of each value among them."""
    places: dict[T, int] = {}
    numbers = [places.setdefault(value, len(places)) for value in values]
    return list(places), np.array(numbers, dtype=np.intp)


def numbered(lists: Sequence[Sequence[T]]) -> tuple[list[T], list[Ints]]:
    """The different items of all the lists, and each list as their numbers; so each is looked up once."""
    items, numbers = distinct(chain.from_iterable(lists))
    return items, np.split(numbers, np.cumsum(list(map(len, lists)), dtype=int))[: len(lists)]


def row_of(word: str, rows: Mapping[str, int]) -> int:
    """The word's row in a table or, if it has none, a negative number of its own. NumPy compares numbers quickly."""
    return rows.get(word, -1 - abs(hash(word)) // 2)


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def members(groups: Sequence[Sequence[str]], index: Mapping[str, int]) -> tuple[Ints, Ints]:
    """The numbers of all groups' known words, in one run; and how many each group has."""
    numbers = np.fromiter(map(index.get, chain.from_iterable(groups), repeat(-1)), np.int64)
    owners = np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.int64))
    return numbers[numbers >= 0], np.bincount(owners[numbers >= 0], minlength=len(groups))


def checked(returned: object, shape: tuple[int, ...], most: float, expected: str) -> Floats:
    """What a user's function returned, if it has this shape and lies between 0 and `most`."""
    try:
        values = np.asarray(returned, dtype=float)
    except (TypeError, ValueError):
        values = None
    if values is None or returned is None:
        raise ValueError(f"{expected}, not {returned!r:.60}.")
    if values.shape != shape:
        raise ValueError(f"{expected}. It gave the shape {values.shape} for {shape}.")
    if not 0 <= values.min(initial=0) <= values.max(initial=0) <= most:
        raise ValueError(f"{expected}. It gave {values[~((values >= 0) & (values <= most))].flat[0]}.")
    return values
