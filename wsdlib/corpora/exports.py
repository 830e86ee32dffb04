"""Writing a table as CSV, Markdown or LaTeX. Text stays text: no cell runs as a formula or as markup."""

import re
import tomllib
from pathlib import Path

from ..lazy import pd
from .files import PathLike, as_path, writable, write_text

_MARKDOWN_SIGN = re.compile(r"[\\`*<>|\[\]&$~]|(?<![^\W_])_|_(?![^\W_])")  # an _ within a word is no markup
_LATEX = str.maketrans(tomllib.loads(Path(__file__).with_name("latex.toml").read_text(encoding="utf-8")))


def check_export(path: PathLike) -> str:
    """The ending of a file that `save_table` could write."""
    if (ending := as_path(path).suffix.lower()) not in (".csv", ".md", ".tex"):
        raise ValueError(f"Cannot tell the format of {path}. End its name with .csv, .md or .tex.")
    writable(path)
    return ending


def save_table(table: "pd.DataFrame", path: PathLike, caption: str | None = None) -> Path:
    """Write a table as .csv, .md or .tex. The last two take a caption."""
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise ValueError(f"save_table needs a DataFrame or a Series, not a {type(table).__name__}.")
    is_numbered = table.ndim == 2 and table.index.equals(pd.RangeIndex(len(table))) and not table.index.name
    flat = pd.DataFrame(table) if is_numbered else pd.DataFrame(table).reset_index(allow_duplicates=True)
    names = [name if isinstance(name, tuple) else (name,) for name in flat.columns]
    flat = flat.set_axis([" ".join(map(str, name)).strip() for name in names], axis="columns")
    if (ending := check_export(path)) != ".csv":
        return write_text(path, (_markdown if ending == ".md" else _latex)(flat, caption))
    if caption:
        raise ValueError("A CSV file has no place for a caption. Leave it out, or save as .md or .tex.")
    text = flat.map(_inert).rename(columns=_inert).to_csv(index=False, float_format="%.12g")
    return write_text(path, text, "utf-8-sig")  # without a BOM, Excel garbles Chinese


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell


def _shown(cell: object) -> str:
    return f"{cell:.3f}" if isinstance(cell, float) else " ".join(str(cell).split())


def _rows(table: "pd.DataFrame") -> list[list[str]]:
    cells = table.astype(object).where(table.notna(), "")
    return [list(map(_shown, row)) for row in (list(table.columns), *cells.to_numpy().tolist())]


def _markdown(table: "pd.DataFrame", caption: str | None) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)

    header, *body = _rows(table)
    lines = ["| " + " | ".join(map(escaped, row)) + " |\n" for row in (header, ["---"] * len(header), *body)]
    return (f"Table: {escaped(_shown(caption))}\n\n" if caption else "") + "".join(lines)


def _latex(table: "pd.DataFrame", caption: str | None) -> str:
    def escaped(text: str) -> str:
        return re.sub("-(?=-)", "-{}", text.translate(_LATEX))

    header, *body = (" & ".join(map(escaped, row)) + r" \\" for row in _rows(table))
    columns = "".join("r" if dtype.kind in "iuf" else "l" for dtype in table.dtypes)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *body]
    lines += [r"\bottomrule", r"\end{tabular}"]
    if caption:
        lines = [r"\begin{table}", rf"\caption{{{escaped(_shown(caption))}}}", *lines, r"\end{table}"]
    return "\n".join(lines) + "\n"
