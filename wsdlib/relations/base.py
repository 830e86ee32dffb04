"""What every relation shares: word lists in, a weight matrix out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..graph import TARGET, Scene
from ..languages import normalise
from ..lazy import pd

CHINESE, ENGLISH = "Chinese", "English"
Groups = Sequence[tuple[str, ...]]


class Relation(ABC):
    """A source of edge weights."""

    prior_in_links = False  # whether a sense's prior scales all its links, not only that to its word
    reads_companions = False
    reads_passage = False  # whether a link depends on the other words too, so that taking one out changes it

    @property
    def language(self) -> str | None:
        """The name of the one language that it knows, or None if it may know any."""
        return None

    @abstractmethod
    def weights(self, scene: Scene) -> Floats:
        """A square matrix of weights, none negative, in the order of the scene's nodes."""

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        """`weights` for many sentences."""
        return map(self.weights, scenes)

    def signals(self, scene: Scene) -> dict[str, Floats]:
        """If the links are made of several signals: each one by its name, as [sense, token]."""
        return {}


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
        sides = list(rows), list(columns)
        return pd.DataFrame(self.between(*([(normalise(word),) for word in side] for side in sides)), *sides)


def membership(sizes: Ints | Sequence[int], dtype: type = float) -> Floats:
    """A matrix with a row for each group, and a 1 for each of its members among all groups' members."""
    return np.eye(len(sizes), dtype=dtype).repeat(sizes, axis=1)
