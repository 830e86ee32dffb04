"""Edges from BERT, added to the default ones. A sentence's weights depend on that sentence alone."""

from __future__ import annotations  # so that scipy.sparse, which is slow to import, loads on first use

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import scipy

from ..arrays import Floats, chunks, shares, unit
from ..corpora.files import progress_bar
from ..graph import TARGET, Node, Scene
from .base import CHINESE, BatchRelation, membership
from .bert import Reading, Slot, load_bert
from .companions import Companions
from .counts import bigrams

# Chosen on SemEval's training split
PREDICTION_WEIGHT = 0.6
LIKENESS_WEIGHT = 1.0
INVENTED_CONTEXTS, INVENTED_WORDS = 32, 3
_SENTENCES_AT_ONCE = 128


@dataclass(frozen=True)
class Neural(BatchRelation):
    """BERT rates each sense in its slot. The context words that it attended to carry that rating to the sense."""

    language = CHINESE

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for chunk in progress_bar(chunks(scenes, _SENTENCES_AT_ONCE), "Reading with BERT"):
            slots = [slot for scene in chunk for slot in _slots(scene)]
            readings = zip(load_bert().read(slots), load_bert().predict(slots), strict=True)
            for scene, weights in zip(chunk, Companions().all_weights(chunk), strict=True):
                yield weights + _edges(scene, readings)


def _slots(scene: Scene) -> list[Slot]:
    words = tuple(token.word for token in scene.sentence)
    return [Slot(words, node.position) for node in scene.nodes if node.kind == TARGET]


def _edges(scene: Scene, readings: Iterator[tuple[Reading, Floats]]) -> Floats:
    carried = np.zeros((len(scene.nodes), len(scene.sentence)))
    for target in (node for node in scene.nodes if node.kind == TARGET):
        reading, prediction = next(readings)
        own = np.flatnonzero(scene.is_sense & (scene.positions == target.position))
        predicted, alike = _ratings(target, [scene.nodes[i].words for i in own], reading, prediction)
        rating = PREDICTION_WEIGHT * predicted + LIKENESS_WEIGHT * alike
        carried[own] = np.outer(rating - rating.min(), reading.attention)
    edges = scene.spread(carried)
    return edges + edges.T


def _ratings(target: Node, senses: list[tuple[str, ...]], reading: Reading, prediction: Floats) -> Floats:
    """Two ratings of each sense, each a mean over its stand-ins.

    The first: how likely BERT finds them with the word hidden. The second: how far the context has
    moved the word's vector from its usual place towards theirs.
    """
    stand_ins = tuple(word for sense in senses for word in sense)
    if not stand_ins:
        return np.zeros((2, len(senses)))
    likelihood = [prediction[[0, 1], load_bert().ends(word)].mean() for word in stand_ins]
    moved = reading.vector - _usual_vector(target.words[0], stand_ins)
    means = shares(membership(list(map(len, senses))))
    ratings = np.array([likelihood, _directions(stand_ins) @ moved]) @ means.T
    return np.where([bool(sense) for sense in senses], ratings, ratings.min(axis=1, keepdims=True))


@lru_cache(maxsize=2_000)
def _directions(words: tuple[str, ...]) -> Floats:
    vectors = np.array([reading.vector for reading in load_bert().read([Slot((w,), 0) for w in words])])
    return unit(vectors - vectors.mean(axis=0))


@lru_cache(maxsize=2_000)
def _usual_vector(word: str, stand_ins: tuple[str, ...]) -> Floats:
    """The word's mean vector in contexts that a bigram chain invents, so no real sentence affects another."""
    counts, random = bigrams(), np.random.default_rng(0)
    starts = counts.numbers([word] if word in counts.index else stand_ins)

    def chain(table: scipy.sparse.csr_array, number: int) -> Iterator[str]:
        for _ in range(INVENTED_WORDS):
            row = slice(*table.indptr[number : number + 2])
            if row.start == row.stop:
                return
            number = random.choice(table.indices[row], p=shares(table.data[row]))
            yield counts.words[number]

    slots = [Slot((word,), 0)] if not len(starts) else []
    for start in np.resize(starts, INVENTED_CONTEXTS if len(starts) else 0).tolist():
        left, right = (list(chain(table, start)) for table in _bigram_tables())
        slots.append(Slot((*reversed(left), word, *right), len(left)))
    return np.mean([reading.vector for reading in load_bert().read(slots)], axis=0)


@cache
def _bigram_tables() -> tuple[scipy.sparse.csr_array, scipy.sparse.csr_array]:
    """What comes before each word, and what comes after."""
    after = bigrams().matrix()
    return after.T.tocsr(), after
