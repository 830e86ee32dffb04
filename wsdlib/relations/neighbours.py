"""How well each word of the sentence would suit a sense as its left or right neighbour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, distinct, members
from ..graph import Scene
from .base import CHINESE, BatchRelation
from .counts import bigrams
from .vectors import neighbour_vectors, topic_vectors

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
    language = CHINESE

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for start in range(0, len(scenes), _SENTENCES_AT_ONCE):
            chunk = scenes[start : start + _SENTENCES_AT_ONCE]
            for scene, fit in zip(chunk, self.fits(chunk), strict=True):
                # Between a sense and a word, what counts is how the word suits the sense. Two words go halves.
                is_word = ~scene.is_sense
                links, words = scene.spread(fit), is_word[:, None]
                links = np.where(words, (links + _FLOOR) / 2 * is_word, links)
                yield links + links.T

    def fits(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        """For each sentence, [node, token]: how well the token suits the node, from where it stands."""
        groups, node_groups = distinct(node.words for scene in scenes for node in scene.nodes)
        spellings, token_words = distinct(token.word for scene in scenes for token in scene.sentence)
        itself, group_topics = neighbour_vectors().of(groups), topic_vectors().of(groups)
        after, before = (neighbour_vectors().directions(spellings, role) for role in (1, 2))
        word_topics = topic_vectors().directions(spellings)
        node_ends = np.cumsum([len(scene.nodes) for scene in scenes])
        token_ends = np.cumsum([len(scene.sentence) for scene in scenes])
        parts = np.split(node_groups, node_ends), np.split(token_words, token_ends)
        for scene, rows, columns, lifts in zip(
            scenes, *parts, np.split(_phrase_lifts(scenes), node_ends), strict=False
        ):
            offsets, own = np.arange(len(columns)) - scene.positions[:, None], itself[rows]
            fit = np.maximum(np.where(offsets > 0, own @ after[columns].T, own @ before[columns].T), 0)
            content = np.array([token.is_content for token in scene.sentence], dtype=bool)
            topical = (content[scene.positions] | scene.is_sense)[:, None] & content
            fit += self.topic * np.maximum(group_topics[rows] @ word_topics[columns].T, 0) * topical
            near = scene.positions[:, None] + _NEAR
            node, offset = np.nonzero(lifts)
            fit[node, near[node, offset]] += self.phrases * lifts[node, offset]
            yield fit


def _phrase_lifts(scenes: Sequence[Scene]) -> Floats:
    """[node, offset in _NEAR]: log(1 + how many times likelier than chance the node's words are there)."""
    counts, unknown = bigrams(), [-1] * _NEAR.max()
    around = []
    for scene in scenes:
        padded = np.array(
            [*unknown, *(counts.index.get(token.word, -1) for token in scene.sentence), *unknown]
        )
        around.append(padded[len(unknown) + scene.positions[:, None] + _NEAR])
    numbers, sizes = members([node.words for scene in scenes for node in scene.nodes], counts.index)
    node = np.repeat(np.arange(len(sizes)), sizes)
    member, offset = np.nonzero((others := np.concatenate(around)[node]) >= 0)
    own, other, follows = numbers[member], others[member, offset], _NEAR[offset] > 0
    seen = counts.lookup(np.where(follows, own, other), np.where(follows, other, own))
    frequency = counts.totals / 2
    expected = (frequency[own] + _SMOOTHING) * (frequency[other] + _SMOOTHING) / frequency.sum()
    lifts = np.zeros((len(sizes), len(_NEAR)))
    np.add.at(lifts, (node[member], offset), seen / expected / sizes[node[member]])
    return np.log1p(lifts)
