"""From an English label to Chinese stand-ins: the paper's way, ours, and the dictionary's own senses."""

from .argmax import candidate_scores, concept_candidates, paper_stand_ins
from .automatic import automatic_stand_ins
from .glosses import reverse_lookup
from .merging import common_senses, dictionary_senses

__all__ = [
    "automatic_stand_ins",
    "candidate_scores",
    "common_senses",
    "concept_candidates",
    "dictionary_senses",
    "paper_stand_ins",
    "reverse_lookup",
]
