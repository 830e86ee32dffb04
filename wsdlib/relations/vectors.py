"""Word vectors: sparse counts, smoothed by keeping only the main directions of their PPMI matrix."""

from __future__ import annotations  # so that scipy.sparse, which is slow to import, loads on first use

from collections.abc import Sequence
from functools import cache
from types import MappingProxyType

import numpy as np
import scipy

from ..arrays import Floats, Ints, members, read_only, unit
from ..corpora.files import embedded, load_arrays, unpack_words
from .counts import Counts, ppmi

FORMAT_VERSION = 1


class Vectors:
    """For each word, commonest first, one or more vectors: `table` has the shape (words, roles, size)."""

    def __init__(self, words: Sequence[str], table: Floats | Ints) -> None:
        self.words, self.table = tuple(words), read_only(table)
        self.index = MappingProxyType({word: number for number, word in enumerate(self.words)})

    def of(self, groups: Sequence[tuple[str, ...]]) -> Floats:
        """The mean direction of each group's known words, or zeros if it has none."""
        numbers, sizes = members(groups, self.index)
        cells = np.ones(len(numbers), np.float32), np.arange(len(numbers)), np.append(0, sizes.cumsum())
        pooling = scipy.sparse.csr_array(cells, shape=(len(groups), len(numbers)))
        return unit(pooling @ unit(self.table[numbers, 0].astype(np.float32)))

    def directions(self, words: Sequence[str], role: int = 0) -> Floats:
        """Each word's vector at length 1, or zeros if it is unknown."""
        return self.in_rows(np.array([self.index.get(word, -1) for word in words], dtype=int), role)

    def in_rows(self, rows: Ints, role: int = 0) -> Floats:
        return unit(self.table[np.maximum(rows, 0), role].astype(np.float32), rows >= 0)


def associations(counts: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    """The PPMI of each cell, with the columns' totals raised to the power 0.75 to temper rare ones."""
    pairs, background = counts.tocoo(), counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[pairs.row] * background[pairs.col] / background.sum()
    result = scipy.sparse.csr_array((ppmi(pairs.data, expected), pairs.coords), shape=counts.shape)
    result.eliminate_zeros()
    return result


def factorise(matrix: scipy.sparse.csr_array, size: int) -> tuple[Floats, Floats]:
    """Vectors for rows and for columns, whose dot products approximate the matrix (a truncated SVD)."""
    from scipy.sparse.linalg import svds

    left, strengths, right = svds(matrix, k=min(size, min(matrix.shape) - 1), v0=np.ones(min(matrix.shape)))
    return left * np.sqrt(strengths), right.T * np.sqrt(strengths)


def vectors_from_counts(counts: Counts, size: int = 100, vocabulary: int = 25_000) -> Vectors:
    """Vectors for the `vocabulary` commonest words, which are alike where the words have similar neighbours."""
    kept = np.argsort(-counts.totals, kind="stable")[:vocabulary]
    strengths = associations(counts.matrix()[kept][:, kept])
    if len(kept) < 3 or not strengths.nnz or size < 1:
        raise ValueError("Vectors need a size of 1 or more, and counts for at least three words.")
    return Vectors([counts.words[number] for number in kept], factorise(strengths, size)[0][:, None, :])


def _load(name: str) -> Vectors:
    stored = load_arrays(embedded(name), "wsdlib vectors", FORMAT_VERSION)
    return Vectors(unpack_words(stored["words"]), stored["table"])


@cache
def topic_vectors() -> Vectors:
    """`vectors_from_counts` of the embedded People's Daily counts."""
    return _load("data/topic_vectors.npz")


@cache
def neighbour_vectors() -> Vectors:
    """Three roles for each word: itself, as a context after another word, and as a context before one."""
    return _load("data/neighbour_vectors.npz")
