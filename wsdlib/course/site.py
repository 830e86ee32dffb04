"""The saved lessons as a static site that needs no network and no JavaScript."""

import re
from html import escape
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..corpora.files import replacing, write_text
from ..display.style import font_subset, web_asset
from .notebooks import lesson_paths, read


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


def _code(source: str, *_: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": _code}).enable("table").use(dollarmath_plugin, renderer=_mathml)
)


def _output(output: Any) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "image/png" in data:
        description, picture = escape(data.get("text/plain", "")), data["image/png"].strip()
        return f'<img alt="{description}" src="data:image/png;base64,{picture}">'
    shown = data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>"
    return f'<div class="output">{shown}</div>'


def _cell(cell: Any) -> str:
    if cell.cell_type == "markdown":
        return re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", _MARKDOWN.render(cell.source))
    return f"<pre><code>{_code(cell.source)}</code></pre>" + "".join(map(_output, cell.get("outputs", ())))


def _page(title: str, body: str) -> str:
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><link rel="icon" href="data:,"><link rel="stylesheet" href="style.css"></head>
<body><nav><a href="index.html">wsdlib: all lessons</a> · Widgets are stills here; run the notebook to move them.</nav>
<main>{body}</main></body></html>
"""


def build_site(folder: Path) -> Path:
    """Write the site, and return its first page."""
    pages, links = {}, []
    for path in lesson_paths():
        cells = read(path).cells
        title = cells[0].source.partition("\n")[0].lstrip("# ")
        pages[f"{path.stem}.html"] = _page(title, "\n".join(map(_cell, cells)))
        links.append(f'<p><a href="{path.stem}.html">{escape(title)}</a></p>')
    pages["index.html"] = _page("wsdlib", f"<h1>Word sense disambiguation on a graph</h1>{''.join(links)}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        write_text(folder / name, page)
    with replacing(folder / "font.woff") as file:
        file.write(font_subset("".join(set("".join(pages.values())))))
    write_text(folder / "style.css", web_asset("site.css") + HtmlFormatter().get_style_defs("code"))  # type: ignore[no-untyped-call]
    return folder / "index.html"
