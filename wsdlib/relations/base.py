"""What every relation shares: word lists in, a weight matrix out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..text import Sentence, normalise

if TYPE_CHECKING:
    import pandas as pd

CONTEXT, TARGET, SENSE = "context", "target", "sense"
Groups = Sequence[tuple[str, ...]]


class Node(NamedTuple):
    kind: str  # CONTEXT, TARGET (an ambiguous word) or SENSE
    position: int  # a sense has its word's position
    label: str  # the word as typed, or the sense's label
    words: tuple[str, ...]  # what relations look up: the word, or the sense's stand-ins


@dataclass(frozen=True)
class Scene:
    """A sentence's nodes, before any edge is weighed."""

    sentence: Sentence
    nodes: tuple[Node, ...]

    @cached_property
    def positions(self) -> Ints:
        return np.array([node.position for node in self.nodes], dtype=int)

    @cached_property
    def is_sense(self) -> Flags:
        return np.array([node.kind == SENSE for node in self.nodes], dtype=bool)

    def linkable(self) -> Flags:
        """Where a relation may join two nodes: not within one word, and not at an ambiguous word itself."""
        related = np.array([node.kind != TARGET for node in self.nodes], dtype=bool)
        return (self.positions[:, None] != self.positions) & related & related[:, None]

    def spread(self, by_token: Floats) -> Floats:
        """Columns for tokens become columns for nodes. An ambiguous word's senses share its column."""
        senses = np.bincount(self.positions, self.is_sense)
        return by_token[:, self.positions] / np.maximum(senses, 1)[self.positions]


class Relation(ABC):
    """A source of edge weights."""

    @abstractmethod
    def weights(self, scene: Scene) -> Floats:
        """A square matrix of weights, none negative, in the order of the scene's nodes."""

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        """`weights` for many sentences."""
        return map(self.weights, scenes)


class BatchRelation(Relation):
    """A relation that overrides `all_weights`, because it gains from seeing many sentences at once."""

    def weights(self, scene: Scene) -> Floats:
        return next(self.all_weights([scene]))


class WordRelation(Relation):
    """A relation that needs the words alone, not their sentence."""

    @abstractmethod
    def between(self, rows: Groups, columns: Groups) -> Floats:
        """The weight between each group of words in `rows` and each in `columns`; 0 for unknown words."""

    def weights(self, scene: Scene) -> Floats:
        groups = [() if node.kind == TARGET else node.words for node in scene.nodes]
        return self.between(groups, groups)

    def table(self, rows: Iterable[str], columns: Iterable[str]) -> "pd.DataFrame":
        """The weights between single words, labelled."""
        import pandas as pd

        sides = list(rows), list(columns)
        return pd.DataFrame(self.between(*([(normalise(word),) for word in side] for side in sides)), *sides)


def membership(sizes: Ints | Sequence[int]) -> Floats:
    """A matrix with a row for each group, and a 1 for each of its members among all groups' members."""
    return np.repeat(np.eye(len(sizes)), sizes, axis=1)
