"""Where a Chinese word's senses come from: the model-written tables or, roughly, CC-CEDICT."""

from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType

from ...corpora.files import PathLike, embedded
from ...corpora.sentences import LABEL_HEADINGS, WORD_HEADINGS, read_senses
from ...corpora.tables import read_rows
from ...senses import DICTIONARY, INVENTORY, LEXICON, Sense, Senses, parse_senses
from ..tokens import normalise
from .dictionary import english_words, entries, meanings
from .mapping import automatic_stand_ins

PRIOR_POWER = 0.35  # a sense's link is its frequency to this power; chosen on the development sets
_MOST_ROUGH_SENSES = 8
_EVERYDAY_LEAD = 50  # the everyday gloss counts as this many times commoner than the dictionary's next
_COLUMNS = {
    "word": WORD_HEADINGS,
    "label": LABEL_HEADINGS,
    **dict.fromkeys(("pinyin", "pos", "frequency", "companions", "example", "translation"), ()),
    **dict.fromkeys(("more examples", "scoring only"), ()),
}


def read_lexicon(path: PathLike, source: str) -> tuple[Senses, set[str]]:
    """A table's senses, and the words that it marks as for scoring only. Any senses table will do."""
    rows = {
        (normalise(row["word"]), row["label"]): (place, row)
        for place, row in read_rows(path, _COLUMNS, ("word", "label"))
    }
    senses = {}
    for word, plain in parse_senses(read_senses(path), source).items():
        listed = [rows[word, sense.label] for sense in plain]
        frequencies = [_frequency(place, row) for place, row in listed]
        senses[word] = tuple(
            _described(sense, row, frequency / max(frequencies))
            for sense, (_, row), frequency in zip(plain, listed, frequencies, strict=True)
        )
    return MappingProxyType(senses), {word for (word, _), (_, row) in rows.items() if row.get("scoring only")}


def _frequency(place: str, row: Mapping[str, str]) -> float:
    # Version 1 has no companions, and passes over any column of the user's that is called frequency.
    written = ("companions" in row and row.get("frequency", "").rstrip("% ")) or "10"
    if not written.replace(".", "", 1).isdecimal() or not float(written):
        raise ValueError(f"{place}: the frequency should be a number above 0, not {written!r}.")
    return float(written)


def _described(sense: Sense, row: Mapping[str, str], frequency: float) -> Sense:
    example = row.get("example", "")
    return sense._replace(
        prior=frequency**PRIOR_POWER,
        pinyin=row.get("pinyin", ""),
        pos=row.get("pos", ""),
        example=example.replace("~", row["word"]),
        translation=row.get("translation", ""),
        companions=tuple(row.get("companions", "").split()),
        examples=tuple(f"{example} {row.get('more examples', '')}".split()),
    )


@cache
def _tables() -> tuple[Senses, Senses]:
    listed, scoring_only = read_lexicon(embedded("data/senses.tsv"), INVENTORY)
    everyday, _ = read_lexicon(embedded("data/lexicon.tsv"), LEXICON)
    preferred = {word: senses for word, senses in listed.items() if word not in scoring_only}
    return listed, MappingProxyType({**everyday, **preferred})


def inventory() -> Senses:
    """data/senses.tsv: SemEval's senses, and a lecturer's own."""
    return _tables()[0]


def lexicon() -> Senses:
    """Every word that is taken up unasked: data/lexicon.tsv, and the inventory over it."""
    return _tables()[1]


@cache
def everyday_glosses() -> Mapping[str, tuple[str, str]]:
    """The pinyin and meaning of common words that have one sense."""
    rows = read_rows(
        embedded("data/glosses.tsv"),
        dict.fromkeys(("word", "pinyin", "gloss"), ()),
        ("word", "pinyin", "gloss"),
    )
    return MappingProxyType({row["word"]: (row["pinyin"], row["gloss"]) for _, row in rows})


@lru_cache(maxsize=1_000)
def rough_senses(word: str) -> tuple[Sense, ...]:
    """The word's everyday gloss, then those of CC-CEDICT's meanings that repeat no earlier one's English.

    A word that has only one definition has none. The dictionary tends to list common meanings first.
    """
    if sum(len(entry.definitions) for entry in entries(word)) < 2:
        return ()
    everyday = [everyday_glosses()[word]] if word in everyday_glosses() else []
    senses, seen = list[Sense](), set[tuple[str, bool]]()
    for pinyin, label in [*everyday, *meanings(word)]:
        # "to lock" and "a lock" are no twins, but an everyday gloss stands for both.
        kinds = (True, False) if (pinyin, label) in everyday else (label.startswith("to "),)
        stems = {
            (english[:5], is_verb) for english in english_words(label) or label.split() for is_verb in kinds
        }
        if not stems & seen and len(senses) < _MOST_ROUGH_SENSES:
            rarity = (1 + len(senses)) * (_EVERYDAY_LEAD if everyday and senses else 1)
            stand_ins = automatic_stand_ins(word, label)
            senses.append(Sense(label, stand_ins, DICTIONARY, rarity**-PRIOR_POWER, pinyin=pinyin))
        seen |= stems
    return tuple(senses)
