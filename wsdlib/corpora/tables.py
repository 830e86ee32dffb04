"""Reading tables as spreadsheets save them: CSV, TSV and .xlsx."""

import csv
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, dropwhile, groupby, product, zip_longest
from typing import Any, Literal
from unicodedata import normalize

from .files import PathLike, existing, read_text

_DELIMITERS = "\t,;|"
_TITLE_ROWS = 100
_ENOUGH_COLUMNS = 100  # a stray format can stretch a sheet to thousands
_NO_VALUE = "\0"  # stands for a formula that was never calculated
_QUOTED_PART = re.compile(r'(?:^|\t)"[^"\t]+"[^"\t\n]')
_LETTER = re.compile(r"\w")
Cells = Sequence[str]
Row = tuple[str, Cells]  # its place, for messages; and its cells
NamedRow = tuple[str, dict[str, str]]  # with its cells by column


class Sheet:
    """The rows under one header. A row is checked only when it is `named`, so a large table opens quickly."""

    def __init__(self, table: list[Row], meanings: Mapping[str, str], required: Sequence[str]) -> None:
        (place, self._headings), *self.rows = table
        self.header, self._meanings = _names(self._headings, meanings), meanings
        if repeated := [name for name in self.header if name and self.header.count(name) > 1]:
            raise ValueError(f"{place}: two columns both mean '{repeated[0]}'. Rename one.")
        self._needed = [self.header.index(name) for name in required]

    def grouped_by(self, column: str) -> Iterator[tuple[str, Iterator[Row]]]:
        at = self.header.index(column)
        return groupby(self.rows, lambda row: "".join(row[1][at : at + 1]))

    def named(self, rows: Iterable[Row]) -> Iterator[NamedRow]:
        """Empty rows and comments that start with # are skipped. A cell of an unknown column is listed under ""."""
        header, meanings, width = self.header, self._meanings, max(self._needed) + 1
        for place, cells in rows:
            if _NO_VALUE in compress(cells, header):
                raise ValueError(f"{place}: a formula has no stored value. Save the file in a spreadsheet.")
            filled = (n < len(cells) and cells[n].strip() for n in self._needed)
            if not any(map(_LETTER.search, cells)) or (cells[0].startswith("# ") and not all(filled)):
                continue
            if meanings.get(_plain(cells[0]), "") == header[0] and _names(cells, meanings) == header:
                continue  # the header again, where two exports were joined
            if cells[:width] == self._headings[:width]:
                raise ValueError(f"{place}: another table starts here. Give it a file or a sheet of its own.")
            if len(cells) < width:
                raise ValueError(f"{place}: only {len(cells)} of {len(header)} cells. Is the file cut off?")
            if "".join(cells[len(header) :]).strip():
                raise ValueError(f"{place}: more cells than columns. Name each, or quote any comma.")
            named = zip_longest(header, map(_single_spaced, cells[: len(header)]), fillvalue="")
            yield place, {name: cell for name, cell in named if name or cell}


def read_rows(
    path: PathLike | Any,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    encoding: str | None = None,
) -> Iterator[NamedRow]:
    for sheet in read_sheets(path, columns, required, encoding):
        yield from sheet.named(sheet.rows)


def read_sheets(
    path: PathLike | Any,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    encoding: str | None = None,
    foreign: Sequence[str] = (),
) -> list[Sheet]:
    """The tables of a file or DataFrame. Titles above the header are skipped.

    `columns` maps a column to the other names it may go by. A sheet whose only further column has a `foreign`
    name is another kind of table.
    """
    meanings = {_plain(name): column for column, others in columns.items() for name in (column, *others)}

    def is_header(cells: Cells) -> bool:
        return set(required) <= set(_names(cells, meanings))

    def is_foreign(cells: Cells) -> bool:
        return set(_names(cells, meanings)) <= {"", *required} and any(_plain(c) in foreign for c in cells)

    if hasattr(path, "to_csv"):
        sheets = {"": _text_table("The table", re.sub(r"\r\n?", "\n", path.to_csv(index=False)), is_header)}
        path = "The table"
    elif zipfile.is_zipfile(existing(path)):
        sheets = _workbook(path)
    else:
        sheets = {"": _text_table(path, read_text(path, encoding), is_header)}
    tables = {name: list(dropwhile(lambda row: not is_header(row[1]), rows)) for name, rows in sheets.items()}
    headed = [name for name, table in tables.items() if table]
    if not headed:
        raise ValueError(f"{path} has no header. Line 1 should name the columns: {', '.join(required)}.")
    ours = [name for name in headed if not is_foreign(tables[name][0][1])] or headed
    if others := [name for name, rows in sheets.items() if rows and name not in ours]:
        print(f"Skipped the sheets of {path} that have other columns: {', '.join(others)}.")
    return [Sheet(tables[name], meanings, required) for name in ours]


def _single_spaced(cell: str) -> str:
    return re.sub(r"[^\S\n]+", " ", cell).strip() if "\n" in cell else " ".join(cell.split())


def _text_table(path: PathLike, text: str, is_header: Callable[[Cells], bool]) -> list[Row]:
    """The rows from the header on, if there is one."""
    lines = [f"{line}\n" for line in text.split("\n")]
    for (start, line), delimiter in product(enumerate(lines[:_TITLE_ROWS]), _DELIMITERS):
        if is_header(next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])):
            return list(_parsed(str(path), lines[start:], start, delimiter))
    return []


def _parsed(path: str, body: list[str], start: int, delimiter: str) -> Iterator[Row]:
    # A spreadsheet would have quoted the whole cell, so `"Go," he said` in a TSV file was typed, and is plain text.
    typed = delimiter == "\t" and any(_QUOTED_PART.search(line) for line in body[1:] if '"' in line)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if typed else csv.QUOTE_MINIMAL
    reader = csv.reader(body, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            place = f"{path}, line {start + reader.line_num}"
            if delimiter == "\t" and any("\n" in cell and "\t" in cell for cell in cells):
                raise ValueError(f"{place}: a quotation mark from an earlier line closes here. Remove both.")
            yield place, tuple(cells)  # the garbage collector skips a tuple of strings
    except csv.Error as error:
        place = f"{path}, line {start + reader.line_num}"
        raise ValueError(f"{place}: {error}. Is a quotation mark unclosed, or the file cut off?") from None


def _workbook(path: PathLike) -> dict[str, list[Row]]:
    """The rows of each sheet that is not hidden."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def text(stored: Any, typed: Any) -> str:
        if stored.value is None:
            return _NO_VALUE if (typed.data_type, stored.data_type) == ("f", "n") else ""
        return normalize("NFC", unescape(str(stored.value)))

    def rows(values: Any, formulas: Any) -> Iterator[Row]:
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs record too few rows
        both = (sheet.iter_rows(max_col=_ENOUGH_COLUMNS) for sheet in (values, formulas))
        for number, (stored, typed) in enumerate(zip(*both, strict=True), 1):
            if any(cells := list(map(text, stored, typed))):
                yield f"{path}, sheet {values.title}, row {number}", cells

    try:
        with existing(path).open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
            books = [openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False)]
            shown = (sheet for sheet in books[0].worksheets if sheet.sheet_state == "visible")
            return {sheet.title: list(rows(sheet, books[1][sheet.title])) for sheet in shown}
    except (KeyError, OSError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error):
        raise ValueError(
            f"{path} is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV."
        ) from None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _names(cells: Cells, meanings: Mapping[str, str]) -> list[str]:
    """The column that each header cell means, or "" for a column that is not ours."""
    named = max((number + 1 for number, cell in enumerate(cells) if cell.strip()), default=0)
    plain = list(map(_plain, cells[:named]))  # a spreadsheet pads to its longest row
    # A column's own name comes first: beside "sentence", "text" is something else.
    return ["" if meanings.get(name) in set(plain) - {name} else meanings.get(name, "") for name in plain]
