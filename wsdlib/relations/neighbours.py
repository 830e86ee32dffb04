"""How well each word of the sentence would suit a sense as its left or right neighbour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, chunks, members, numbered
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
        for chunk in chunks(scenes, _SENTENCES_AT_ONCE):
            for scene, fit in zip(chunk, self.fits(chunk), strict=True):
                # Between a sense and a word, what counts is how the word suits the sense. Two words go halves.
                is_word = ~scene.is_sense
                links, words = scene.spread(fit), is_word[:, None]
                links = np.where(words, (links + _FLOOR) / 2 * is_word, links)
                yield links + links.T

    def fits(self, scenes: Sequence[Scene]) -> list[Floats]:
        """For each sentence, [node, token]: how well the token suits the node, from where it stands."""
        groups, rows = numbered([[node.words for node in scene.nodes] for scene in scenes])
        words, columns = numbered([[token.word for token in scene.sentence] for scene in scenes])
        itself = neighbour_vectors().of(groups)
        after, before = (neighbour_vectors().directions(words, role) for role in (1, 2))
        fits = []
        for scene, nodes, tokens in zip(scenes, rows, columns, strict=True):
            follows, own = np.arange(len(tokens)) > scene.positions[:, None], itself[nodes]
            fits.append(np.maximum(np.where(follows, own @ after[tokens].T, own @ before[tokens].T), 0))
        if self.topic:
            group_topics, word_topics = topic_vectors().of(groups), topic_vectors().directions(words)
            for scene, fit, nodes, tokens in zip(scenes, fits, rows, columns, strict=True):
                topical = (scene.is_content[scene.positions] | scene.is_sense)[:, None] & scene.is_content
                fit += self.topic * np.maximum(group_topics[nodes] @ word_topics[tokens].T, 0) * topical
        if self.phrases and scenes:
            ends = np.cumsum(list(map(len, fits)))
            by_scene = np.split(_phrase_lifts(scenes), ends[:-1])
            for scene, fit, lifts in zip(scenes, fits, by_scene, strict=True):
                node, offset = np.nonzero(lifts)
                fit[node, scene.positions[node] + _NEAR[offset]] += self.phrases * lifts[node, offset]
        return fits


def _phrase_lifts(scenes: Sequence[Scene]) -> Floats:
    """[node, offset in _NEAR]: log(1 + how many times likelier than chance the node's words are there)."""
    counts, unknown = bigrams(), [-1] * _NEAR.max()
    around = []
    for scene in scenes:
        padded = np.array([*unknown, *(counts.index.get(t.word, -1) for t in scene.sentence), *unknown])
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
