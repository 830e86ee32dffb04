"""Where edges come from. Each relation turns a sentence's nodes into a matrix of weights."""

from .base import CONTEXT, SENSE, TARGET, Node, Relation, Scene, WordRelation
from .cooccurrence import PPMI, Cooccurrence
from .lesk import GlossOverlap
from .mixture import Mixture
from .neighbours import Neighbours
from .neural import Neural
from .similarity import HowNetSimilarity, VectorSimilarity

__all__ = [
    "CONTEXT",
    "PPMI",
    "SENSE",
    "TARGET",
    "Cooccurrence",
    "GlossOverlap",
    "HowNetSimilarity",
    "Mixture",
    "Neighbours",
    "Neural",
    "Node",
    "Relation",
    "Scene",
    "VectorSimilarity",
    "WordRelation",
]
