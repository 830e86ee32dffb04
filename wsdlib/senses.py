"""Senses as a user gives them, checked and made into `Sense` records."""

import math
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real

from . import limits
from .languages import language_of, normalise
from .records import Sense, Senses

PRIOR_POWER = 0.35  # a sense's prior is its frequency to this power; chosen on the development sets

# {word: {label: stand-ins, a definition or a Sense}}, {word: [Sense]}, or {word: [labels]}
Description = str | Sense | Iterable[str]
GivenSenses = Mapping[str, Mapping[str, Description] | Iterable[str | Sense]]
_EXAMPLE = 'senses={"菜": {"vegetable": ["蔬菜"], "dish": ["菜肴"]}}'


def parse_senses(given: GivenSenses | None) -> Senses:
    """Check what a user gave, and key it by each word's look-up form."""
    if not isinstance(given, Mapping | None):
        raise ValueError(f"senses should map each word to its senses, as in {_EXAMPLE}.")
    parsed = {}
    for word, senses in (given or {}).items():
        is_several = isinstance(senses, Iterable) and not isinstance(senses, str | Sense)
        described = _described(senses) if is_several else []
        if not isinstance(word, str) or not word.strip() or not described:
            raise ValueError(f"No senses are given for {word!r}. Write them as in {_EXAMPLE}.")
        if normalise(word) in parsed:
            raise ValueError(f"Senses are given twice for {normalise(word)}, under two spellings. Keep one.")
        limits.check(len(described), limits.SENSES_PER_WORD, f"senses for {word}", "Merge the closest.")
        parsed[normalise(word)] = with_priors([_sense(word, *item) for item in described])
        if len(dict(described)) < len(described):
            raise ValueError(f"Two senses of {word} have the same label. Rename one.")
    return parsed


def with_priors(rivals: Sequence[Sense]) -> tuple[Sense, ...]:
    """The commonest sense's prior is 1."""
    most = max((sense.frequency for sense in rivals), default=1)
    return tuple(sense._replace(prior=(sense.frequency / most) ** PRIOR_POWER) for sense in rivals)


def _described(senses: Mapping[str, Description] | Iterable[str | Sense]) -> list[tuple[str, Description]]:
    if isinstance(senses, Mapping):
        return list(senses.items())
    return [(item.label, item) if isinstance(item, Sense) else (item, ()) for item in senses]


def _listed(items: Iterable[str]) -> tuple[str, ...]:
    with suppress(TypeError):  # from anything but strings
        if not isinstance(items, str) and all(map(str.strip, listed := tuple(items))):
            return listed
    raise ValueError(f"{items!r} is not a list of words or labels. Write senses as in {_EXAMPLE}.")


def _sense(word: str, label: str, description: Description) -> Sense:
    _listed([label])
    if isinstance(description, Sense):
        sense = description
    elif isinstance(description, str):
        sense = Sense(label, definition=description)
    else:
        sense = Sense(label, _listed(description))
    if not isinstance(sense.frequency, Real) or not 0 < sense.frequency < math.inf:
        raise ValueError(f"The frequency of {label!r} should be a number above 0, not {sense.frequency!r}.")
    parts = (part for item in _listed(sense.stand_ins) for part in _stand_ins_in(item, word))
    stand_ins = tuple(dict.fromkeys(map(normalise, parts)))
    if not (stand_ins or sense.keys):
        stand_ins = defining_words(sense.definition, word)
    limits.check(len(stand_ins), limits.STAND_INS_PER_SENSE, f"stand-ins for {label!r}", "Keep the best few.")
    companions = normalise(" ".join(_listed(sense.companions))).split()
    return sense._replace(
        label=label,
        stand_ins=stand_ins,
        companions=tuple(companions),
        examples=_listed(sense.examples),
        keys=_listed(sense.keys),
    )


def _stand_ins_in(item: str, word: str) -> list[str]:
    if not language_of(item).has_spaces:
        return split_list(item)
    # Raw text is counted word by word, so "credit union" alone would never be found.
    return [item, *defining_words(item, word)] if re.search(r"\w[ '’-]\w", item) else [item]


def split_list(text: str) -> list[str]:
    """The items of a typed list. Spaces separate them too, except within an English item of a list that has commas.

    >>> split_list("蔬菜 青菜；白菜"), split_list("credit union, lender")
    (['蔬菜', '青菜', '白菜'], ['credit union', 'lender'])
    """
    items = [item.strip("[]'\" ") for item in re.split("[,;，；、|/]", text)]
    pieces = ([item] if len(items) > 1 and language_of(item).has_spaces else item.split() for item in items)
    return [part for parts in pieces for part in parts if part]


def defining_words(definition: str, word: str) -> tuple[str, ...]:
    """A definition's content words (or, with none, all its words), without the word that it defines."""
    cut = language_of(definition).cut(definition)
    tokens = [token for token in cut if token.tag != "w" and token.word != normalise(word)]
    content = [token for token in tokens if token.is_content]
    return tuple(dict.fromkeys(token.word for token in content or tokens))


def with_parts(stand_ins: tuple[str, ...], word: str, known: Container[str]) -> tuple[str, ...]:
    """A stand-in that is not known also stands for its parts."""
    parts = (part for item in stand_ins if item not in known for part in defining_words(item, word))
    return tuple(dict.fromkeys([*stand_ins, *parts]))
