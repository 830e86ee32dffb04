"""Edges from WordNet alone: a walk over its links, and Lesk's overlap of its definitions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, chunks, numbered, shares
from ..graph import Scene
from ..languages.english import network
from ..languages.english.reading import has_content
from ..languages.english.wordnet import wordnet
from ..records import Sense
from .base import ENGLISH, Relation
from .votes import Evidence, Votes, passage

_LEAST = 1e-6  # a share of a walk below this is as good as none: an even share is 1 / 117,659
_SENTENCES_AT_ONCE = 8_000  # their table of words by senses takes about 300 MB


@dataclass(frozen=True)
class WordNetWalk(Votes):
    """The evidence is the logarithm of how much of a word's walk over WordNet reaches a sense in `steps` steps."""

    steps: int = network.STEPS
    sharpness: float = 0.5
    topic: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        network.check_steps(self.steps)

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for chunk in chunks(scenes, _SENTENCES_AT_ONCE):
            yield from self._some_weights(chunk)

    def _some_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        """Each word walks once, however many of the sentences hold it."""
        passages = list(map(passage, scenes))
        words, rows = numbered([own for own, _ in passages])
        senses, columns = numbered([list(map(_bare, scene.senses)) for scene in scenes])
        reached = network.reach(words, senses, self.steps)
        for scene, (_, is_topic), *places in zip(scenes, passages, rows, columns, strict=True):
            each = reached[np.ix_(*places)].T
            near, far = each[:, : len(scene.sentence)], np.vecdot(each, shares(1.0 * is_topic))
            logs = self.sharpness * np.log1p(near / _LEAST), self.topic * np.log1p(far / _LEAST)
            yield self.links(scene, Evidence(*logs))


def _bare(sense: Sense) -> Sense:
    """Only what says where it lies in WordNet."""
    return Sense("", keys=(sense.key,)) if sense.key else Sense("", sense.stand_ins)


@dataclass(frozen=True)
class DefinitionOverlap(Relation):
    """Lesk's (1986) baseline: how many lemmas a sense's stand-ins share with a word and its definitions."""

    language = ENGLISH

    def weights(self, scene: Scene) -> Floats:
        words = [_defining(token.word) if token.is_content else frozenset() for token in scene.sentence]
        links = np.zeros((len(scene.nodes),) * 2)
        for number in np.flatnonzero(scene.is_sense):
            own = set(map(wordnet().base, scene.nodes[number].words))
            links[number] = scene.spread(np.array([[len(own & bag) for bag in words]], dtype=float))[0]
        return links + links.T


@lru_cache(maxsize=20_000)
def _defining(word: str) -> frozenset[str]:
    known = wordnet()
    text = " ".join(known.definitions[synset] for synset in known.synset[known.candidates(word)])
    words = "".join(letter if letter.isalpha() else " " for letter in text.lower()).split()
    return frozenset(map(known.base, [word, *filter(has_content, words)]))
