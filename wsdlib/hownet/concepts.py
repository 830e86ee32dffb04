"""Read the glossary, and split a definition into its four parts."""

import re
from functools import cache
from typing import NamedTuple

# A part is a few named sets of items: "#a,#b,*c" is (("#", ("a", "b")), ("*", ("c",))).
Part = tuple[tuple[str, tuple[str, ...]], ...]
ITEM = re.compile(r"(?:(?P<role>\w+)=)?(?P<symbol>[#%$*+&@?!^~]*)(?P<value>.*)")
BRACKETED_ROLE = re.compile(r"\((\w+)(?:\|\w+)?=")  # "(range=20%)" is read as "range=(20%)"


class Concept(NamedTuple):
    """One meaning of a word, such as ``Concept("human|人,male|男", "N")``."""

    definition: str
    pos: str


def read_glossary(text: str) -> dict[str, tuple[Concept, ...]]:
    """Each word's distinct concepts, in the file's order."""
    entries: dict[str, tuple[Concept, ...]] = {}
    for line in filter(str.strip, text.splitlines()):
        fields = line.split("\t")  # not on spaces, which some words contain
        if len(fields) != 3:
            raise ValueError(f"A glossary line needs word, tag and definition between tabs, not {line!r}.")
        word, concept = fields[0].strip(), Concept(fields[2].strip(), fields[1].strip())
        if concept not in (known := entries.get(word, ())):
            entries[word] = (*known, concept)
    return entries


@cache
def parse(definition: str) -> tuple[Part, ...]:
    """The first sememe, the other sememes, the ``role=value`` items and the items with a symbol."""
    first, *rest = map(str.strip, BRACKETED_ROLE.sub(r"\1=(", definition.strip("{}")).split(","))
    others: dict[str, set[str]] = {"": set()}  # present even when empty, so that it is always compared
    roles: dict[str, set[str]] = {}
    symbols: dict[str, set[str]] = {}
    for item in filter(None, map(ITEM.match, rest)):
        part = roles if item["role"] else symbols if item["symbol"] else others
        part.setdefault(item["role"] or item["symbol"], set()).add(item["value"])
    # Sorted, so that the order in which items are written cannot decide a tie.
    parts = ({"": {first.lstrip("#*^")}}, others, roles, symbols)
    return tuple(tuple((name, tuple(sorted(part[name]))) for name in sorted(part)) for part in parts)
