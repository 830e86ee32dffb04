"""Notices of where a cell's figures come from."""

from html import escape
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

SUBSTITUTE, RECORDED = "Substitute data.", "Recorded result."
_STYLE = "padding:8px 12px;border-left:4px solid #e69f00;background:#e69f0026"
_last_shown_in: dict[str, int] = {}


def banner(kind: str, text: str) -> None:
    """Show a notice each time that a cell runs, but once, however often the cell asks."""
    shell: Any = get_ipython()
    if shell is None:
        print(kind, text)
    elif _last_shown_in.get(text) != shell.execution_count:
        _last_shown_in[text] = shell.execution_count
        html = f'<div style="{_STYLE}"><b>{kind}</b> <span>{escape(text)}</span></div>'
        display({"text/html": html, "text/plain": f"{kind} {text}"}, raw=True)  # type: ignore[no-untyped-call]
