"""The default edges: how well each word of the sentence would suit a sense as its left or right neighbour."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from ..arrays import Floats
from ..counts import bigrams
from ..vectors import neighbour_vectors, topic_vectors
from .base import SENSE, Relation, Scene

_NEAR = np.array([-2, -1, 1, 2])
_SMOOTHING = 40  # added to each word's count, so that one chance meeting of two rare words means little


@dataclass(frozen=True)
class Neighbours(Relation):
    """Three signals, added. The weights were chosen on SemEval's training split.

    `sides`: PPMI smoothed by vectors, with "comes before" and "comes after" kept apart.
    `topic`: the cosine of two content words' vectors, on whichever side.
    `phrases`: the lift of the very pair in the bigram table, for words at most two tokens apart.
    """

    sides: float = 1.0
    topic: float = 0.3
    phrases: float = 0.06
    floor: float = 0.1  # between context words, so that a word with few links does not pour all into one

    def weights(self, scene: Scene) -> Floats:
        # `fit` has a row for each node, and a column for each token as it stands in the sentence.
        groups, words = [node.words for node in scene.nodes], [(token.word,) for token in scene.sentence]
        positions, is_sense = scene.positions, scene.is_a(SENSE)
        itself, (_, after, before) = (
            neighbour_vectors().of(groups)[:, 0],
            neighbour_vectors().of(words).swapaxes(0, 1),
        )
        follows = np.arange(len(words)) > positions[:, None]
        fit = self.sides * np.maximum(np.where(follows, itself @ after.T, itself @ before.T), 0)

        content = np.array([token.is_content for token in scene.sentence])
        cosines = topic_vectors().of(groups)[:, 0] @ topic_vectors().of(words)[:, 0].T
        fit += self.topic * np.maximum(cosines, 0) * content * (content[positions] | is_sense)[:, None]
        fit += self.phrases * _phrase_lift(scene)

        # Between a sense and a word, what counts is how the word suits the sense. Two words go halves.
        links = scene.spread(fit) * np.where(is_sense[:, None], 1, ~is_sense / 2)
        weights: Floats = links + links.T + self.floor * (~is_sense & ~is_sense[:, None])
        return weights


def _phrase_lift(scene: Scene) -> Floats:
    """log(1 + the mean, over a node's words, of how many times likelier than chance each pair is)."""
    members = [_known(node.words) for node in scene.nodes]
    sizes = np.array([len(numbers) for numbers in members])
    own, node = (
        np.fromiter(chain.from_iterable(members), int)[:, None],
        np.repeat(np.arange(len(sizes)), sizes),
    )
    # Two unknown words pad each end of the sentence.
    tokens = np.array([-1, -1, *(bigrams().index.get(token.word, -1) for token in scene.sentence), -1, -1])
    at = scene.positions[node, None] + _NEAR + 2
    other = tokens[at]
    seen = bigrams().lookup(np.where(_NEAR > 0, own, other), np.where(_NEAR > 0, other, own))
    lift = seen * _rarity()[own] * _rarity()[other] / sizes[node, None]
    summed = np.bincount((node[:, None] * len(tokens) + at).ravel(), lift.ravel(), len(sizes) * len(tokens))
    return np.log1p(summed.reshape(len(sizes), len(tokens))[:, 2:-2])


@lru_cache(maxsize=50_000)
def _known(words: tuple[str, ...]) -> list[int]:
    return bigrams().numbers(words).tolist()  # type: ignore[no-any-return]


@cache
def _rarity() -> Floats:
    """A pair's count times its two words' rarities is its lift."""
    counts = bigrams().totals / 2
    rarity: Floats = np.sqrt(counts.sum()) / (counts + _SMOOTHING)
    return rarity
