"""The default edges: how well each word of the sentence would suit a sense as its left or right neighbour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Ints, distinct, members
from ..counts import bigrams
from ..vectors import neighbour_vectors, topic_vectors
from .base import BatchRelation, Scene

_NEAR = np.array([-2, -1, 1, 2])
_SMOOTHING = 40  # added to each word's count, so that one chance meeting of two rare words means little
_FLOOR = 0.1  # between context words, so that a word with few links does not pour all into one
_SENTENCES_AT_ONCE = 500


@dataclass(frozen=True)
class Neighbours(BatchRelation):
    """Three signals, added. The weights were chosen on SemEval's training split.

    Sides, with weight 1: PPMI smoothed by vectors, with "comes before" and "comes after" kept apart.
    `topic`: the cosine of two content words' vectors, on whichever side.
    `phrases`: the lift of the very pair in the bigram table, for words at most two tokens apart.
    """

    topic: float = 0.3
    phrases: float = 0.06

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for start in range(0, len(scenes), _SENTENCES_AT_ONCE):
            yield from self._chunk(scenes[start : start + _SENTENCES_AT_ONCE])

    def _chunk(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        groups, node_groups = distinct(node.words for scene in scenes for node in scene.nodes)
        spellings, token_words = distinct(token.word for scene in scenes for token in scene.sentence)
        words = [(word,) for word in spellings]
        (itself,), (after, before) = (
            neighbour_vectors().of(groups),
            neighbour_vectors().of(words, slice(1, 3)),
        )
        (group_topics,), (word_topics,) = topic_vectors().of(groups), topic_vectors().of(words)
        lifts = self.phrases * _phrase_lifts(scenes)

        node_end = token_end = 0
        for scene in scenes:
            nodes = slice(node_end, node_end := node_end + len(scene.nodes))
            tokens = slice(token_end, token_end := token_end + len(scene.sentence))
            rows, columns, is_sense = node_groups[nodes], token_words[tokens], scene.is_sense

            # `fit` has a row for each node, and a column for each token as it stands in the sentence.
            offsets, own = np.arange(len(columns)) - scene.positions[:, None], itself[rows]
            fit = np.maximum(np.where(offsets > 0, own @ after[columns].T, own @ before[columns].T), 0)
            content = np.array([token.is_content for token in scene.sentence], dtype=bool)
            topical = (content[scene.positions] | is_sense)[:, None] & content
            fit += self.topic * np.maximum(group_topics[rows] @ word_topics[columns].T, 0) * topical
            fit += lifts[nodes][np.arange(len(rows))[:, None], np.minimum(np.maximum(offsets, -3), 3)]

            # Between a sense and a word, what counts is how the word suits the sense. Two words go halves.
            links = scene.spread(fit) * np.where(is_sense[:, None], 1, ~is_sense / 2)
            yield links + links.T + _FLOOR * (~is_sense & ~is_sense[:, None])


def _phrase_lifts(scenes: Sequence[Scene]) -> Floats:
    """[node, offset from −3 to 3]: log(1 + how many times likelier than chance the node's words are there)."""
    counts = bigrams()
    stream: list[int] = [-1, -1]  # all the sentences in a row, with unknown words between them
    places: list[Ints] = []
    for scene in scenes:
        places.append(scene.positions + len(stream))
        stream += [*(counts.index.get(token.word, -1) for token in scene.sentence), -1, -1]
    numbers, sizes = members([node.words for scene in scenes for node in scene.nodes], counts.index)
    node = np.repeat(np.arange(len(sizes)), sizes)
    own, other = numbers[:, None], np.array(stream)[np.concatenate(places)[node, None] + _NEAR]
    seen = counts.lookup(np.where(_NEAR > 0, own, other), np.where(_NEAR > 0, other, own))
    lift = seen * _rarity()[own] * _rarity()[other] / sizes[node, None]
    lifts = np.zeros((len(sizes), 7))
    for offset, column in zip(_NEAR, lift.T, strict=True):
        lifts[:, offset] = np.log1p(np.bincount(node, column, len(sizes)))
    return lifts


@cache
def _rarity() -> Floats:
    """A pair's count times its two words' rarities is its lift."""
    counts = bigrams().totals / 2
    return np.sqrt(counts.sum()) / (counts + _SMOOTHING)
