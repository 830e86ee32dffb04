"""The one place that decides which language a text is in."""

import re
from collections.abc import Iterable
from functools import cache

from ..records import Sentence
from .base import Language
from .chinese import CHINESE
from .english import ENGLISH
from .english.reading import has_content
from .english.wordnet import wordnet
from .tokens import HAN, has_han, simplified

LANGUAGES = {"zh": CHINESE, "en": ENGLISH}
_CHARACTER, _KANA = re.compile(f"[{HAN}]"), re.compile("[ぁ-ゖァ-ヺ]")
_SPACED_WORD = re.compile(rf"(?<!\S)[\"'“‘(]?([^\W\d_{HAN}]+)[^\s{HAN}]*(?!\S)")
_ENOUGH = 2000  # characters
_SURE = 50  # chosen on the development half of benchmarks/sets/languages.tsv


def language_of(text: object, code: str | Language | None = None, words: Iterable[str] = ()) -> Language:
    """The language with this code or, with none, that of the bulk of the text or of a word sought in it."""
    if isinstance(code, Language):
        return code
    if code is None:
        if not isinstance(text, str):
            items = text if isinstance(text, Iterable) else ()
            text = " ".join(str(item[0] if isinstance(item, tuple) and item else item) for item in items)
        code = "zh" if has_han(text) and _is_chinese(text[:_ENOUGH], words) else "en"
    if code not in tuple(LANGUAGES):
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {code!r}.")
    return LANGUAGES[code]


def _is_chinese(text: str, words: Iterable[str]) -> bool:
    """Each language borrows the other's names, but not its grammar: a name counts 0, and a function word most."""
    spaced = _SPACED_WORD.findall(text)
    if len(_CHARACTER.findall(text)) >= sum(2 * w.islower() if has_content(w.lower()) else 3 for w in spaced):
        return True
    return any(has_han(word) and word in simplified(text) for word in words)


def is_foreign(sentence: Sentence, language: Language) -> bool:
    """Whether the sentence only shares its script with the language, as Japanese or French may."""
    text = " ".join(token.text for token in sentence)
    if language is CHINESE:
        return 5 * len(_KANA.findall(text)) > len(_CHARACTER.findall(text))
    words = [token for token in sentence if token.text[:1].isalpha() and not has_han(token.text)]
    unknown = [token for token in words if not _is_known(token.word)]
    are_names = all(token.text[0].isupper() for token in unknown)
    if are_names or len(unknown) < sum(_is_plain_english(token.word) for token in words):
        return False
    import py3langid  # slow to load, and plain English never gets here

    log_odds = dict(py3langid.rank(text))
    return (max(log_odds.values()) - log_odds["en"]) * len(unknown) > _SURE


@cache
def _is_known(word: str) -> bool:
    """WordNet has nearly any short word as an abbreviation, so a short one must also be in use."""
    return not has_content(word) or (bool(wordnet().readings(word)) if len(word) > 3 else _is_in_use(word))


def _is_plain_english(word: str) -> bool:
    """Very short words are shared with other languages by chance."""
    return len(word) > 3 and _is_in_use(word) if has_content(word) else len(word) > 1


def _is_in_use(word: str) -> bool:
    return bool(wordnet().count[wordnet().candidates(word)].any())
