"""Two relations at once. The paper mentions this and does not define it."""

from dataclasses import dataclass
from numbers import Real

from ..arrays import Floats, shares
from .base import Relation, Scene


@dataclass(frozen=True)
class Mixture(Relation):
    """γ·similarity + (1 − γ)·co-occurrence, each with its rows normalised over the whole sentence."""

    similarity: Relation
    cooccurrence: Relation
    gamma: float = 0.5

    def __post_init__(self) -> None:
        if not isinstance(self.gamma, Real) or not 0 <= self.gamma <= 1:
            raise ValueError(f"gamma must be between 0 and 1, not {self.gamma!r}.")

    def weights(self, scene: Scene) -> Floats:
        allowed = scene.linkable()
        simi, cooc = (shares(part.weights(scene) * allowed) for part in (self.similarity, self.cooccurrence))
        return self.gamma * simi + (1 - self.gamma) * cooc
