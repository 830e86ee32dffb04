"""Edges from likeness of meaning (§1.4, item 2): by HowNet, or by word vectors."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..downloads import load_hownet
from ..vectors import Vectors, topic_vectors
from .base import Groups, WordRelation


@dataclass(frozen=True)
class HowNetSimilarity(WordRelation):
    """The greatest similarity between a concept of one side's words and a concept of the other's."""

    def between(self, rows: Groups, columns: Groups) -> Floats:
        hownet = load_hownet()
        concepts = (
            [[concept for word in group for concept in hownet.concepts(word)] for group in side]
            for side in (rows, columns)
        )
        return hownet.matrix(*concepts)


@dataclass(frozen=True)
class VectorSimilarity(WordRelation):
    """The cosine of two words' vectors, or 0 where that is negative. It needs no download."""

    vectors: Vectors | None = None  # from People's Daily by default

    def __post_init__(self) -> None:
        if not isinstance(self.vectors, Vectors | None):
            raise ValueError(f"Expected vectors, as from vectors_from_counts, not {self.vectors!r:.60}.")

    def between(self, rows: Groups, columns: Groups) -> Floats:
        vectors = self.vectors or topic_vectors()
        return np.maximum(vectors.of(rows)[0] @ vectors.of(columns)[0].T, 0)
