"""Senses: a label, and the words that could stand in for the ambiguous word when it has that sense."""

import re
from collections.abc import Iterable, Mapping, Sized
from functools import cache
from typing import NamedTuple

from . import limits
from .files import PathLike, embedded
from .segmentation import segment
from .tabular import read_rows
from .text import has_han, normalise

# Where a sense came from
USER, INVENTORY, DICTIONARY = "given by you", "model-written inventory", "CC-CEDICT"

# {word: {label: stand-ins or a definition}}, or {word: [labels]} to have the stand-ins found for you
GivenSenses = Mapping[str, Mapping[str, str | Iterable[str]] | Iterable[str]]
# Other names for the columns "word" and "label" in a user's file
WORD_HEADINGS, LABEL_HEADINGS = ("target", "词", "词语", "詞", "詞語"), ("sense", "词义", "詞義")
_EXAMPLE = 'senses={"菜": {"vegetable": ["蔬菜"], "dish": ["菜肴"]}}'


class Sense(NamedTuple):
    label: str
    stand_ins: tuple[str, ...]
    source: str
    prior: float = 1.0  # scales the link from the ambiguous word


Senses = dict[str, tuple[Sense, ...]]


def parse_senses(given: GivenSenses | None, source: str = USER) -> Senses:
    """Check what a user gave, and key it by each word's look-up form."""
    if not isinstance(given, Mapping | None):
        raise ValueError(f"senses should map each word to its senses, as in {_EXAMPLE}.")
    parsed: Senses = {}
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
    if not words and (has_han(label) or not has_han(word)):  # the label is itself a definition
        words = defining_words(label, word)
    limits.check(len(words), limits.STAND_INS_PER_SENSE, f"stand-ins for {label!r}", "Keep the best few.")
    return Sense(label, words, source)


def _stand_ins_in(item: str, word: str) -> list[str]:
    if has_han(item):
        return split_list(item)
    # Raw text is counted word by word, so "credit union" alone would never be found.
    return [item, *defining_words(item, word)] if re.search(r"\w[ '’-]\w", item) else [item]


def split_list(text: str) -> list[str]:
    """The items of a typed list. Spaces part them too, except within an English item of a list that has commas.

    >>> split_list("蔬菜 青菜；白菜"), split_list("credit union, lender")
    (['蔬菜', '青菜', '白菜'], ['credit union', 'lender'])
    """
    items = [item.strip("[]'\" ") for item in re.split("[,;，；、|/]", text)]
    return [
        part
        for item in items
        for part in (item.split() if has_han(item) or len(items) == 1 else [item])
        if part
    ]


def defining_words(definition: str, word: str) -> tuple[str, ...]:
    """A definition's content words (or, with none, all its words), less the word that it defines."""
    tokens = [token for token in segment(definition) if token.tag != "w" and token.word != normalise(word)]
    content = [token for token in tokens if token.is_content]
    return tuple(dict.fromkeys(token.word for token in content or tokens))


def read_senses(path: PathLike) -> dict[str, dict[str, list[str]]]:
    """Read a CSV or TSV file with the columns word, label, and stand-ins or definition, for `senses=`."""
    columns = {
        "word": WORD_HEADINGS,
        "label": LABEL_HEADINGS,
        "stand-ins": ("stand-in", "synonyms", "替代词", "替代詞", "近义词", "同义词"),
        "definition": ("gloss", "释义", "釋義"),
    }
    senses: dict[str, dict[str, list[str]]] = {}
    for place, row in read_rows(path, columns, ("word", "label")):
        word, label = normalise(row["word"]), row["label"]
        stand_ins = split_list(row.get("stand-ins", ""))
        if row.get("definition"):
            stand_ins += defining_words(row["definition"], word)
        if not word or not label:
            raise ValueError(f"{place}: the {'label' if word else 'word'} is empty.")
        # Words in the same script could be stand-ins, under a heading that we do not know.
        other = row.pop("", "")
        could_stand_in = has_han(other) if has_han(word) else any(map(str.isalpha, other))
        if not stand_ins and (len(row) > 2 or could_stand_in):
            raise ValueError(
                f"{place}: {label!r} has no stand-ins. Fill a column named stand-ins or definition. "
                "To have them found from the labels, keep only the columns word and label."
            )
        english = "".join(stand_ins) if has_han(word) else word
        if has_han(label) and english.isascii() and english.islower():
            raise ValueError(f"{place}: the columns look swapped, with {word!r} as word, {label!r} as label.")
        if label in senses.setdefault(word, {}):
            raise ValueError(f"{place}: {word} already has a sense {label!r}. Merge the two rows.")
        senses[word][label] = stand_ins
    if not senses:
        raise ValueError(f"{path} has a header but no senses on the lines below it.")
    return senses


@cache
def inventory() -> Senses:
    """The model-written senses in data/senses.tsv."""
    return parse_senses(read_senses(embedded("data/senses.tsv")), INVENTORY)
