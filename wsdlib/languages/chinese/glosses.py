"""Pinyin and English for a word alone, and for each word of a sentence."""

from functools import lru_cache

from ...senses import Sense
from ..base import language_of
from ..tokens import Sentence, has_han, normalise
from .cutting import fewest_headwords
from .dictionary import entries, joined_syllables, meanings, remark
from .lexicon import everyday_glosses, lexicon

_TOKENS_AT_ONCE = 200  # so that even the longest sentence stays within a graph's limit


def gloss(word: str) -> str:
    """A word's everyday meaning, or "" if we have none.

    >>> gloss("蔬菜"), gloss("銀行")
    ('vegetable', 'bank')
    """
    return _alone(normalise(word))[1]


def pinyin(word: str) -> str:
    """A word's everyday pronunciation, with tone marks.

    >>> pinyin("程序"), pinyin("儿女"), pinyin("銀行")
    ('chéngxù', 'érnǚ', 'yínháng')
    """
    return _alone(normalise(word))[0]


@lru_cache(maxsize=20_000)
def _alone(word: str) -> tuple[str, str]:
    """From the first that knows the word: the lexicon, the everyday glosses, CC-CEDICT, and the word's parts."""
    if not has_han(word):
        return "", ""
    senses = lexicon().get(word, ())
    if senses and (commonest := max(senses, key=lambda sense: sense.prior)).pinyin:
        return commonest.pinyin, commonest.gloss
    if word in everyday_glosses():
        return everyday_glosses()[word]
    if found := meanings(word):
        return found[0][0], found[0][1].partition(";")[0].removeprefix("to ")
    if entries(word) or len(word) == 1:
        return remark(word)
    parts = in_context(tuple(map(language_of(word).token, fewest_headwords(word))))
    return joined_syllables([reading.lower() for reading, _ in parts]), " + ".join(
        english or "?" for _, english in parts
    )


def in_context(sentence: Sentence, chosen: dict[int, Sense] | None = None) -> tuple[tuple[str, str], ...]:
    """Each token's pinyin and meaning. An ambiguous word shows its `chosen` sense, or else wins one here."""
    winners: dict[int, Sense] = {}
    for start in range(0, len(sentence), _TOKENS_AT_ONCE):
        winners |= {start + at: sense for at, sense in _winners(sentence[start : start + _TOKENS_AT_ONCE])}
    glosses = []
    for at, token in enumerate(sentence):
        reading, english = _alone(token.word)
        if token.tag.startswith(("nr", "ns")) and len(token.word) > 1 and not entries(token.word):
            reading, english = reading.capitalize(), "(name)"
        for sense in filter(None, (winners.get(at), (chosen or {}).get(at))):
            reading, english = sense.pinyin or reading, english if has_han(sense.label) else sense.gloss
        glosses.append((reading, english))
    return tuple(glosses)


@lru_cache(maxsize=200)
def _winners(sentence: Sentence) -> tuple[tuple[int, Sense], ...]:
    from ...disambiguation import disambiguate

    if not any(token.word in lexicon() for token in sentence):
        return ()
    return tuple(disambiguate(sentence, language="zh").winners.items())
