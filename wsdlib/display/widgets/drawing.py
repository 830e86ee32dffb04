"""A picture as a pyvis network, a widget, a web page or a figure; and `draw`, `draw_paths` and `live`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import networkx as nx
from pyvis.network import Network

from ...disambiguation import Result
from ...languages.english import network
from ...records import Sense
from ...results import Choice
from ..charts import Chart, Savable, as_frame
from ..graphs.notation import picture_of
from ..graphs.paths import picture_of_paths
from ..graphs.plots import picture_of_bars, picture_of_lines
from ..graphs.shapes import Picture
from ..graphs.still import to_figure
from ..graphs.subject import Diagram, closest_call, of_networkx, of_result
from .controls import setting, stated
from .markup import Html, joined, page, render
from .panels import answer_panel
from .views import GraphView, Panel, network_script, row

_NARROWEST, _MOST_PATHS = 280, 12


@dataclass(frozen=True, repr=False, eq=False)
class Drawing(Savable):
    """In a cell this is the pyvis network; where no kernel runs, it is the matplotlib twin."""

    subject: Diagram | Picture
    result: Result | None = None
    focus: int | None = None
    width: float = 800  # at which a figure wraps
    wanted: tuple[str, ...] = ()  # the answers of senses that are drawn however low they rank
    formats = ("png", "svg", "pdf", "html")

    def focused(self, position: int | None) -> "Drawing":
        """With the word at this position in focus, if it is ambiguous."""
        is_ambiguous = self.result and position in self.result.graph.senses_at
        return replace(self, focus=position) if is_ambiguous else self

    @cached_property
    def picture(self) -> Picture:
        if isinstance(self.subject, Picture):
            return self.subject
        return picture_of(self.subject, self.width, self.focus, self.wanted)

    @property
    def network(self) -> Any:
        """The pyvis Network. Nodes are keyed by number; `from_nx` would merge repeated words and lose weights."""
        lines = self.picture.lines
        network = Network(directed=any(line.arrow for line in lines), cdn_resources="in_line")
        for shape in self.picture.shapes:
            label, look = "\n".join(text for text, _, _ in shape.texts), shape._asdict()
            place = {"x": shape.x, "y": shape.y, "title": look.pop("tooltip")}
            network.add_node(shape.id, label, shape.outline, **place, look=look)
        for line in lines:
            look = {"width": line.width, "color": {"color": line.colour, "opacity": line.opacity}}
            ours = {"bends": [{"x": round(x), "y": round(y)} for x, y in line.bends], "link": line.link}
            network.add_edge(line.start, line.end, dashes=line.dashed, title=line.tooltip, **look, **ours)
        return network

    @property
    def html(self) -> Html:
        """The answer, and the element that web/network.js draws. On a page, a sentence scrolls and never wraps."""
        unwrapped = replace(self, width=math.inf)
        network, about = unwrapped.network, unwrapped.picture._replace(shapes=[], lines=[])._asdict()
        answer = answer_panel(self.result, self.focus) if self.result else ""
        return joined([answer, render("graph", {**about, "nodes": network.nodes, "edges": network.edges})])

    def figure(self) -> Chart:
        return to_figure(self.picture)

    def to_bytes(self, format: str) -> bytes:
        return page(self.html, network_script()) if format == "html" else self.figure().to_bytes(format)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return live(lambda: self)._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<{self.picture.summary}>"


def draw(
    subject: "Result | nx.Graph[Any]",
    *,
    focus: int | None = None,
    step: int | None = None,
    width: float = 800,
    **settings: Any,
) -> Drawing:
    """Draw a result of `disambiguate`, or a networkx graph, under another model, lam or damping if you like.

    Boxes are context words, hexagons ambiguous words and ellipses senses. A node's size shows its score and
    a line's width what flows along it. `focus` is the position of the word whose senses are shown, `step`
    stops the iteration early, and a saved figure wraps at `width` pixels. A networkx node may carry a
    "position", a "kind", a "label" and a "gloss".
    """
    if not isinstance(width, Real) or not _NARROWEST <= float(width) <= 10_000:
        raise ValueError(f"width is a number of pixels from {_NARROWEST} to 10,000, not {width!r}.")
    if not isinstance(subject, Result):
        if settings.keys() - {"model", "lam", "damping"} or (focus, step) != (None, None):
            raise ValueError("The only settings for a networkx graph are model, lam, damping and width.")
        return Drawing(of_networkx(subject, **settings), width=float(width))

    result, positions = subject.but(**settings) if settings else subject, list(subject.graph.senses_at)
    if focus is not None and focus not in positions:
        raise ValueError(f"focus is the position of an ambiguous word, one of {positions}, not {focus!r}.")
    if step is not None and (not isinstance(step, Integral) or not 0 <= step <= 10_000):
        raise ValueError(f"step is a whole number from 0 to 10,000, not {step!r}.")
    if step is not None and positions:
        result = replace(result, scores=result.steps(step)[-1])
    focus = closest_call(subject) if focus is None else int(focus)
    return Drawing(of_result(result), result, focus, float(width))


def draw_paths(word: str, sense: Choice | Sense | str, steps: int = network.STEPS, count: int = 4) -> Drawing:
    """Draw the paths over WordNet that carry most of the walk from a word to a choice's winner, a sense or a key."""
    if not isinstance(count, Integral) or not 1 <= count <= _MOST_PATHS:
        raise ValueError(f"count is a number of paths from 1 to {_MOST_PATHS}, not {count!r}.")
    end = sense.best if isinstance(sense, Choice) else sense
    if end is None or (isinstance(end, str) and "%" not in end):
        raise ValueError(f"Give a decided choice (not its label), a sense or a key, not {sense!r:.60}.")
    if not (paths := network.paths(word, end, steps, count)):
        name = end.label if isinstance(end, Sense) else end
        raise ValueError(f"No path of at most {steps} steps leads from {word} to {name!r}. Allow more steps.")
    return Drawing(picture_of_paths(word, paths))


def live(
    function: Callable[..., Any],
    title: str = "",
    lines: bool = False,
    limits: tuple[float, float] | None = None,
    **controls: Any,
) -> Panel:
    """Call `function` with the controls' values whenever one changes, and show what it returns.

    That may be a `draw`ing, or a Series or DataFrame, shown as bars or (with `lines`) as lines between `limits`.
    """

    def drawn() -> Drawing:
        value = function(**{name: setting(control) for name, control in controls.items()})
        if isinstance(value, Drawing):
            return value
        settings = ", ".join(map(stated, controls.values()))
        table, heading = as_frame(value), f"{title} ({settings})" if title else settings
        return Drawing(picture_of_lines(table, heading, limits) if lines else picture_of_bars(table, heading))

    shown = drawn()

    def show(action: str, position: Any = None) -> None:
        nonlocal shown
        try:
            shown = shown.focused(position) if action == "focus" else drawn().focused(shown.focus)
            heading = render("bold", "" if isinstance(shown.subject, Picture) else title)
            view.html = joined([heading, shown.html])
        except ValueError as error:
            view.html = joined([render("message", error), shown.html])

    view = GraphView(show)
    for control in controls.values():
        control.observe(lambda _: show("changed"), "value")
    show("focus")
    return Panel([row(*controls.values()), view], lambda: shown, Drawing.formats)
