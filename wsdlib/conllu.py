"""The words of a CoNLL-U file, also after a spreadsheet or an editor has changed its separator."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from .files import PathLike

_COLUMNS = 10
_ID = re.compile(r"(\d+)(?:\.0+)?|\d+[-.]\d+")  # a word; a range such as 3-4; an empty node such as 3.1
_TITLE_LINES = 5


def separator_of(lines: Sequence[str]) -> str | None:
    """What parts the columns, if these lines are CoNLL-U."""
    firsts = [line[:1000] for line in lines if re.match(r'\s*"?1\W', line)]
    for separator in "\t;, ":
        for cells in (_cells(line, separator) for line in firsts):
            # Prose has commas and spaces too, but no underscore that stands for an empty cell.
            if len(cells) >= 4 if separator == "\t" else len(cells) == _COLUMNS and "_" in cells:
                return separator
    return None


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip()
    if separator == " ":
        return line.split()
    if separator == "\t" and not line.startswith('"'):  # in CoNLL-U itself, a quotation mark is just a word
        return line.split("\t")
    return next(csv.reader([line[:100_000]], delimiter=separator), [])


def sentences(lines: Iterable[str], separator: str, path: PathLike) -> Iterator[list[str]]:
    words: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = _cells(line, separator)
        if not any(cells) or cells[0].lstrip().startswith("#"):
            continue
        if not (id := _ID.fullmatch(cells[0].strip())):
            if not words and number <= _TITLE_LINES:
                continue
            raise ValueError(f"{path}, line {number}: {cells[0][:20]!r} is not a CoNLL-U word number.")
        if len(cells) != _COLUMNS:
            raise ValueError(
                f"{path}, line {number}: CoNLL-U has 10 columns, not {len(cells)}. Is it cut off?"
            )
        if id[1] == "1":
            yield words
            words = []
        if id[1]:
            if int(id[1]) != len(words) + 1:
                raise ValueError(f"{path}, line {number}: word {len(words) + 1} of the sentence is missing.")
            words.append(cells[1])
    yield words
