"""Edges from counts: raw, as in the paper (§1.4, item 1), or as PPMI."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, members
from ..counts import Counts, peoples_daily
from .base import Groups, WordRelation, membership


@dataclass(frozen=True)
class Cooccurrence(WordRelation):
    """How often two words occur together. A sense pools the counts of its stand-ins."""

    counts: Counts | None = None  # People's Daily by default

    def __post_init__(self) -> None:
        if not isinstance(self.counts, Counts | None):
            raise ValueError(f"Expected counts, as from count_file or load_counts, not {self.counts!r:.60}.")

    def between(self, rows: Groups, columns: Groups) -> Floats:
        counts = self.counts or peoples_daily()
        (row_words, row_sums), (column_words, column_sums) = _members(counts, rows), _members(counts, columns)
        together = row_sums @ counts.table(row_words, column_words) @ column_sums.T
        return self._scaled(
            together, row_sums @ counts.totals[row_words], column_sums @ counts.totals[column_words]
        )

    def _scaled(self, together: Floats, row_totals: Floats, column_totals: Floats) -> Floats:
        return together


class PPMI(Cooccurrence):
    """max(0, log P(a, b) / P(a) P(b)): by how much two words meet more often than chance would have it."""

    def _scaled(self, together: Floats, row_totals: Floats, column_totals: Floats) -> Floats:
        expected = np.outer(row_totals, column_totals) / (self.counts or peoples_daily()).totals.sum()
        return np.log(np.maximum(together / np.where(expected > 0, expected, 1), 1))


def _members(counts: Counts, groups: Groups) -> tuple[Ints, Floats]:
    numbers, sizes = members(groups, counts.index)
    return numbers, membership(sizes)
