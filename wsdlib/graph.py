"""The sentence graph of §1.2: context words, ambiguous words and their senses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from . import limits
from .arrays import Ints
from .relations import CONTEXT, SENSE, TARGET, Node, Relation, Scene
from .senses import Sense
from .stacks import Graph
from .text import Sentence

if TYPE_CHECKING:
    import networkx as nx

Targets = Mapping[int, tuple[Sense, ...]]  # by position


@dataclass(frozen=True, eq=False)
class SentenceGraph(Graph):
    positions: Ints
    sentence: Sentence
    nodes: tuple[Node, ...]
    targets: Targets
    senses_at: Mapping[int, slice]  # each target's sense nodes

    def to_networkx(self, window: int | None = None) -> "nx.Graph[int]":
        """The graph with nodes numbered as in `nodes`; directed only if its weights are."""
        import networkx as nx

        graph: nx.Graph[int] = nx.from_numpy_array(
            self.weights, create_using=nx.DiGraph if self.directed else nx.Graph
        )
        nx.set_node_attributes(graph, {number: node._asdict() for number, node in enumerate(self.nodes)})
        graph.remove_nodes_from(np.flatnonzero(~self.within(window)).tolist())
        return graph


def scene_of(sentence: Sentence, targets: Targets, function_words: int) -> Scene:
    """The nodes, in sentence order. Function words count only within `function_words` tokens of a target."""
    near = {position + k for position in targets for k in range(-function_words, function_words + 1)}
    nodes = []
    for position, token in enumerate(sentence):
        if position in targets:
            nodes.append(Node(TARGET, position, token.text, (token.word,)))
            nodes += [Node(SENSE, position, sense.label, sense.stand_ins) for sense in targets[position]]
        elif position in near or token.is_content:
            nodes.append(Node(CONTEXT, position, token.text, (token.word,)))
    limits.check(len(nodes), limits.GRAPH_NODES, "nodes in one graph", "Name a target, or split the text.")
    return Scene(sentence, tuple(nodes))


def _reach(sentence: Sentence, targets: Targets) -> Ints:
    """For each token, one more than the number of content words between it and the nearest target."""
    if not targets:
        return np.zeros(len(sentence), dtype=int)
    content = np.array([token.is_content for token in sentence], dtype=int)
    at, target = np.arange(len(sentence)), np.array(list(targets), dtype=int)[:, None]
    through = np.cumsum(content)
    before = through - content
    between = np.where(at > target, before - through[target], before[target] - through)
    return ((between + 1) * (at != target)).min(axis=0)


def build_graphs(
    jobs: Sequence[tuple[Sentence, Targets]], relation: Relation, function_words: int, sense_link: float
) -> Iterator[SentenceGraph]:
    """Look the weights up, once for each sentence. Window, λ, damping and model all come later."""
    scenes = [scene_of(sentence, targets, function_words) for sentence, targets in jobs]
    for (sentence, targets), scene, related in zip(jobs, scenes, relation.all_weights(scenes), strict=True):
        if np.shape(related) != (len(scene.nodes),) * 2:
            raise ValueError(
                f"{relation!r} gave weights of shape {np.shape(related)} for {len(scene.nodes)} nodes."
            )
        weights, senses_at = np.asarray(related, dtype=float) * scene.linkable(), {}
        if not 0 <= weights.min(initial=0) <= weights.max(initial=0) < np.inf:
            raise ValueError(f"{relation!r} gave a weight that is negative, infinite or NaN.")
        for number, node in enumerate(scene.nodes):
            if node.kind == TARGET:
                own = senses_at[node.position] = slice(number + 1, number + 1 + len(targets[node.position]))
                weights[number, own] = weights[own, number] = [
                    sense_link * sense.prior for sense in targets[node.position]
                ]
        positions, seeds = scene.positions, 1.0 - scene.is_sense
        reach = _reach(sentence, targets)[positions]
        directed = bool((np.abs(weights - weights.T) > 1e-12 * weights).any())  # rounding makes no direction
        yield SentenceGraph(
            weights, directed, positions, reach, seeds, sentence, scene.nodes, targets, senses_at
        )
