"""How often words occur together: the table, its file format, and the two embedded tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Floats, Ints, members
from .files import PathLike, embedded, load_arrays, pack_words, save_arrays, unpack_words
from .text import normalise

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FORMAT_VERSION = 1


def pair_keys(first: Ints, second: Ints, ordered: bool = False) -> Ints:
    """One integer for each pair of word numbers. Unordered pairs put the smaller number first."""
    if not ordered:
        first, second = np.minimum(first, second), np.maximum(first, second)
    return first.astype(np.int64) << 32 | second


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """Counts of word pairs. `counts["蔬菜", "新鲜"]` is 0 for a pair that was never seen."""

    words: tuple[str, ...]
    keys: Ints  # sorted `pair_keys`
    values: Ints
    ordered: bool = False  # whether (a, b) means that a came before b

    def __repr__(self) -> str:
        return f"<Counts of {len(self.keys):,} different pairs of {len(self.words):,} words>"

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and normalise(word) in self.index

    def __getitem__(self, pair: tuple[str, str]) -> int:
        first, second = (self.numbers([normalise(word)]) for word in pair)
        return int(self.table(first, second).sum())

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def totals(self) -> Floats:
        """For each word, the count of all pairs that it is in."""
        first, second = self._pairs()
        size, others = len(self.words), self.values * (first != second)
        return np.add(np.bincount(first, self.values, size), np.bincount(second, others, size), dtype=float)

    def numbers(self, words: Sequence[str]) -> Ints:
        """The numbers of those words that the table knows."""
        return members([words], self.index)[0]

    def table(self, rows: Ints, columns: Ints) -> Floats:
        """The counts between two lists of word numbers."""
        return self.lookup(rows[:, None], columns[None, :])

    def lookup(self, first: Ints, second: Ints) -> Floats:
        """The count of each pair of word numbers."""
        wanted = pair_keys(first, second, self.ordered)
        if not len(self.keys):
            return np.zeros(wanted.shape)
        order, found = np.argsort(wanted, axis=None), np.empty(wanted.shape, np.intp)
        # Searching in sorted order stays in the processor's cache.
        found.flat[order] = np.searchsorted(self.keys[:-1], wanted.flat[order])
        return np.where(self.keys[found] == wanted, self.values[found], 0.0)

    def matrix(self) -> "csr_array":
        """The whole table as a sparse matrix, with rows and columns in the order of `words`."""
        from scipy.sparse import csr_array, triu

        table = csr_array((self.values.astype(float), self._pairs()), shape=(len(self.words),) * 2)
        return table if self.ordered else csr_array(table + triu(table, 1).T)

    def _pairs(self) -> tuple[Ints, Ints]:
        return self.keys >> 32, self.keys & 0xFFFFFFFF

    def save(self, path: PathLike) -> None:
        """Write the counts, whole or not at all. docs/own-data.md describes the format."""
        first, second = self._pairs()
        arrays = {
            "words": pack_words(self.words),
            "ordered": self.ordered,
            "row_lengths": np.bincount(first, minlength=len(self.words)),
            "column_steps": np.diff(second, prepend=0).astype(np.int32),  # small steps compress well
            "values": self.values.astype(np.min_scalar_type(self.values.max(initial=0))),
        }
        save_arrays(path, "wsdlib counts", FORMAT_VERSION, arrays)


def load_counts(path: PathLike) -> Counts:
    """Read a file that `Counts.save` wrote."""
    stored = load_arrays(path, "wsdlib counts", FORMAT_VERSION)
    words, lengths, values = unpack_words(stored["words"]), stored["row_lengths"], stored["values"]
    if len(lengths) != len(words) or not lengths.sum() == len(values) == len(stored["column_steps"]):
        raise ValueError(f"{path} is damaged: its parts differ in length.")
    first, second = (
        np.repeat(np.arange(len(words)), lengths),
        np.cumsum(stored["column_steps"], dtype=np.int64),
    )
    return Counts(
        words, pair_keys(first, second, ordered=True), values.astype(np.int64), bool(stored["ordered"])
    )


@cache
def peoples_daily() -> Counts:
    """Pairs at most five tokens apart in People's Daily, January 1998."""
    return load_counts(embedded("data/cooccurrence.npz"))


@cache
def bigrams() -> Counts:
    """Ordered pairs of adjacent words, from open-gram's language model and People's Daily."""
    return load_counts(embedded("data/bigrams.npz"))
