"""A sentence as tokens. A token's position is its index, and punctuation has positions too."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HAN = re.compile(f"[{HAN}]")

# First letters of Peking University's tags: noun, verb, adjective, distinguisher, state word, idiom,
# set phrase, abbreviation, time, place, and the segmenter's "eng" for a foreign word.
CONTENT_TAGS = (*"nvabziljts", "eng")
ENGLISH_FUNCTION_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being between both but by can
    could did do does each for from had has have he her here him his how i if in into is it its me might more
    most must my no nor not of off on once only onto or our out over shall she should so some such than that
    the their them then there these they this those through to too under until up upon us very was we were
    what when where which while who whom whose why will with would you your""".split()  # noqa: SIM905
)


class Token(NamedTuple):
    text: str  # as typed
    word: str  # as looked up: see `normalise`
    tag: str
    is_content: bool

    @classmethod
    def of(cls, text: str, word: str, tag: str) -> "Token":
        return cls(text, word, tag, tag.startswith(CONTENT_TAGS) and word not in ENGLISH_FUNCTION_WORDS)


Sentence = tuple[Token, ...]


def has_han(text: str) -> bool:
    """Whether the text holds a Chinese character."""
    return _HAN.search(text) is not None


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")  # characters only: the phrase-aware tables would change words


def simplified(text: str) -> str:
    return _converter().convert(text)


@lru_cache(maxsize=200_000)
def normalise(text: str) -> str:
    """The form under which a word is looked up: simplified characters, half width, lower case.

    >>> normalise("設計"), normalise("ＣＰＵ")
    ('设计', 'cpu')
    """
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return simplified(folded.encode(errors="replace").decode()) if has_han(folded) else folded
