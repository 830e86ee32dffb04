"""What there is to draw, whether it came from a result or from a networkx graph."""

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

from ...arrays import Floats
from ...graph import CONTEXT, SENSE, TARGET, Node
from ...languages import normalise
from ...ranking import links_of
from ...results import Result, leaders
from ...scoring import Stack, Walk

if TYPE_CHECKING:
    import networkx as nx

BYSTANDER = "bystander"  # a token that is no node, shown so that the sentence reads whole


class Diagram(NamedTuple):
    nodes: tuple[Node, ...]  # the graph's nodes, then the bystanders
    weights: Floats
    distances: Floats
    flows: Floats
    scores: Floats
    present: list[bool]
    walk: Walk
    in_order: bool = True  # whether positions mean anything
    directed: bool = False

    def winners(self) -> dict[int, str]:
        """A mark for each sense that leads its word's senses: ★, or = in a tie."""
        rivals: dict[int, list[int]] = {}
        for number, node in enumerate(self.nodes):
            if node.kind == SENSE and self.present[number]:
                rivals.setdefault(node.position, []).append(number)
        best = [[numbers[i] for i in leaders(self.scores[numbers].tolist())] for numbers in rivals.values()]
        return {number: "★" if len(numbers) == 1 else "=" for numbers in best for number in numbers}


def of_result(result: Result) -> Diagram:
    graph = result.graph
    held = {node.position for node in graph.nodes}
    others = [Node(BYSTANDER, at, t.text, (t.word,)) for at, t in enumerate(graph.sentence) if at not in held]
    present = graph.within(result.method.window).tolist() + [False] * len(others)
    return Diagram(
        (*graph.nodes, *others),
        graph.weights,
        graph.distances(result.method.distance),
        result.flows,
        result.scores,
        present,
        result.method,
        directed=graph.directed,
    )


def of_networkx(graph: "nx.Graph[Any]", model: str | None = None, **settings: Any) -> Diagram:
    if not hasattr(graph, "adjacency") or not len(graph):
        raise ValueError("draw needs a result of disambiguate, or a networkx graph with at least one node.")
    in_order = all("position" in data for data in graph.nodes.values())
    walk = Walk(model or ("model2" if in_order else "pagerank"), **settings)
    single = links_of(graph, walk).dense()
    stacked = Stack([single])
    scores = stacked.scores(walk)
    flows = stacked.flows(walk, scores)
    nodes = _nodes(graph, in_order)
    return Diagram(
        nodes,
        single.weights,
        single.distances(),
        flows[0],
        scores[0],
        [True] * len(nodes),
        walk,
        in_order,
        graph.is_directed(),
    )


def _nodes(graph: "nx.Graph[Any]", in_order: bool) -> tuple[Node, ...]:
    """Without a "kind", nodes that share a position are read as a word and then its senses."""
    positions = [data["position"] if in_order else i for i, (_, data) in enumerate(graph.nodes(data=True))]
    crowd, seen, nodes = Counter(positions), set[Hashable](), []
    for (name, data), position in zip(graph.nodes(data=True), positions, strict=True):
        guess = CONTEXT if crowd[position] == 1 else SENSE if position in seen else TARGET
        kind = data["kind"] if data.get("kind") in (CONTEXT, TARGET, SENSE) else guess
        label = str(data.get("label", name))
        nodes.append(Node(kind, position, label, tuple(data.get("words", (normalise(label),)))))
        seen.add(position)
    return tuple(nodes)
