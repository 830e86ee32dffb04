"""How well each word of a sentence fits each sense's companions and examples, in any language."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, unit
from ..graph import Scene
from ..records import Sentence, Token
from .base import membership

BEFORE, AFTER, ANYWHERE = range(3)
NEAR = 3  # tokens; within this, it matters on which side a word stands
MARK = re.compile(r"~|\[.*?\]")  # the ambiguous word in an example
_EDGES = ("{start}", "{end}")


class Reader(NamedTuple):
    """What a language supplies."""

    number: Callable[[str], int]  # the same for all forms of a word; see `arrays.row_of`
    directions: Callable[[Ints], Floats]  # the vector of each number
    words: Callable[[str], list[str]]  # of a piece of an example
    token_class: Callable[[Token], str]
    word_class: Callable[[str], str] | None = None  # for the words beside a sense in its examples


NAMES = (  # of the signals, for a reader: "this word …"
    "is like the words on this side",  # a near word's cosine with the companions and example words there
    "is like the companions",  # a content word's cosine with them all
    "is a listed companion on this side",  # 1 or 0, for a near word
    "is a listed companion",  # 1 or 0, for a content word
    "is of a listed word class",  # 1 or 0, for an adjacent word
)


class Company(NamedTuple):
    directions: Floats  # [BEFORE / AFTER / ANYWHERE]: the mean vector of the words there
    listed: Ints  # the numbers of the companions and classes there, side after side
    sizes: tuple[int, ...]  # how many each side lists


def companies_of(scene: Scene, reader: Reader) -> list[Company]:
    return [_company(sense.companions, sense.examples, reader) for sense in scene.senses]


def signals(scene: Scene, companies: list[Company], reader: Reader) -> tuple[Floats, ...]:
    """In the order of `NAMES`. Each is indexed [sense, token]."""
    tokens = np.array([reader.number(token.word) for token in scene.sentence])
    directions, listed, sizes = zip(*companies, strict=True)
    alike = np.maximum(np.concatenate(directions) @ reader.directions(tokens).T, 0).reshape(len(sizes), 3, -1)
    found, grammar = np.zeros((2, *alike.shape))  # these three are indexed [sense, side, token]

    # All that the senses list, in one run; and the sense and the side of each item
    items = np.concatenate(listed)
    senses, sides = np.divmod(np.arange(3 * len(sizes)).repeat(list(chain(*sizes))), 3)
    hits, places = np.divmod(np.flatnonzero(items[:, None] == tokens), len(tokens))
    found[senses[hits], sides[hits], places] = 1

    adjacent = np.zeros((len(tokens), 3, 2), int)
    for at in scene.targets:
        adjacent[at, :ANYWHERE] = [_adjacent(scene.sentence, at, side, reader) for side in (BEFORE, AFTER)]
    carriers, classes = adjacent[scene.sense_positions[senses], sides].T
    fits = (items == classes) & (sides != ANYWHERE)
    grammar[senses[fits], sides[fits], carriers[fits]] = 1

    is_before, is_near = scene.offsets < 0, np.abs(scene.offsets) <= NEAR
    side, beside = (np.where(is_before, own[:, BEFORE], own[:, AFTER]) * is_near for own in (alike, found))
    anywhere, companion = (own[:, ANYWHERE] * scene.is_content for own in (alike, found))
    return side, anywhere, beside, companion, grammar.sum(axis=1)


def _adjacent(sentence: Sentence, at: int, side: int, reader: Reader) -> tuple[int, int]:
    """The token that carries the clue, and its class. At the sentence's edge, the other neighbour carries it."""
    step = -1 if side == BEFORE else 1
    if not 0 <= at + step < len(sentence):
        return (at - step) % len(sentence), reader.number(_EDGES[side])
    token = sentence[at + step]
    return at + step, reader.number(_EDGES[side] if token.tag[0] == "w" else reader.token_class(token))


@lru_cache(maxsize=50_000)
def _company(companions: tuple[str, ...], examples: tuple[str, ...], reader: Reader) -> Company:
    numbers = [reader.number(companion.strip("~")) for companion in companions]
    words: list[list[int]] = [[], [], numbers]
    for companion, number in zip(companions, numbers, strict=True):
        if companion[0] == "~" or companion[-1] == "~":
            words[AFTER if companion[0] == "~" else BEFORE].append(number)
    listed = [own.copy() for own in words]
    for example in examples:
        left, right, *_ = [*map(reader.words, MARK.split(example, maxsplit=1)), []]
        words[BEFORE] += map(reader.number, left[-NEAR:])
        words[AFTER] += map(reader.number, right[:NEAR])
        if reader.word_class:
            listed[BEFORE].append(reader.number(reader.word_class(left[-1]) if left else _EDGES[BEFORE]))
            listed[AFTER].append(reader.number(reader.word_class(right[0]) if right else _EDGES[AFTER]))
    sums = membership(list(map(len, words)), np.float32) @ reader.directions(np.fromiter(chain(*words), int))
    return Company(unit(sums), np.fromiter(chain(*listed), int), tuple(map(len, listed)))
