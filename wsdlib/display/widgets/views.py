"""The few widgets that every panel is built from."""

import tempfile
import uuid
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ...corpora.files import PathLike
from ..charts import Chart
from ..style import FONT_FILE, web_asset
from .markup import render


def network_script() -> str:
    """pyvis's own copy of vis-network, kept out of the page's globals, and our code that drives it."""
    library = (files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
    library = library.partition("//# sourceMappingURL")[0]
    return f"const vis = {{}};\n(function (exports, module) {{\n{library}\n}})(vis, {{}});\n{web_asset('network.js')}"


class HtmlView(anywidget.AnyWidget):  # type: ignore[misc]
    """HTML whose parts can be clicked. One message changes all of it, so its parts never disagree."""

    _esm, _css = web_asset("view.js"), web_asset("widgets.css")
    html, own_id = traitlets.Unicode().tag(sync=True), traitlets.Unicode().tag(sync=True)

    def __init__(self, on_click: Callable[[str, Any], None] | None = None, **traits: Any) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, **traits)
        self._on_click = on_click
        self.on_msg(lambda _widget, message, _buffers: self.click(message["action"], message.get("value")))

    def click(self, action: str, value: Any = None) -> None:
        if action == "font":
            self.send({"type": "font"}, [FONT_FILE.read_bytes()])
        elif action == "resend":
            self.send_state(["html", "_dom_classes"])
        elif self._on_click:
            self._on_click(action, value)

    def __repr__(self) -> str:
        return ""


class GraphView(HtmlView):
    """HTML that may hold drawings."""

    _esm = network_script() + web_asset("view.js")


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A column of widgets that can be saved, with a still picture for readers who have no kernel."""

    def __init__(self, children: Sequence[Any], subject: Callable[[], Any], formats: Sequence[str]) -> None:
        self._subject, self.presses = subject, 0  # of the mouse or a key; one drag is one press
        self.saver = HtmlView(self._heard, html=render("saver", formats), _dom_classes=["wsd-saver"])
        super().__init__([*children, self.saver], layout={"max_width": "1200px", "overflow": "visible"})
        self.add_class("wsd-panel")

    def save(self, path: PathLike) -> Path:
        """Write what is on show as a .png, .svg or .pdf figure or, if it is a graph, as an .html page."""
        return self._subject().save(path)

    def _heard(self, action: str, format: str) -> None:
        if action == "press":
            self.presses += 1
            self.saver.send({"type": "alive"})
        else:  # the browser stores the file, so nothing is overwritten, and it works on a hub too
            with tempfile.TemporaryDirectory() as folder:
                path = self.save(Path(folder, f"wsdlib.{format}"))
                self.saver.send({"type": "file", "name": path.name}, [path.read_bytes()])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        subject = self._subject()
        still = subject if isinstance(subject, Chart) else subject.figure()
        data = super()._repr_mimebundle_(**options) | still._repr_mimebundle_()[0]
        return data, {"wsdlib": {**(still.layout or {}), "live": True}}

    def __repr__(self) -> str:
        return "<an interactive panel>"


def row(*children: Any) -> Any:
    return ipywidgets.HBox(children).add_class("wsd-row")
