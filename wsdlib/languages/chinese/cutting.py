"""Cutting Chinese into words: rjieba, with its compounds taken apart so that they hide no ambiguous word."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

import rjieba

from ..base import language_of
from ..tokens import Sentence, Token, normalise, simplified
from .dictionary import is_headword

_NAMES_AND_NUMBERS = ("nr", "ns", "nt", "nz", "m")


def tag_of(word: str) -> str:
    return _known(rjieba.tag(word)[-1][1])


def _known(tag: str) -> str:
    return "n" if tag == "x" else tag  # rjieba's tag for a word that it does not know


def _token(typed: str) -> Token:
    return Token.of(typed, normalise(typed), tag_of(normalise(typed)))


def cut_run(typed: str) -> Iterator[Token]:
    """Tokens from an unbroken run of characters."""
    start = 0
    for word, tag in rjieba.tag(simplified(typed)):
        yield from _parts(typed[start : start + len(word)], word, _known(tag))
        start += len(word)


@lru_cache(maxsize=200_000)
def _parts(typed: str, word: str, tag: str) -> Sentence:
    """The segmenter's compounds can hide an ambiguous word, so cut them into dictionary words.

    A headword is cut only into longer words (程序设计 → 程序 设计), and never if it is an idiom.
    A name or a number is not cut into single characters.
    """
    if len(word) < 4 and is_headword(word):
        return (Token.of(typed, word, tag),)
    pieces = _fewest_headwords(word)
    lengths = [len(piece) for piece in pieces]
    if is_headword(word):
        whole = min(lengths) < 2 or tag == "i"
    else:
        whole = max(lengths) < 2 and tag.startswith(_NAMES_AND_NUMBERS)
    if whole or len(pieces) == 1:
        return (Token.of(typed, word, tag),)
    return tuple(
        _token(typed[end - size : end]) for end, size in zip(accumulate(lengths), lengths, strict=True)
    )


def _fewest_headwords(word: str) -> list[str]:
    """The best cut of a word into shorter headwords and, where none fits, single characters."""
    best: list[list[str]] = [[]]
    for end in range(1, len(word) + 1):
        starts = range(max(0, end - 8, int(end == len(word))), end - 1)
        cuts = [[*best[start], word[start:end]] for start in starts if is_headword(word[start:end])]
        cuts.append([*best[-1], word[end - 1]])
        best.append(min(cuts, key=lambda cut: (len(cut), list(map(len, cut)).count(1))))
    return best[-1]


def cut_out(sentence: Sentence, word: str) -> Sentence:
    """The tokens cut again, so that `word` is one of them wherever it stands."""
    spelled = "".join(token.word for token in sentence)
    typed = "".join(token.text if len(token.text) == len(token.word) else token.word for token in sentence)
    cuts = list(accumulate((len(token.word) for token in sentence), initial=0))
    tokens = dict(zip(pairwise(cuts), sentence, strict=True))
    for start, end in (match.span() for match in re.finditer(re.escape(word), spelled)):
        cuts = sorted({start, end, *(cut for cut in cuts if not start < cut < end)})
    return tuple(tokens.get(span) or language_of(word).token(typed[slice(*span)]) for span in pairwise(cuts))
