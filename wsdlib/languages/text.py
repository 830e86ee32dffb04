"""From what a user gives (raw text, `word/tag` text or a list of tokens) to sentences."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from .. import limits
from .base import Language, language_of
from .tokens import Sentence, Token

Text = str | Sequence[str | tuple[str, str] | Token]

# Such as 菜/n, 的/ude1, Fulton/np-tl, his/PRP$, im/APPRART, (/-LRB-, 他_r and river_NN
_TAGGED = re.compile(
    r"(.+)(?:/-?([A-Za-z]{1,5}|[A-Z]{6,7})\d?(?:[-+$*][A-Za-z]{0,3})*|_([a-z]{1,2}|[A-Z]{1,5})[\d$]?)"
)
_CLOSERS = "”’」』）)\"'"
_NO_ABBREVIATION = r"(?<!\b[A-Z])(?<!\.[a-z])(?<!\b(?i:mr|ms|dr|st|vs))(?<!\bNo)(?<!\bMrs)(?<!\bProf)"
_FULL_STOP = rf"(?=\.){_NO_ABBREVIATION}\.(?=[{_CLOSERS}]*\s+[“‘„«¿¡(\"']?(?P<next>[^\W\d]))"
_SENTENCE_END = re.compile(rf"\n|(?:[。！？!?।؟]+|{_FULL_STOP})[{_CLOSERS}]*")


def tokenize(
    text: Text, language: str | Language | None = None, words: Iterable[str] = (), inside_words: bool = True
) -> Sentence:
    """One sentence's tokens. A list is taken as already segmented, and may hold (word, tag) pairs.

    In raw text, each of `words` that is there becomes a token, whatever the segmenter thinks.

    >>> [token.text for token in tokenize("程序设计表彰大会顺利召开")]
    ['程序', '设计', '表彰', '大会', '顺利', '召开']
    """
    advice = "Split it; disambiguate_many does that at full stops and line breaks."
    if not isinstance(text, Iterable) or isinstance(text, bytes | Mapping):
        raise ValueError(f"A sentence is a string or a list of words, not {text!r}.")
    if not isinstance(text, str):
        items = list(text)
        language = language_of(items, language)
        sentence = tuple(as_token(item, language) for item in items)
    else:
        limits.check(len(text), limits.SENTENCE_CHARACTERS, "characters in one sentence", advice)
        language = language_of(text, language)
        sentence = (
            tuple(from_tagged(text, language))
            if looks_tagged(text)
            else _cut(text, language, words, inside_words)
        )
    limits.check(len(sentence), limits.SENTENCE_TOKENS, "tokens in one sentence", advice)
    return sentence


def _cut(text: str, language: Language, words: Iterable[str], inside_words: bool) -> Sentence:
    sentence = tuple(language.cut(text))
    spelled = "".join(token.word for token in sentence)
    for word in words:
        if word and word.replace(" ", "") in spelled and all(token.word != word for token in sentence):
            sentence = language.expose(sentence, word, inside_words)
    return sentence


def around(left: str, target: str, right: str, tagged: bool = False) -> tuple[Sentence, int]:
    """The sentence in which the target is one token, whatever the segmenter thinks; and its position."""
    language = language_of(left + target + right)
    before, after = (
        tuple(from_tagged(side, language)) if tagged else tokenize(side, language) for side in (left, right)
    )
    return tokenize((*before, language.token(target), *after), language), len(before)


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


def from_tagged(text: str, language: Language) -> Iterator[Token]:
    """Tokens from `word/tag` text, in which a word may lack its tag or hold a slash."""
    return (language.token(*_word_and_tag(item)) for item in text.split())


@lru_cache(maxsize=200_000)
def _word_and_tag(item: str) -> tuple[str, str]:
    # People's Daily brackets its compounds: [中国/ns 政府/n]nt
    match = _TAGGED.fullmatch(re.sub(r"^\[(?=[^/])|(?<=[a-z])\][a-z]+$", "", item))
    return (match[1], match[2] or match[3]) if match else (item, "")


def as_token(item: object, language: Language) -> Token:
    """A token from a word, or from a (word, tag) pair."""
    match item:
        case Token():
            return item
        case str() if item.strip():
            return language.token(item.strip())
        case str():  # some segmenters list the spaces too
            return Token.of(item, "", "w")
        case (str(word), str(tag)) if word.strip():
            return language.token(word.strip(), tag)
    raise ValueError(f"A token is a word or a (word, tag) pair, not {item!r}.")
