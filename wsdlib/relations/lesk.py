"""Lesk's (1986) baseline: words are related as far as their dictionary definitions overlap."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..dictionary import english_words, entries
from .base import Groups, WordRelation


@dataclass(frozen=True)
class GlossOverlap(WordRelation):
    """The number of English content words that two sides' CC-CEDICT definitions share."""

    def between(self, rows: Groups, columns: Groups) -> Floats:
        row_bags, column_bags = list(map(_bag, rows)), list(map(_bag, columns))
        shared = [[len(row & column) for column in column_bags] for row in row_bags]
        return np.array(shared, dtype=float).reshape(len(rows), len(columns))


@lru_cache(maxsize=50_000)
def _bag(words: tuple[str, ...]) -> frozenset[str]:
    definitions = (text for word in words for entry in entries(word) for text in entry.definitions)
    return frozenset(english_words(" ".join([*definitions, *words])))
