"""From what a user gives (raw text, `word/tag` text or a list of tokens) to a sentence."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import rjieba

from . import limits
from .dictionary import is_headword
from .text import HAN, Sentence, Token, has_han, normalise, simplified

Text = str | Sequence[str | tuple[str, str] | Token]

_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W_{HAN}]|[{_MARKS}])"  # to `re`, accents and Indic vowels are no part of a word
_EMOJI_TAIL = r"(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*"
_INVISIBLE = r"\s\x00-\x1f\u200b\ufeff\ud800-\udfff"
_RUN = re.compile(rf"([{HAN}]+)|{_LETTER}+(?:(?<=\d)[.,/](?=\d){_LETTER}+)*|[^{_INVISIBLE}]{_EMOJI_TAIL}")
# Such as 菜/n, 的/ude1, Fulton/np-tl, his/PRP$, im/APPRART, (/-LRB-, 他_r and river_NN
_TAGGED = re.compile(
    r"(.+)(?:/-?([A-Za-z]{1,5}|[A-Z]{6,7})\d?(?:[-+$*][A-Za-z]{0,3})*|_([a-z]{1,2}|[A-Z]{1,5})[\d$]?)"
)
_CLOSERS = "”’」』）)\"'"
_NO_ABBREVIATION = r"(?<!\b[A-Z])(?<!\.[a-z])(?<!\b(?i:mr|ms|dr|st|vs))(?<!\bNo)(?<!\bMrs)(?<!\bProf)"
_FULL_STOP = rf"(?=\.){_NO_ABBREVIATION}\.(?=[{_CLOSERS}]*\s+[“‘„«¿¡(\"']?(?P<next>[^\W\d]))"
_SENTENCE_END = re.compile(rf"\n|(?:[。！？!?।؟]+|{_FULL_STOP})[{_CLOSERS}]*")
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
    advice = "Split it; disambiguate_many does that at full stops and line breaks."
    if isinstance(text, str):
        limits.check(len(text), limits.SENTENCE_CHARACTERS, "characters in one sentence", advice)
        sentence = tuple(from_tagged(text) if looks_tagged(text) else segment(text))
    elif isinstance(text, Iterable) and not isinstance(text, bytes | Mapping):
        sentence = tuple(map(as_token, text))
    else:
        raise ValueError(f"A sentence is a string or a list of words, not {text!r}.")
    limits.check(len(sentence), limits.SENTENCE_TOKENS, "tokens in one sentence", advice)
    return sentence


def numbered_texts(texts: object) -> Iterable[tuple[Hashable, Text]]:
    """The texts in a string, list, Series or dict, each with its number or key. Missing values are passed over."""
    if isinstance(texts, str):
        return [(0, texts)]
    if hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise ValueError(
            f"Expected texts, not a {type(texts).__name__}. Pass a string, a list, or one column of a table."
        )
    pairs = texts.items() if hasattr(texts, "items") else enumerate(texts)
    return ((key, text) for key, text in pairs if not _is_missing(text))


def _is_missing(text: object) -> bool:
    return not isinstance(text, Iterable) and str(text) in ("None", "nan", "<NA>")


def split_sentences(text: str) -> list[str]:
    """Cut a text at line breaks and after each sentence's closing punctuation."""
    if looks_tagged(text):
        parts = text.splitlines()
    else:
        # A small letter after a full stop shows an abbreviation, unless the text has no capitals at all.
        uncased = text.islower()
        ends = [m.end() for m in _SENTENCE_END.finditer(text) if uncased or not (m["next"] or "").islower()]
        parts = [text[start:end] for start, end in pairwise([0, *ends, len(text)])]
    return [sentence for part in parts if (sentence := part.strip())]


def looks_tagged(text: str) -> bool:
    """Whether most items end in /tag or _tag. One such item could as well be "km/h"."""
    if text.count("/") + text.count("_") < 2:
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
    return token(match[1], match[2] or match[3]) if match else token(item)


@lru_cache(maxsize=200_000)
def token(text: str, tag: str = "") -> Token:
    """A token for one word, tagged as the word alone would be unless a tag is given."""
    word = normalise(text)
    return Token.of(text, word, _UNIVERSAL_TAGS.get(tag, tag.lower()) or _guess_tag(word))


def as_token(item: object) -> Token:
    """A token from a word, or from a (word, tag) pair."""
    match item:
        case Token():
            return item
        case str() if item.strip():
            return token(item.strip())
        case str():  # some segmenters list the spaces too
            return Token.of(item, "", "w")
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


def around(left: str, target: str, right: str, tagged: bool = False) -> tuple[Sentence, int]:
    """The sentence in which the target is one token, whatever the segmenter thinks; and its position."""
    before, after = (tuple(from_tagged(side)) if tagged else tokenize(side) for side in (left, right))
    return tokenize((*before, token(target), *after)), len(before)


def expose(sentence: Sentence, words: Iterable[str]) -> Sentence:
    """Cut the tokens again, so that each of these words is a token, if it stands in the text and is not one yet."""
    spelled = "".join(token.word for token in sentence)
    for word in words:
        if word and word.replace(" ", "") in spelled and all(token.word != word for token in sentence):
            sentence = _cut_out(sentence, word) if has_han(word) else _joined(sentence, word)
    return sentence


def _joined(sentence: Sentence, phrase: str) -> Sentence:
    """For "hot dog" or "e-mail". Outside Chinese, a word is never a part of another."""
    parts, tokens = [token.word for token in segment(phrase)], list[Token]()
    for item in sentence:
        tokens.append(item)
        if [token.word for token in tokens[-len(parts) :]] == parts:
            typed = (" " * (" " in phrase)).join(token.text for token in tokens[-len(parts) :])
            tokens[-len(parts) :] = [Token.of(typed, phrase, "eng")]
    return tuple(tokens)


def _cut_out(sentence: Sentence, word: str) -> Sentence:
    spelled = "".join(token.word for token in sentence)
    typed = "".join(token.text if len(token.text) == len(token.word) else token.word for token in sentence)
    cuts = list(accumulate((len(token.word) for token in sentence), initial=0))
    tokens = dict(zip(pairwise(cuts), sentence, strict=True))
    for start, end in (match.span() for match in re.finditer(re.escape(word), spelled)):
        cuts = sorted({start, end, *(cut for cut in cuts if not start < cut < end)})
    return tuple(tokens.get(span) or token(typed[slice(*span)]) for span in pairwise(cuts))
