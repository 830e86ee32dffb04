"""Senses: a label, and the words that could stand in for the ambiguous word when it has that sense."""

import re
from collections.abc import Container, Iterable, Mapping, Sized
from typing import NamedTuple

from . import limits
from .languages import language_of, normalise

USER, DICTIONARY = "given by you", "CC-CEDICT"
INVENTORY, LEXICON = "model-written inventory", "model-written lexicon"

# {word: {label: stand-ins or a definition}}, or {word: [labels]} to have the stand-ins found for you
GivenSenses = Mapping[str, Mapping[str, str | Iterable[str]] | Iterable[str]]
_EXAMPLE = 'senses={"菜": {"vegetable": ["蔬菜"], "dish": ["菜肴"]}}'


class Sense(NamedTuple):
    label: str
    stand_ins: tuple[str, ...]
    source: str  # where the sense came from, such as USER
    prior: float = 1.0  # scales the link from the ambiguous word
    mapping: str = ""  # how the stand-ins were found, if they did not come with the sense
    definition: str = ""
    key: str = ""  # WordNet's
    pinyin: str = ""
    pos: str = ""
    example: str = ""
    translation: str = ""  # of the example
    companions: tuple[str, ...] = ()  # words typical of its sentences; ~ marks the ambiguous word's side
    examples: tuple[str, ...] = ()  # with ~ for the ambiguous word

    @property
    def answer(self) -> str:
        """What a benchmark's key calls it."""
        return self.key or self.label

    @property
    def gloss(self) -> str:
        return self.label.replace("_", " ")

    @property
    def is_rough(self) -> bool:
        """Whether it was cut from a dictionary entry by rule, and so may be a twin of its rivals."""
        return self.source == DICTIONARY

    @property
    def origin(self) -> str:
        """For display."""
        return self.source + " (rough)" * self.is_rough + f"; {self.mapping}" * bool(self.mapping)


Senses = Mapping[str, tuple[Sense, ...]]  # by word
Targets = Mapping[int, tuple[Sense, ...]]  # by position


def parse_senses(given: GivenSenses | None, source: str = USER) -> Senses:
    """Check what a user gave, and key it by each word's look-up form."""
    if not isinstance(given, Mapping | None):
        raise ValueError(f"senses should map each word to its senses, as in {_EXAMPLE}.")
    parsed = {}
    for word, senses in (given or {}).items():
        if not isinstance(word, str) or not word.strip() or isinstance(senses, str) or not _is_filled(senses):
            raise ValueError(f"No senses are given for {word!r}. Write them as in {_EXAMPLE}.")
        if normalise(word) in parsed:
            raise ValueError(f"Senses are given twice for {normalise(word)}, under two spellings. Keep one.")
        described = senses if isinstance(senses, Mapping) else dict.fromkeys(_listed(senses), ())
        limits.check(len(described), limits.SENSES_PER_WORD, f"senses for {word}", "Merge the closest.")
        parsed[normalise(word)] = tuple(_sense(word, *item, source) for item in described.items())
    return parsed


def _is_filled(senses: object) -> bool:
    return isinstance(senses, Iterable) and (not isinstance(senses, Sized) or len(senses) > 0)


def _listed(items: object) -> list[str]:
    listed = list(items) if isinstance(items, Iterable) else [None]
    if not all(isinstance(item, str) and item.strip() for item in listed):
        raise ValueError(f"{items!r} is not a list of words or labels. Write senses as in {_EXAMPLE}.")
    return listed  # type: ignore[return-value]


def _sense(word: str, label: str, description: str | Iterable[str], source: str) -> Sense:
    _listed([label])
    if isinstance(description, str):
        words = defining_words(description, word)
    else:
        items = (part for item in _listed(description) for part in _stand_ins_in(item, word))
        words = tuple(dict.fromkeys(map(normalise, items)))
    limits.check(len(words), limits.STAND_INS_PER_SENSE, f"stand-ins for {label!r}", "Keep the best few.")
    return Sense(label, words, source, definition=description if isinstance(description, str) else "")


def _stand_ins_in(item: str, word: str) -> list[str]:
    if not language_of(item).has_spaces:
        return split_list(item)
    # Raw text is counted word by word, so "credit union" alone would never be found.
    return [item, *defining_words(item, word)] if re.search(r"\w[ '’-]\w", item) else [item]


def split_list(text: str) -> list[str]:
    """The items of a typed list. Spaces part them too, except within an English item of a list that has commas.

    >>> split_list("蔬菜 青菜；白菜"), split_list("credit union, lender")
    (['蔬菜', '青菜', '白菜'], ['credit union', 'lender'])
    """
    items = [item.strip("[]'\" ") for item in re.split("[,;，；、|/]", text)]
    parted = ([item] if len(items) > 1 and language_of(item).has_spaces else item.split() for item in items)
    return [part for parts in parted for part in parts if part]


def defining_words(definition: str, word: str) -> tuple[str, ...]:
    """A definition's content words (or, with none, all its words), less the word that it defines."""
    tokens = [
        t for t in language_of(definition).cut(definition) if t.tag != "w" and t.word != normalise(word)
    ]
    content = [token for token in tokens if token.is_content]
    return tuple(dict.fromkeys(token.word for token in content or tokens))


def with_parts(stand_ins: tuple[str, ...], word: str, known: Container[str]) -> tuple[str, ...]:
    """A stand-in that is not known also stands for its parts."""
    parts = (part for item in stand_ins if item not in known for part in defining_words(item, word))
    return tuple(dict.fromkeys([*stand_ins, *parts]))
