"""From what a user gives (raw text, `word/tag` text or a list of tokens) to a sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import rjieba

from . import limits
from .dictionary import is_headword
from .text import HAN, Sentence, Token, has_han, normalise, simplified

Text = str | Sequence[str | tuple[str, str] | Token]

_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
_EMOJI_TAIL = r"(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*"
_INVISIBLE = r"\s\x00-\x1f\u200b\ufeff\ud800-\udfff"
_RUN = re.compile(rf"([{HAN}]+)|{_LETTER}+(?:(?<=\d)[.,/](?=\d){_LETTER}+)*|[^{_INVISIBLE}]{_EMOJI_TAIL}")
_TAGGED = re.compile(r"(.+)/([A-Za-z]{1,5})")
_CLOSERS = "”’」』）)\"'"
_SENTENCE = re.compile(
    rf"[^\n]*?(?:(?:[。！？!?]+|\.(?=[{_CLOSERS}]*\s+[“‘(\"']?[A-Z{HAN}]))[{_CLOSERS}]*|$)", re.MULTILINE
)
_UNIVERSAL_TAGS = {
    "NOUN": "n", "PROPN": "nz", "VERB": "v", "ADJ": "a", "ADV": "d", "ADP": "p", "AUX": "u", "CCONJ": "c",
    "SCONJ": "c", "DET": "r", "PRON": "r", "NUM": "m", "PART": "u", "INTJ": "e", "PUNCT": "w", "SYM": "w",
}  # fmt: skip
_NAMES_AND_NUMBERS = ("nr", "ns", "nt", "nz", "m")


def tokenize(text: Text) -> Sentence:
    """One sentence's tokens. A list is taken as already segmented, and may hold (word, tag) pairs.

    >>> [token.text for token in tokenize("程序设计表彰大会顺利召开")]
    ['程序', '设计', '表彰', '大会', '顺利', '召开']
    """
    advice = "Use disambiguate_many, which splits a long text into sentences."
    if isinstance(text, str):
        limits.check(len(text), limits.SENTENCE_CHARACTERS, "characters in one sentence", advice)
        sentence = tuple(from_tagged(text) if looks_tagged(text) else segment(text))
    elif isinstance(text, Iterable) and not isinstance(text, bytes):
        sentence = tuple(map(_given_token, text))
    else:
        raise ValueError(f"A sentence is a string or a list of words, not {text!r}.")
    limits.check(len(sentence), limits.SENTENCE_TOKENS, "tokens in one sentence", advice)
    return sentence


def split_sentences(text: str) -> list[str]:
    """Cut a text at line breaks and after each sentence's closing punctuation."""
    parts = text.splitlines() if looks_tagged(text) else _SENTENCE.findall(text)
    return [sentence for part in parts if (sentence := part.strip())]


def looks_tagged(text: str) -> bool:
    """Whether most items end in /tag. One such item could as well be "km/h"."""
    if text.count("/") < 2:
        return False
    items = text.split()
    return sum(_TAGGED.fullmatch(item) is not None for item in items) > max(1, len(items) / 2)


def from_tagged(text: str) -> Iterator[Token]:
    """Tokens from `word/tag` text, in which a word may lack its tag or hold a slash."""
    return map(_tagged_token, text.split())


@lru_cache(maxsize=200_000)
def _tagged_token(item: str) -> Token:
    # People's Daily brackets its compounds: [中国/ns 政府/n]nt
    match = _TAGGED.fullmatch(re.sub(r"^\[(?=[^/])|(?<=[a-z])\][a-z]+$", "", item))
    return token(*match.groups()) if match else token(item)


@lru_cache(maxsize=200_000)
def token(text: str, tag: str = "") -> Token:
    """A token for one word, tagged as the word alone would be unless a tag is given."""
    word = normalise(text)
    return Token.of(text, word, _UNIVERSAL_TAGS.get(tag, tag.lower()) or _guess_tag(word))


def _given_token(item: object) -> Token:
    match item:
        case Token():
            return item
        case str() if item.strip():
            return token(item.strip())
        case (str(word), str(tag)) if word.strip():
            return token(word.strip(), tag)
    raise ValueError(f"A token is a word or a (word, tag) pair, not {item!r}.")


def _guess_tag(word: str) -> str:
    if has_han(word):
        tag: str = rjieba.tag(word)[-1][1]
        return "n" if tag == "x" else tag
    if any(character.isalpha() for character in word):
        return "eng"
    return "m" if any(character.isdigit() for character in word) else "w"


def segment(text: str) -> Iterator[Token]:
    """Tokens from raw text of any length."""
    for run in _RUN.finditer(text):
        typed, start = run[0], 0
        if not run[1]:
            yield token(typed)
            continue
        for word, tag in rjieba.tag(simplified(typed)):
            yield from _parts(typed[start : start + len(word)], word, "n" if tag == "x" else tag)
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
        token(typed[end - size : end]) for end, size in zip(accumulate(lengths), lengths, strict=True)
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


def around(left: str, target: str, right: str) -> tuple[Sentence, int]:
    """The sentence in which the target is one token, whatever the segmenter thinks; and its position."""
    before = tokenize(left)
    return tokenize((*before, token(target), *tokenize(right))), len(before)


def expose(sentence: Sentence, word: str) -> Sentence:
    """Cut the tokens again, so that each occurrence of `word` is a token of its own.

    A Chinese word is cut out of a longer token, or joined from shorter ones. Other words are only joined.
    """
    needle = "".join(word.split())
    spelled = "".join(token.word for token in sentence)
    ends = list(accumulate(len(token.word) for token in sentence))
    tokens = dict(zip(zip([0, *ends], ends, strict=False), sentence, strict=True))
    typed = "".join(token.text if len(token.text) == len(token.word) else token.word for token in sentence)
    cuts = {0, *ends}
    for match in re.finditer(re.escape(needle), spelled):
        if has_han(word) or set(match.span()) <= cuts:
            cuts = (cuts - set(range(*match.span()))) | set(match.span())
            tokens[match.span()] = token(typed[slice(*match.span())] if needle == word else word)
    edges = sorted(cuts)
    return tuple(tokens.get(span) or token(typed[slice(*span)]) for span in pairwise(edges))
