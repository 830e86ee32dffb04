"""Giving each sense the Chinese words that the method's edges need."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, unit
from ...relations import neighbour_vectors
from ...relations.words import counts_of
from ...senses import DICTIONARY, USER, Sense, defining_words, with_parts
from ..base import language_of
from ..tokens import Sentence, has_han
from . import mapping
from .lexicon import lexicon

if TYPE_CHECKING:
    from ...methods import Method

# Chosen on SemEval's training split, with model-written definitions
_CANDIDATES, _WORD_WEIGHT, _SHARED_WEIGHT = 15_000, 0.7, 0.3


def for_method(senses: tuple[Sense, ...], sentence: Sentence, at: int, method: "Method") -> tuple[Sense, ...]:
    """The senses of the word at `at`. Chinese stand-ins that the user gave always stay."""
    word = sentence[at].word
    if senses[0].source == USER:
        embedded_edges = method.edges(language_of(word, "zh")).language is not None
        senses = _completed(word, senses, embedded_edges, method.stand_ins == "paper")
    if method.stand_ins == "paper":
        context = tuple(token.word for n, token in enumerate(sentence) if token.is_content and n != at)
        found = mapping.paper_stand_ins(
            word, tuple(sense.label for sense in senses), context, method.likeness, counts_of(method.relation)
        )
        return tuple(
            sense
            if sense.source == USER and sense.stand_ins
            else Sense(
                sense.label, found[sense.label], sense.source, mapping="stand-in by the paper's mapping"
            )
            for sense in senses
        )
    keep = method.stand_ins == "inventory"
    if senses[0].source in (USER, DICTIONARY) or (keep and all(sense.stand_ins for sense in senses)):
        return senses
    return tuple(s if keep and s.stand_ins else _from_english(word, s, s.label) for s in senses)


def _from_english(word: str, sense: Sense, english: str) -> Sense:
    return Sense(
        sense.label, mapping.automatic_stand_ins(word, english), sense.source, mapping="automatic stand-ins"
    )


@lru_cache(maxsize=1_000)
def _completed(
    word: str, senses: tuple[Sense, ...], embedded_edges: bool, by_the_paper: bool
) -> tuple[Sense, ...]:
    """A user's senses, each with stand-ins; but the paper's mapping deals with bare English labels itself."""
    completed = []
    for sense in senses:
        if not sense.stand_ins and (has_han(sense.label) or not has_han(word)):  # the label is a definition
            sense = sense._replace(stand_ins=defining_words(sense.label, word), definition=sense.label)
        elif not sense.stand_ins and not by_the_paper:
            sense = _from_english(word, sense, sense.label)
        if embedded_edges and sense.stand_ins and has_han(word) and not has_han("".join(sense.stand_ins)):
            sense = _from_english(word, sense, f"{sense.label}; {' '.join(sense.stand_ins)}")
        completed.append(sense)
    if not embedded_edges or by_the_paper:
        return tuple(completed)
    completed = [_usable(word, sense) for sense in completed]
    return (
        _defined(word, completed)
        if all(has_han(sense.definition) for sense in completed)
        else tuple(completed)
    )


def _usable(word: str, sense: Sense) -> Sense:
    known = neighbour_vectors().index
    stand_ins = with_parts(sense.stand_ins, word, known)
    if not any(item in known for item in stand_ins):
        raise ValueError(
            f"The sense {sense.label!r} of {word} has no stand-in that we know, so it could never win. "
            "Check its spelling, or give it a common Chinese word as a stand-in."
        )
    return sense._replace(stand_ins=stand_ins)


def _defined(word: str, senses: list[Sense]) -> tuple[Sense, ...]:
    """A definition's words describe a sense, but could not take the word's place, so they become its companions.

    Its stand-ins are the common words that are most like both them and the word. If the lexicon has the word,
    each definition also borrows the company of the listed sense that it most resembles.
    """
    vectors, listed = neighbour_vectors(), lexicon().get(word, ())
    likeness = np.array([[_likeness(sense, other) for other in listed] for sense in senses])
    defined = []
    for sense, like in zip(senses, likeness - likeness.mean(axis=0), strict=True):
        suits = _candidates() @ (_direction(sense.stand_ins) + _WORD_WEIGHT * _direction((word,)))
        best = (vectors.words[number] for number in np.argsort(-suits)[: mapping.STAND_INS])
        nearest = listed[like.argmax()] if listed else sense
        defined.append(
            sense._replace(
                stand_ins=tuple(other for other in best if other != word),
                companions=sense.stand_ins + nearest.companions,
                examples=nearest.examples,
                mapping="stand-ins from the definition",
            )
        )
    return tuple(defined)


def _likeness(defined: Sense, listed: Sense) -> float:
    company = _direction(listed.stand_ins) + _direction(tuple(word.strip("~") for word in listed.companions))
    shared = set(defined.stand_ins) & set(listed.stand_ins)
    return float(_direction(defined.stand_ins) @ company) + _SHARED_WEIGHT * len(shared)


def _direction(words: tuple[str, ...]) -> Floats:
    return unit(neighbour_vectors().directions(words).sum(axis=0))


@cache
def _candidates() -> Floats:
    return neighbour_vectors().directions(neighbour_vectors().words[:_CANDIDATES])
