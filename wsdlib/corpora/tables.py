"""Reading tables as spreadsheets save them: CSV, TSV and .xlsx."""

import csv
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal
from unicodedata import normalize

from ..languages.splitting import is_closed
from ..languages.tokens import has_han
from .files import PathLike, existing, read_lines

_DELIMITERS = "\t,;|"
_TITLE_ROWS = 100
_ENOUGH_COLUMNS = 100  # a stray format can stretch a sheet to thousands
Row = tuple[str, list[str]]  # its place, for messages; and its cells


def read_rows(
    path: PathLike,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    encoding: str | None = None,
    prose: Sequence[str] = (),
    foreign: Sequence[str] = (),
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header, as (its place, for messages; its cells by column).

    `columns` maps a column to the other names it may go by, and `prose` names those that may hold commas.
    Titles above the header, empty rows and comments that start with # are passed over. A cell of any
    other column is listed under "". A sheet whose only further column has a `foreign` name is another kind of table.
    """
    meanings = {_plain(name): column for column, others in columns.items() for name in (column, *others)}
    if zipfile.is_zipfile(existing(path)):
        tables = _sheets(path, meanings, required)
    else:
        tables = _text_table(path, list(read_lines(path, encoding)), meanings, required, prose)
    if not tables:
        raise ValueError(f"{path} has no header. Line 1 should name the columns: {', '.join(required)}.")

    def is_foreign(cells: list[str]) -> bool:
        return set(_names(cells, meanings)) <= {"", *required} and any(_plain(c) in foreign for c in cells)

    for table in [table for table in tables if not is_foreign(table[0][1])] or tables:
        yield from _named(table, meanings, required, prose)


def _named(
    table: list[Row], meanings: Mapping[str, str], required: Sequence[str], prose: Sequence[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    header = _names(table[0][1], meanings)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise ValueError(f"{table[0][0]}: two columns both mean '{repeated[0]}'. Rename one.")
    needed = max(header.index(name) for name in required) + 1
    # A heading that was merged over several columns stands in the first alone.
    merged = [
        n + 1
        for n, name in enumerate(header[:-1])
        if name in prose and name not in required and not table[0][1][n + 1].strip()
    ]
    for place, cells in table[1:]:
        filled = {name for name, cell in zip(header, cells, strict=False) if cell.strip()}
        is_empty = re.fullmatch(r"[\s:-]*", "".join(cells))  # or the rule under a Markdown table's header
        if is_empty or (cells[0].startswith("# ") and not filled >= set(required)):
            continue
        # Two exports, joined. The first cell settles nearly every row, which spares start-up the rest.
        if meanings.get(_plain(cells[0]), "") == header[0] and _names(cells, meanings) == header:
            continue
        if cells[:needed] == table[0][1][:needed]:
            raise ValueError(f"{place}: another table starts here. Give it a file or a sheet of its own.")
        if len(cells) < needed:
            raise ValueError(f"{place}: only {len(cells)} of {len(header)} cells. Is the file cut off?")
        if any(cell.strip() for n, cell in enumerate(cells) if n >= len(header) or n in merged):
            raise ValueError(
                f"{place}: more cells than columns. Name each column, and quote a cell that holds a comma."
            )
        cells += [""] * (len(header) - len(cells))
        named = zip(header, (re.sub(r"[^\S\n]+", " ", cell).strip() for cell in cells), strict=False)
        yield place, {name: cell for name, cell in named if name or cell}


def _text_table(
    path: PathLike,
    lines: list[str],
    meanings: Mapping[str, str],
    required: Sequence[str],
    prose: Sequence[str],
) -> list[list[Row]]:
    """The rows from the header on, if there is one."""
    for start, line in enumerate(lines[:_TITLE_ROWS]):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            if set(required) <= set(header := _names(cells, meanings)):
                rows = list(_parsed(path, lines, start, delimiter))
                if delimiter == ",":
                    for column in set(prose).intersection(header[:-1]):
                        _check_commas(rows, header.index(column), len(cells), column in required)
                return [[row for row, _ in rows]]
    return []


def _parsed(path: PathLike, lines: list[str], start: int, delimiter: str) -> Iterator[tuple[Row, str]]:
    """Each row, with its last line as typed."""
    body = lines[start:]
    # A spreadsheet would have quoted the whole cell, so `"Go," he said` in a TSV file was typed, and is plain text.
    typed = delimiter == "\t" and any(re.search(r'(?:^|\t)"[^"\t]+"[^"\t\n]', line) for line in body[1:])
    quoting: Literal[0, 3] = csv.QUOTE_NONE if typed else csv.QUOTE_MINIMAL
    reader = csv.reader(body, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            place = f"{path}, line {start + reader.line_num}"
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                raise ValueError(
                    f"{place}: a quotation mark from an earlier line closes here. Remove the two."
                )
            yield (place, cells), body[reader.line_num - 1]
    except csv.Error as error:
        place = f"{path}, line {start + reader.line_num}"
        raise ValueError(f"{place}: {error}. Is a quotation mark unclosed, or the file cut off?") from None


def _check_commas(rows: list[tuple[Row, str]], at: int, width: int, is_sentence: bool) -> None:
    """Refuse a cell that an unquoted comma has spilled into the next column.

    The comma shows by its space, by making its row too long, or by moving a sentence's stop into a cell
    that other rows lack.
    """
    body = [(place, cells, line) for (place, cells), line in rows[1:] if "".join(cells[at : at + 1]).strip()]
    shortest = min((len(cells) for _, cells, _ in body), default=0)
    for place, cells, line in body:
        own, after = cells[at], "".join(cells[at + 1 : at + 2])
        if not after.strip() or f"{own}," not in line or is_closed(own) or line.startswith("# "):
            continue
        is_spaced = f"{own}, " in line and line.count(", ") < line.count(",") and ", " not in rows[0][1]
        is_extra = len(cells) > shortest or len(body) == 1
        runs_on = is_sentence and is_extra and is_closed(after) and has_han(own) == has_han(after)
        if is_spaced or runs_on or len(cells) > max(width, shortest):
            raise ValueError(
                f'{place}: is {after[:30]!r} a part of the cell before it? Put "quotation marks" around '
                "that whole cell, whichever it is."
            )


def _sheets(path: PathLike, meanings: Mapping[str, str], required: Sequence[str]) -> list[list[Row]]:
    """The rows from the header on, of each sheet that has one."""
    tables = []
    for rows in _workbook(path):
        headers = (
            n for n, row in enumerate(rows[:_TITLE_ROWS]) if set(required) <= set(_names(row[1], meanings))
        )
        tables += [rows[start:] for start in headers][:1]
    return tables


def _workbook(path: PathLike) -> list[list[Row]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    def rows(title: str, values: Iterable[Iterable[object]]) -> list[Row]:
        return [
            (
                f"{path}, sheet {title}, row {number}",
                ["" if cell is None else normalize("NFC", unescape(str(cell))) for cell in cells],
            )
            for number, cells in enumerate(values, 1)
            if any(cell is not None for cell in cells)
        ]

    try:
        with existing(path).open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record too few rows
            return [
                rows(s.title, s.iter_rows(max_col=_ENOUGH_COLUMNS, values_only=True)) for s in book.worksheets
            ]
    except (KeyError, OSError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error):
        raise ValueError(
            f"{path} is damaged, or is no .xlsx workbook. Save it again as .xlsx or CSV."
        ) from None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _names(cells: list[str], meanings: Mapping[str, str]) -> list[str]:
    """The column that each header cell means, or "" for a column that is not ours."""
    named = max((number + 1 for number, cell in enumerate(cells) if cell.strip()), default=0)
    return [meanings.get(_plain(cell), "") for cell in cells[:named]]  # a spreadsheet pads to its longest row
