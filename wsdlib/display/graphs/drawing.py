"""`draw`: one graph, as a widget, a web page or a figure."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...corpora.files import PathLike, replacing
from ...results import Result
from ..charts import Chart
from ..widgets.views import NetworkView, Panel
from . import network
from .shapes import Picture, picture_of
from .still import to_figure
from .subject import of_networkx, of_result

if TYPE_CHECKING:
    import networkx as nx


class Drawing:
    """In a cell this is the pyvis network; where no kernel runs, it is the matplotlib twin."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture

    @property
    def network(self) -> Any:
        """The pyvis Network."""
        return network.to_pyvis(self.picture)

    def figure(self) -> Chart:
        return to_figure(self.picture)

    def save(self, path: PathLike) -> Path:
        """Write a self-contained .html page, or a .png, .svg or .pdf figure."""
        format = Path(path).suffix.lower().lstrip(".")
        if format not in ("html", "htm", "png", "svg", "pdf"):
            raise ValueError(
                f"Cannot tell the format of {path}. End its name with .html, .png, .svg or .pdf."
            )
        with replacing(path) as file:
            is_page = format.startswith("htm")
            file.write(
                network.page(self.picture).encode() if is_page else self.figure().to_bytes(format, dpi=200)
            )
        return Path(path)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = NetworkView(picture=network.payload(self.picture))
        return Panel([view], self.figure)._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<{self.picture.summary}>"


def draw(subject: "Result | nx.Graph[Any]", **settings: Any) -> Drawing:
    """Draw a result of `disambiguate`, or a networkx graph, under another model, lam or damping if you like.

    Boxes are context words, hexagons ambiguous words and ellipses senses. A node's size shows its score and
    a line's width what flows along it. A networkx node may carry a "position", a "kind" and a "label".
    """
    if isinstance(subject, Result):
        return Drawing(picture_of(of_result(subject.but(**settings) if settings else subject)))
    if unknown := settings.keys() - {"model", "lam", "damping"}:
        raise ValueError(f"A networkx graph is drawn with model, lam and damping, not {min(unknown)}.")
    return Drawing(picture_of(of_networkx(subject, **settings)))
