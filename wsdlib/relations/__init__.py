"""Where edges come from. Each relation turns a sentence's nodes into a matrix of weights."""

from .base import Relation, WordRelation
from .companions import Companions
from .counts import peoples_daily
from .neighbours import Neighbours
from .neural import Neural
from .vectors import neighbour_vectors
from .words import PPMI, Cooccurrence, GlossOverlap, HowNetSimilarity, Mixture, VectorSimilarity

__all__ = [
    "PPMI",
    "Companions",
    "Cooccurrence",
    "GlossOverlap",
    "HowNetSimilarity",
    "Mixture",
    "Neighbours",
    "Neural",
    "Relation",
    "VectorSimilarity",
    "WordRelation",
    "neighbour_vectors",
    "peoples_daily",
]
