"""Tables as spreadsheets save them: CSV and TSV in, and CSV, Markdown and LaTeX out."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from .files import PathLike, read_lines, write_text

if TYPE_CHECKING:
    import pandas as pd

_DELIMITERS = "\t,;|"


def read_rows(
    path: PathLike, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header, as (its place, for messages; its cells by column).

    `columns` maps a column to the other names it may go by. Titles above the header, empty rows and
    comments that start with # are passed over. A cell of any other column is listed under "".
    """
    lines = list(read_lines(path))
    meanings = {_plain(name): column for column, others in columns.items() for name in (column, *others)}
    start, delimiter, header = _find_header(lines, meanings, required, path)
    if repeated := [name for name in columns if header.count(name) > 1]:
        raise ValueError(f"{path}, line {start + 1}: two columns both mean '{repeated[0]}'. Rename one.")
    body = lines[start + 1 :]
    # A spreadsheet would have quoted the whole cell, so `"Go," he said` in a TSV file was typed, and is plain text.
    typed = delimiter == "\t" and any(re.search(r'(?:^|\t)"[^"\t]+"[^"\t\n]', line) for line in body)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if typed else csv.QUOTE_MINIMAL
    reader = csv.reader(body, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    needed = max(header.index(name) for name in required) + 1
    try:
        for cells in reader:
            place = f"{path}, line {start + 1 + reader.line_num}"
            filled = {name for name, cell in zip(header, cells, strict=False) if cell.strip()}
            if not "".join(cells).strip() or (cells[0].startswith("# ") and not filled >= set(required)):
                continue
            if _names(cells, meanings) == header:  # two exports, joined
                continue
            if len(cells) < needed:
                raise ValueError(f"{place}: only {len(cells)} of {len(header)} cells. Is the file cut off?")
            if any(cell.strip() for cell in cells[len(header) :]):
                raise ValueError(
                    f"{place}: more cells than columns. Name each column, and quote a cell that holds {delimiter!r}."
                )
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                raise ValueError(
                    f"{place}: a quotation mark from an earlier line closes here. Remove the two."
                )
            cells += [""] * (len(header) - len(cells))
            named = zip(header, (re.sub(r"[^\S\n]+", " ", cell).strip() for cell in cells), strict=False)
            yield place, {name: cell for name, cell in named if name or cell}
    except csv.Error as error:
        place = f"{path}, line {start + 1 + reader.line_num}"
        raise ValueError(f"{place}: {error}. Is a quotation mark unclosed, or the file cut off?") from None


def _find_header(
    lines: list[str], meanings: Mapping[str, str], required: Sequence[str], path: PathLike
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:100]):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            header = _names(cells, meanings)
            if set(required) <= set(header):
                return number, delimiter, header
    raise ValueError(f"{path} has no header. Line 1 should name the columns: {', '.join(required)}.")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _names(cells: list[str], meanings: Mapping[str, str]) -> list[str]:
    """The column that each header cell means, or "" for a column that is not ours."""
    named = max((number + 1 for number, cell in enumerate(cells) if cell.strip()), default=0)
    return [meanings.get(_plain(cell), "") for cell in cells[:named]]  # a spreadsheet pads to its longest row


def save_table(table: "pd.DataFrame", path: PathLike) -> Path:
    """Write a table as .csv, .md or .tex. Text stays text: no cell runs as a formula or as markup."""
    import pandas as pd

    if not isinstance(table, pd.DataFrame | pd.Series):
        raise ValueError(f"save_table needs a DataFrame or a Series, not a {type(table).__name__}.")
    is_numbered = table.ndim == 2 and table.index.equals(pd.RangeIndex(len(table))) and not table.index.name
    flat = pd.DataFrame(table) if is_numbered else pd.DataFrame(table).reset_index(allow_duplicates=True)
    names = [
        " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in flat.columns
    ]
    flat = flat.set_axis(names, axis="columns")
    match Path(path).suffix.lower():
        case ".csv":
            text = flat.map(_inert).rename(columns=_inert).to_csv(index=False, float_format="%.12g")
            return write_text(path, text, "utf-8-sig")  # without a BOM, Excel garbles Chinese
        case ".md":
            return write_text(path, _markdown(flat))
        case ".tex":
            style = flat.style.hide(axis="index").format(precision=3, na_rep="", escape="latex")
            return write_text(path, style.format_index(escape="latex", axis=1).to_latex(hrules=True))
    raise ValueError(f"Cannot tell the format of {path}. End its name with .csv, .md or .tex.")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell


def _markdown(table: "pd.DataFrame") -> str:
    def shown(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.3f}"
        return re.sub(r"([\\`*<>|\[\]&])", r"\\\1", " ".join(str(cell).split()))

    cells = table.astype(object).where(table.notna(), "")
    rows: list[Iterable[object]] = [table.columns, ["---"] * table.shape[1], *cells.itertuples(index=False)]
    return "".join("| " + " | ".join(map(shown, row)) + " |\n" for row in rows)
