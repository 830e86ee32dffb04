"""The embedded vectors: one for each synset, from its gloss and its neighbours' glosses; and one for each word."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...arrays import Floats, Ints, read_only, row_of, unit
from ...records import Sense
from ..tokens import normalise
from .reading import FUNCTION_WORDS
from .wordnet import stored, wordnet

SIZE = 256
_RARE = 10  # added to the number of glosses that hold a word


@cache
def _tables() -> dict[str, Any]:
    return stored("vectors")


def _directions(table: str, rows: Any, lengths: Floats | float = 1) -> Floats:
    """Each byte holds two entries."""
    packed = _tables()[table].take(rows, axis=0)
    halves = np.concatenate([packed >> 4, packed & 15], axis=-1)
    return unit((halves.view(np.int8) - 8).astype(np.float32), lengths)


@lru_cache(maxsize=50_000)
def word_vector(word: str) -> Floats:
    """A word's own vector plus its senses'. A rarer word's is longer, up to 1; an unknown word's is zero."""
    known, tables, word = wordnet(), _tables(), normalise(word)
    if (lemma := known.index.get(known.base(word))) is None:
        return read_only(np.zeros(SIZE, np.float32))
    senses = known.candidates(word)
    vector = unit((known.count[senses] + 1).astype(np.float32) @ _directions("synsets", known.synset[senses]))
    row = tables["word_lemmas"][:-1].searchsorted(np.int32(lemma))
    if tables["word_lemmas"][row] == lemma:
        vector += _directions("words", row)
    return read_only(unit(vector, _rarities()[lemma]))


def lemma_vectors(lemmas: Sequence[str]) -> Floats:
    """[lemma, 256]: `word_vector` without the senses' part, which is far quicker. A function word's is zero."""
    return in_rows(np.array(list(map(lemma_row, lemmas)), dtype=int))


def lemma_row(lemma: str) -> int:
    return row_of(lemma, _rows()[0])


def in_rows(rows: Ints) -> Floats:
    rows = np.maximum(rows, -1)
    return _directions("words", rows, _rows()[1][rows])


@cache
def _rows() -> tuple[dict[str, int], Floats]:
    """The row of each lemma that has a vector, and each row's length. The last row stands for all other words."""
    lemmas, numbers = wordnet().lemmas, _tables()["word_lemmas"][:-1]
    rows = {lemmas[n]: row for row, n in enumerate(numbers.tolist()) if lemmas[n] not in FUNCTION_WORDS}
    return rows, np.append(_rarities()[numbers], np.float32(0))


@cache
def _rarities() -> Floats:
    """By lemma."""
    glosses, holders = len(_tables()["synsets"]), _tables()["gloss_counts"].astype(np.float32)
    return (np.log(glosses / (holders + _RARE)) / np.log(glosses / _RARE)).astype(np.float32)


def sense_vectors(senses: Sequence[Sense]) -> Floats:
    """[sense, 256], each of length 1: the vector of its first two WordNet senses or, with none, of its stand-ins."""
    keyed = [row for row, sense in enumerate(senses) if sense.keys]
    keys = (key for row in keyed for key in (2 * senses[row].keys)[:2])  # a single key counts twice
    synsets = _directions("synsets", wordnet().synset[np.fromiter(map(wordnet().number, keys), int)])
    sums = np.zeros((len(senses), SIZE), np.float32)
    sums[keyed] = synsets[::2] + synsets[1::2]
    for row in set(range(len(senses))).difference(keyed):
        sums[row] = sum(map(word_vector, senses[row].stand_ins))
    return unit(sums)


def projected(encoded: Floats) -> Floats:
    """The encoder's vectors, taken into the space of the embedded ones."""
    return unit((unit(encoded) - _tables()["centre"]) @ _tables()["projection"])
