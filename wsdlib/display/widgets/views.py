"""The three small widgets that every panel is built from."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..charts import Chart
from ..graphs.network import script
from ..style import FONT_FILE, web_asset

OnClick = Callable[[str, Any], None]


class _View(anywidget.AnyWidget):  # type: ignore[misc]
    _css = web_asset("widgets.css")

    def __init__(self, on_click: OnClick | None = None, **traits: Any) -> None:
        super().__init__(**traits)
        self._on_click = on_click
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if message["type"] == "font":
            self.send({"type": "font"}, [FONT_FILE.read_bytes()])
        elif self._on_click:
            self._on_click(message["action"], message["value"])

    def __repr__(self) -> str:
        return ""


class NetworkView(_View):
    """A pyvis network that is updated in place."""

    _esm = script() + web_asset("font.js") + web_asset("network-view.js")
    picture = traitlets.Unicode().tag(sync=True)


class HtmlView(_View):
    """HTML whose parts can be clicked."""

    _esm = web_asset("font.js") + web_asset("html-view.js")
    html = traitlets.Unicode().tag(sync=True)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A column of widgets, with a still picture for readers who have no kernel."""

    def __init__(self, children: Sequence[Any], still: Callable[[], Chart]) -> None:
        super().__init__(list(children), layout={"max_width": "1200px", "overflow": "visible"})
        self._still = still
        self.add_class("wsd-panel")

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._still()._repr_mimebundle_()
        return super()._repr_mimebundle_(**options) | data, {
            "wsdlib": {**metadata.get("wsdlib", {}), "live": True}
        }

    def __repr__(self) -> str:
        return "<an interactive panel>"


def row(*children: Any) -> Any:
    return ipywidgets.HBox(
        children, layout={"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "0 18px"}
    )
