"""HTML, from the macros in web/panels.html. All text is escaped here."""

import base64
import json
import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

import jinja2

from ..charts import Savable
from ..style import FONT, MUTED, colour_of, font_subset, web_asset


class Html(str, Savable):
    """Markup that is safe to show. Any other string is text, and gets escaped."""

    formats = ("html",)

    def to_bytes(self, format: str) -> bytes:
        return page(self)

    def __html__(self) -> str:  # so that Jinja does not escape it again
        return self

    def _repr_html_(self) -> str:
        return f"<style>{web_asset('widgets.css')}</style><div class='wsd-view mathjax_ignore'>{self}</div>"


def page(body: Html, script: str = "") -> bytes:
    """A web page that needs nothing else, not even a Chinese font."""
    font = base64.b64encode(font_subset("".join(set(body)))).decode()
    return render("page", body._repr_html_(), script, FONT, font).encode(errors="replace")


def joined(parts: Iterable[Any]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


@cache
def _macros() -> Any:
    jinja = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # `page` looks for the characters
    jinja.filters.update(json=json.JSONEncoder(ensure_ascii=False).encode, score="{:.4f}".format)
    jinja.globals.update(colour_of=colour_of, MUTED=MUTED)
    return jinja.from_string(re.sub(r"\n\s*", "", web_asset("panels.html"))).module


def render(macro: str, *values: Any) -> Html:
    return Html(getattr(_macros(), macro)(*values))
