"""Labelled sentences: SemEval, the embedded practice sets, and users' own files."""

from .corpus import Corpus, Instance
from .semeval import load_semeval
from .senseval import read_senseval
from .sentences import load_everyday, load_practice, read_sentences

__all__ = [
    "Corpus",
    "Instance",
    "load_everyday",
    "load_practice",
    "load_semeval",
    "read_senseval",
    "read_sentences",
]
