"""Running a model: on many graphs as a batch, or on one networkx graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from . import limits, models
from .arrays import Floats
from .models import Walk
from .relations import SENSE
from .stacks import Graph, Stack, stacked_by_size

if TYPE_CHECKING:
    import networkx as nx

N = TypeVar("N", bound=Hashable)
G = TypeVar("G", bound=Graph)


class Batch(Generic[G]):
    """Graphs stacked by size, ready to be scored under any settings."""

    def __init__(self, graphs: Sequence[G]) -> None:
        self.graphs, self.stacks = graphs, list(stacked_by_size(graphs))

    def scores(self, walk: Walk) -> list[Floats]:
        scores: list[Floats] = [np.zeros(0)] * len(self.graphs)
        for members, stack in self.stacks:
            padded = models.score(stack, walk)
            for row, (number, n) in enumerate(zip(members, stack.sizes, strict=True)):
                scores[number] = padded[row, :n]
        return scores


def rank(
    graph: "nx.Graph[N]",
    model: str = "model2",
    lam: float = 2.0,
    damping: float = 0.85,
    seeds: Iterable[N] | Mapping[N, float] | None = None,
) -> dict[N, float]:
    """Score a networkx graph's nodes. The scores sum to 1, and the graph is left as it was.

    Nodes carry a "position" (for model1, model2 and sum) and edges a "weight" (1 by default).
    `seeds` are where "personalized" restarts: nodes, or {node: weight}. By default, all nodes but senses.

    >>> import networkx as nx
    >>> {node: round(score, 3) for node, score in rank(nx.path_graph("abc"), "pagerank").items()}
    {'a': 0.257, 'b': 0.486, 'c': 0.257}
    """
    walk = Walk(model, lam, None, damping)
    scores = Batch([from_networkx(graph, model, seeds)]).scores(walk)[0]
    return dict(zip(graph, scores.tolist(), strict=True))


def rank_steps(
    graph: "nx.Graph[N]",
    model: str = "model2",
    lam: float = 2.0,
    damping: float = 0.85,
    steps: int = 30,
    seeds: Iterable[N] | Mapping[N, float] | None = None,
) -> list[dict[N, float]]:
    """The iteration that `rank` takes to its limit: equal scores at first, then the scores after each step."""
    walk = Walk(model, lam, None, damping)
    history = models.steps(Stack([from_networkx(graph, model, seeds)]), walk, steps)
    return [dict(zip(graph, row, strict=True)) for row in history[:, 0].tolist()]


def from_networkx(
    graph: "nx.Graph[N]", model: str, seeds: Iterable[N] | Mapping[N, float] | None = None
) -> Graph:
    if not hasattr(graph, "adjacency"):
        raise ValueError(f"Expected a networkx graph, not {type(graph).__name__}.")
    limits.check(
        len(graph), limits.GRAPH_NODES, "nodes in one graph", "For large graphs use networkx.pagerank."
    )
    index = {node: number for number, node in enumerate(graph)}
    weights, parallel = np.zeros((len(index), len(index))), graph.is_multigraph()
    for row, (source, links) in zip(weights, graph.adjacency(), strict=True):
        for end, link in links.items():
            row[index[end]] = (
                sum(_weight(e, source, end) for e in link.values())
                if parallel
                else _weight(link, source, end)
            )
    if weights.max(initial=0) > 1e100:
        weights /= weights.max()  # no model minds the scale, and now no sum can overflow

    positions = [0.0] * len(index)
    if model in models.USES_DISTANCE:
        positions = [_position(node, data) for node, data in graph.nodes(data=True)]
    restarts = _restarts(graph, model, seeds)
    return Graph(
        weights, graph.is_directed(), np.array(positions, dtype=float), np.zeros(len(index), int), restarts
    )


def _is_amount(value: Any) -> bool:
    return (type(value) in (float, int) or isinstance(value, Real)) and bool(0 <= value < np.inf)


def _weight(link: Mapping[str, Any], source: Hashable, end: Hashable) -> Any:
    weight = link.get("weight", 1)
    if not _is_amount(weight):
        raise ValueError(
            f"The edge {source!r}–{end!r} has weight {weight!r}. A weight is a finite number, 0 or more."
        )
    return weight


def _position(node: Hashable, data: Mapping[str, Any]) -> float:
    position = data.get("position")
    if not isinstance(position, Real) or not np.isfinite(float(position)):
        raise ValueError(
            f'Node {node!r} has position {position!r}. Give each node a number as its "position".'
        )
    return float(position)


def _restarts(graph: "nx.Graph[N]", model: str, seeds: Iterable[N] | Mapping[N, float] | None) -> Floats:
    if seeds is None:
        words: Floats = np.array([data.get("kind") != SENSE for data in graph.nodes.values()], dtype=float)
        return words if words.any() else words + 1
    if isinstance(seeds, str) or not isinstance(seeds, Iterable) or graph.has_node(seeds):  # type: ignore[arg-type]
        seeds = [seeds]  # type: ignore[list-item]
    weights = dict(seeds.items()) if hasattr(seeds, "items") else dict.fromkeys(seeds, 1.0)
    for seed, weight in weights.items():
        if seed not in graph:
            raise ValueError(f"The seed {seed!r} is not a node of the graph.")
        if not _is_amount(weight):
            raise ValueError(
                f"The seed {seed!r} has weight {weight!r}. A weight is a finite number, 0 or more."
            )
    if not any(weights.values()) or model != "personalized":
        raise ValueError('seeds are for model="personalized", and at least one needs a weight above 0.')
    return np.array([weights.get(node, 0) for node in graph], dtype=float) / float(max(weights.values()))
