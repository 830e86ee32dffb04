"""`rank`: any model on a networkx graph, held as a dense matrix if it is small and as its links if not."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from . import limits, models
from .arrays import Floats, Ints, shares
from .graph import SENSE, Graph
from .scoring import EQUATIONS, USES_DISTANCE, Stack, Walk
from .walk import Operator, settle

if TYPE_CHECKING:
    import networkx as nx

N = TypeVar("N", bound=Hashable)
Seeds = Iterable[N] | Mapping[N, float] | None
_SPARSE_FROM = 200  # nodes; below this, a dense matrix is quicker
_HALVINGS = 60  # after this many, Eq. 8's rate is lost in rounding


class Links(NamedTuple):
    """A graph as lists: three with an entry for each link, and two with one for each node."""

    sources: Ints
    ends: Ints
    weights: Floats
    positions: Floats
    seeds: Floats

    def dense(self) -> Graph:
        n = len(self.seeds)
        limits.check(n, limits.DENSE_NODES, "nodes in a dense matrix", "Use rank, with any model but model1.")
        weights = np.bincount(self.sources * n + self.ends, self.weights, n * n).reshape(n, n).astype(float)
        return Graph(weights, self.positions, np.zeros(n), self.seeds)


def rank(
    graph: "nx.Graph[N]",
    model: str = "model2",
    lam: float = 2.0,
    damping: float = 0.85,
    seeds: Seeds[N] = None,
) -> dict[N, float]:
    """Score a networkx graph's nodes. The scores sum to 1, and the graph is left as it was.

    Nodes carry a "position" (for model1, model2 and sum) and edges a "weight" (1 by default).
    `seeds` are where "personalized" restarts: nodes, or {node: weight}. By default, all nodes but senses.

    >>> import networkx as nx
    >>> {node: round(score, 3) for node, score in rank(nx.path_graph("abc"), "pagerank").items()}
    {'a': 0.257, 'b': 0.486, 'c': 0.257}
    """
    walk = Walk(model, lam, None, damping)
    links = links_of(graph, walk, seeds)
    if not len(graph):
        return {}
    # Eq. 6 gives every pair of nodes its own jump, linked or not, so it has no sparse form.
    is_dense = len(graph) < _SPARSE_FROM or model == "model1" or callable(model)
    scores = Stack([links.dense()]).scores(walk) if is_dense else _sparse_scores(links, walk)
    return dict(zip(graph, scores[0].tolist(), strict=True))


def rank_steps(
    graph: "nx.Graph[N]",
    model: str = "model2",
    lam: float = 2.0,
    damping: float = 0.85,
    steps: int = 30,
    seeds: Seeds[N] = None,
) -> list[dict[N, float]]:
    """The iteration that `rank` takes to its limit: equal scores at first, then the scores after each step."""
    walk = Walk(model, lam, None, damping)
    history = Stack([links_of(graph, walk, seeds).dense()]).steps(walk, steps)
    return [dict(zip(graph, row, strict=True)) for row in history[:, 0].tolist()]


def _sparse_scores(links: Links, walk: Walk) -> Floats:
    """The equations on the links alone. The jumps are the same from every node, so one row serves for all."""
    from scipy.sparse import csr_array

    n, d = len(links.seeds), float(walk.damping)
    j, i, W, uniform = links.sources, links.ends, links.weights, np.full((1, n), 1 / n)

    def R(j: Ints, i: Ints) -> Floats | float:
        uses_distance = walk.model in USES_DISTANCE
        return walk.rates(models.distance(links.positions[j], links.positions[i])) if uses_distance else 1

    def matrix(cells: Floats, j: Ints, i: Ints) -> Any:
        """Transposed, since SciPy is quickest with the vector on the right."""
        return csr_array((cells, (i, j)), shape=(n, n))

    if not W.any() and walk.model not in EQUATIONS:
        return uniform
    if walk.model == "hits":
        forth, back = matrix(W / W.max(), j, i), matrix(W / W.max(), i, j)
        return settle(uniform, Operator(lambda p: (forth @ (back @ p.T)).T + p))
    if walk.model not in EQUATIONS:
        return shares(np.bincount(i, W * R(j, i), n).astype(float)[None])

    equation, U = EQUATIONS[str(walk.model)], shares(links.seeds)[None]
    out = np.bincount(j, W, n)
    follow = matrix(equation(models.transitions(W, out[j], 0), R(j, i), d, 0), j, i)
    jumps = np.full(n, equation(0, 1, d, 1))
    if walk.model not in USES_DISTANCE:
        jumps[out == 0] = equation(1, 1, d, 1)  # a node with no links has U as its row of A
    elif not out.all():
        j, i = _within_reach(links.positions, np.flatnonzero(out == 0), _HALVINGS * float(walk.lam))
        follow += matrix(equation(U[0, i], R(j, i), d, 0), j, i)
    return settle(uniform, Operator(lambda p: (follow @ p.T).T + p @ jumps[:, None] * U))


def _within_reach(positions: Floats, nodes: Ints, reach: float) -> tuple[Ints, Ints]:
    """Each pair of one of `nodes` and any node at most `reach` from it."""
    from scipy.spatial import KDTree

    some, every = KDTree(positions[nodes, None]), KDTree(positions[:, None])
    advice = "Eq. 7 links a node that has no edges to all nodes near it: remove those nodes, or lower λ."
    limits.check(int(some.count_neighbors(every, reach)), limits.SPARSE_LINKS, "links", advice)
    pairs = some.sparse_distance_matrix(every, reach, output_type="ndarray")
    return nodes[pairs["i"]], pairs["j"]


def links_of(graph: "nx.Graph[N]", walk: Walk, seeds: Seeds[N] = None) -> Links:
    if not hasattr(graph, "adjacency"):
        raise ValueError(f"Expected a networkx graph, not {type(graph).__name__}.")
    limits.check(len(graph), limits.SPARSE_NODES, "nodes in one graph", "Rank a part of it.")
    nodes, neighbours = list(graph), [linked for _, linked in graph.adjacency()]
    index = dict(zip(nodes, range(len(nodes)), strict=True))
    sources = np.repeat(np.arange(len(nodes)), list(map(len, neighbours)))
    ends = np.fromiter(map(index.__getitem__, chain.from_iterable(neighbours)), int, len(sources))
    edges: list[Any] = [edge for linked in neighbours for edge in linked.values()]
    if graph.is_multigraph():
        sources, ends = (np.repeat(side, list(map(len, edges))) for side in (sources, ends))
        edges = [edge for parallel in edges for edge in parallel.values()]

    weights = _numbers(given := [edge.get("weight", 1) for edge in edges])
    for k in np.flatnonzero(~((weights >= 0) & (weights < np.inf))):
        edge = f"{nodes[sources[k]]!r}–{nodes[ends[k]]!r}"
        raise ValueError(f"The edge {edge} has weight {given[k]!r}. A weight is a finite number, 0 or more.")
    if weights.max(initial=0) > 1e100:
        weights /= weights.max()  # no model minds the scale, and now no sum can overflow

    positions: Floats = np.zeros(len(nodes))
    if walk.model in USES_DISTANCE:
        positions = _numbers(given := [data.get("position") for _, data in graph.nodes(data=True)])
        for k in np.flatnonzero(~np.isfinite(positions)):
            raise ValueError(
                f'Node {nodes[k]!r} has position {given[k]!r}. Give each a number as its "position".'
            )
    return Links(sources, ends, weights, positions, _restarts(graph, walk, seeds))


def _numbers(values: list[Any]) -> Floats:
    """NaN stands for whatever is not a number."""
    if all(issubclass(kind, Real) for kind in set(map(type, values))):
        return np.fromiter(values, float, len(values))
    return np.array([value if isinstance(value, Real) else np.nan for value in values], dtype=float)


def _restarts(graph: "nx.Graph[N]", walk: Walk, seeds: Any) -> Floats:
    if seeds is None and walk.model != "personalized":
        return np.ones(len(graph))
    if seeds is None:
        words = np.array([data.get("kind") != SENSE for data in graph.nodes.values()], dtype=float)
        return words if words.any() else np.ones(len(graph))
    if isinstance(seeds, str) or not isinstance(seeds, Iterable) or graph.has_node(seeds):  # type: ignore[arg-type]
        seeds = [seeds]
    weights = dict(seeds.items()) if hasattr(seeds, "items") else dict.fromkeys(seeds, 1.0)
    for seed, weight in weights.items():
        if seed not in graph:
            raise ValueError(f"The seed {seed!r} is not a node of the graph.")
        if not isinstance(weight, Real) or not 0 <= float(weight) < np.inf:
            raise ValueError(
                f"The seed {seed!r} has weight {weight!r}. A weight is a finite number, 0 or more."
            )
    if not any(weights.values()) or walk.model != "personalized":
        raise ValueError('seeds are for model="personalized", and at least one needs a weight above 0.')
    return np.array([weights.get(node, 0) for node in graph], dtype=float) / float(max(weights.values()))
