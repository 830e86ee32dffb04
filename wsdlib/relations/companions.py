"""The default edges for Chinese: `Neighbours`, plus how like each word is to a sense's usual company."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, unit
from ..graph import Scene
from ..languages import Language, Token
from ..senses import Sense
from .base import CHINESE, BatchRelation
from .neighbours import Neighbours
from .vectors import neighbour_vectors

BEFORE, AFTER, ANYWHERE = range(3)
_NEAR = 3  # tokens; within this, it matters on which side a word stands
# The classes that a companion may name, by the first letters of a tag
_CLASSES = {
    "nr": "{name}", "ns": "{place}", "vn": "{noun}", "s": "{place}", "t": "{time}", "n": "{noun}", "j": "{noun}",
    "v": "{verb}", "a": "{adj}", "z": "{adj}", "b": "{adj}", "d": "{adv}", "r": "{pron}", "m": "{num}",
    "q": "{measure}",
}  # fmt: skip
CLASSES = frozenset([*_CLASSES.values(), "{start}", "{end}"])


class _Company(NamedTuple):
    """What one word's senses keep company with. Arrays are indexed [sense, BEFORE / AFTER / ANYWHERE]."""

    directions: Floats  # the mean vector of the companions there
    listed: dict[str, Floats]  # for a word or class, 1 where it is itself a companion


@dataclass(frozen=True)
class Companions(BatchRelation):
    """Four signals, added to `Neighbours`. The weights were chosen on training and development sentences.

    `side`: the cosine of a near word with the companions and example words on its side.
    `topic`: the cosine of a content word, anywhere, with all the companions.
    `exact`: the word is itself a companion; once for its side, and once as a content word.
    `grammar`: the adjacent word is of a class that the sense lists, such as a number.
    """

    side: float = 1.6
    topic: float = 1.5
    exact: float = 0.8
    grammar: float = 0.5
    language = CHINESE

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for scene, weights in zip(scenes, Neighbours().all_weights(scenes), strict=True):
            if scene.targets:
                links = np.zeros_like(weights)
                links[scene.is_sense] = scene.spread(self._fit(scene))
                weights += links + links.T
            yield weights

    def _fit(self, scene: Scene) -> Floats:
        """[sense, token]"""
        sentence, vectors = scene.sentence, neighbour_vectors()
        companies = {at: _company(senses, scene.language) for at, senses in sorted(scene.targets.items())}
        sizes = [len(company.directions) for company in companies.values()]
        starts = np.cumsum(sizes) - sizes
        words = vectors.directions([token.word for token in sentence])
        alike = np.maximum(
            np.concatenate([company.directions for company in companies.values()]) @ words.T, 0
        )
        fit = alike * np.array([self.side, self.side, self.topic])[:, None]
        for start, (at, company) in zip(starts.tolist(), companies.items(), strict=True):
            own = fit[start : start + len(company.directions)]
            for position, token in enumerate(sentence):
                if token.word in company.listed:
                    own[..., position] += self.exact * company.listed[token.word]
            for side, position in ((BEFORE, at - 1), (AFTER, at + 1)):
                carrier, word_class = _adjacent(sentence, position, side)
                if word_class in company.listed and 0 <= carrier < len(sentence):
                    own[:, BEFORE if carrier < at else AFTER, carrier] += (
                        self.grammar * company.listed[word_class][:, side]
                    )

        offsets = np.arange(len(sentence)) - scene.positions[scene.is_sense, None]
        total = np.where(offsets < 0, fit[:, BEFORE], fit[:, AFTER]) * (np.abs(offsets) <= _NEAR)
        total += fit[:, ANYWHERE] * [token.is_content for token in sentence]
        # What a word gives all the rivals alike is no evidence, and would only dilute its other links.
        return total - np.repeat(np.minimum.reduceat(total, starts), sizes, axis=0)


def _adjacent(sentence: Sequence[Token], position: int, side: int) -> tuple[int, str]:
    """The token that carries the clue, and its class. Past the sentence's end, the other neighbour carries it."""
    edge = "{start}" if side == BEFORE else "{end}"
    if not 0 <= position < len(sentence):
        return position + (2 if side == BEFORE else -2), edge
    tag = sentence[position].tag
    return position, edge if tag[0] == "w" else _CLASSES.get(tag[:2]) or _CLASSES.get(tag[0], "")


@lru_cache(maxsize=5_000)
def _company(senses: tuple[Sense, ...], language: Language) -> _Company:
    listed = defaultdict[str, Floats](lambda: np.zeros((len(senses), 3)))
    groups: list[list[list[str]]] = [[[], [], []] for _ in senses]
    for number, (sense, company) in enumerate(zip(senses, groups, strict=True)):
        for companion in sense.companions or sense.stand_ins:  # a definition's words are its companions
            word = companion.strip("~")
            side = AFTER if companion.startswith("~") else BEFORE if companion.endswith("~") else ANYWHERE
            for place in {side, ANYWHERE}:
                listed[word][number, place] = 1
                company[place].append(word)
        for example in sense.examples:
            left, _, right = example.partition("~")
            company[BEFORE] += [token.word for token in language.cut(left) if token.tag != "w"][-_NEAR:]
            company[AFTER] += [token.word for token in language.cut(right) if token.tag != "w"][:_NEAR]
    sums = [[neighbour_vectors().directions(words).sum(axis=0) for words in company] for company in groups]
    return _Company(unit(np.array(sums)), dict(listed))
