"""How well each word of a sentence fits each sense's companions and examples, in any language."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, unit
from ..graph import Scene
from ..records import Sentence, Token
from .base import membership

BEFORE, AFTER, ANYWHERE = range(3)
NEAR = 3  # tokens; within this, it matters on which side a word stands
MARK = re.compile(r"~|\[.*?\]")  # the ambiguous word in an example
_EDGES = ("{start}", "{end}")


class Reader(NamedTuple):
    """What a language supplies."""

    directions: Callable[[Sequence[str]], Floats]  # a vector for each word
    lemma: Callable[[str], str]
    words: Callable[[str], list[str]]  # the lemmas of a piece of an example
    token_class: Callable[[Token], str]
    word_class: Callable[[str], str] | None = None  # for the words beside a sense in its examples


class Signals(NamedTuple):
    """Each is indexed [sense, token]."""

    side: Floats  # a near word's cosine with the companions and example words on its side
    anywhere: Floats  # a content word's cosine with all the companions
    beside: Floats  # 1 if a near word is a companion on its side
    listed: Floats  # 1 if a content word is a companion
    grammar: Floats  # 1 if the adjacent word is of a class that the sense lists, such as a number


NAMES = (  # of the signals, for a reader: "this word …"
    "is like the words on this side",
    "is like the companions",
    "is a listed companion on this side",
    "is a listed companion",
    "is of a listed word class",
)


class Company(NamedTuple):
    directions: Floats  # [BEFORE / AFTER / ANYWHERE]: the mean vector of the words there
    listed: tuple[tuple[str, ...], ...]  # [BEFORE / AFTER / ANYWHERE]: the companions and classes there


def signals(scene: Scene, reader: Reader) -> Signals:
    sentence, positions = scene.sentence, scene.sense_positions
    companies = [company(sense.companions, sense.examples, reader) for sense in scene.senses]
    lemmas = [reader.lemma(token.word) for token in sentence]
    content = [token.is_content for token in sentence]
    offsets = np.arange(len(sentence)) - positions[:, None]
    is_near = np.abs(offsets) <= NEAR

    usual = np.concatenate([own.directions for own in companies])
    alike = np.maximum(usual @ reader.directions(lemmas).T, 0).reshape(len(companies), 3, -1)

    places = defaultdict(list)
    for position, lemma in enumerate(lemmas):
        places[lemma].append(position)
    adjacent = {at: [_adjacent(sentence, at, s, reader) for s in (BEFORE, AFTER)] for at in scene.targets}
    found, grammar = np.zeros(alike.shape), np.zeros(offsets.shape)
    for row, (own, at) in enumerate(zip(companies, positions.tolist(), strict=True)):
        for lemma in places.keys() & own.listed[ANYWHERE]:
            for position in places[lemma]:
                found[row, :, position] = [lemma in words for words in own.listed]
        for words, (carrier, word_class) in zip(own.listed, adjacent[at], strict=False):
            if word_class in words:
                grammar[row, carrier] += 1

    def on_its_side(values: Floats) -> Floats:
        return np.where(offsets < 0, values[:, BEFORE], values[:, AFTER]) * is_near

    anywhere, listed = alike[:, ANYWHERE] * content, found[:, ANYWHERE] * content
    return Signals(on_its_side(alike), anywhere, on_its_side(found), listed, grammar)


def _adjacent(sentence: Sentence, at: int, side: int, reader: Reader) -> tuple[int, str]:
    """The token that carries the clue, and its class. At the sentence's edge, the other neighbour carries it."""
    step = -1 if side == BEFORE else 1
    if not 0 <= at + step < len(sentence):
        return (at - step) % len(sentence), _EDGES[side]
    token = sentence[at + step]
    return at + step, _EDGES[side] if token.tag[0] == "w" else reader.token_class(token)


@lru_cache(maxsize=50_000)
def company(companions: tuple[str, ...], examples: tuple[str, ...], reader: Reader) -> Company:
    lemmas = [reader.lemma(companion.strip("~")) for companion in companions]
    words: list[list[str]] = [[], [], lemmas]
    for companion, lemma in zip(companions, lemmas, strict=True):
        if "~" in (companion[0], companion[-1]):
            words[AFTER if companion[0] == "~" else BEFORE].append(lemma)
    listed = [own.copy() for own in words]
    for example in examples:
        left, right, *_ = [*map(reader.words, MARK.split(example, maxsplit=1)), []]
        words[BEFORE] += left[-NEAR:]
        words[AFTER] += right[:NEAR]
        if reader.word_class:
            listed[BEFORE].append(reader.word_class(left[-1]) if left else _EDGES[BEFORE])
            listed[AFTER].append(reader.word_class(right[0]) if right else _EDGES[AFTER])
    each = reader.directions(list(chain.from_iterable(words)))
    directions = unit(membership(list(map(len, words))).astype(each.dtype) @ each)
    return Company(directions, tuple(map(tuple, listed)))
