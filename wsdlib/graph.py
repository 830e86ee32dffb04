"""The sentence graph of §1.2: context words, ambiguous words and their senses."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from . import limits, models
from .arrays import Flags, Floats, Ints, checked, distinct, read_only
from .lazy import nx
from .records import Sense, Sentence, Targets

CONTEXT, TARGET, SENSE = "context", "target", "sense"


class Node(NamedTuple):
    kind: str  # CONTEXT, TARGET (an ambiguous word) or SENSE
    position: int  # a sense has its word's position
    label: str  # the word as typed, or the sense's label
    words: tuple[str, ...]  # what relations look up: the word, or the sense's stand-ins


@dataclass(frozen=True)
class Scene:
    """A sentence's nodes, before any edge is weighed."""

    sentence: Sentence
    targets: Targets
    function_words: int  # they are nodes only within this many tokens of a target
    around: tuple[Sentence, ...] = ()  # the neighbouring sentences, which are no nodes
    removed: frozenset[int] = frozenset()  # the positions of words that were taken out

    @cached_property
    def positions(self) -> Ints:
        """Of each node. Nodes stand in sentence order, with each ambiguous word followed by its senses."""
        near = {at + k for at in self.targets for k in range(-self.function_words, self.function_words + 1)}
        words = [at for at, token in enumerate(self.sentence) if at in near or token.is_content]
        positions = sorted(words + [at for at, senses in self.targets.items() for _ in senses])
        limits.check(len(positions), limits.DENSE_NODES, "nodes in one graph", "Name a target, or split it.")
        return np.array(positions, dtype=int)

    @cached_property
    def is_sense(self) -> Flags:
        """A word is the first node at its position, and any others there are its senses."""
        return self.positions.searchsorted(self.positions) < np.arange(len(self.positions))

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        nodes = []
        for at in self.positions[~self.is_sense].tolist():
            token = self.sentence[at]
            nodes.append(Node(TARGET if at in self.targets else CONTEXT, at, token.text, (token.word,)))
            nodes += [Node(SENSE, at, sense.label, sense.stand_ins) for sense in self.targets.get(at, ())]
        return tuple(nodes)

    @cached_property
    def senses(self) -> tuple[Sense, ...]:
        """In the order of their nodes."""
        return tuple(sense for at in sorted(self.targets) for sense in self.targets[at])

    @cached_property
    def sense_positions(self) -> Ints:
        return self.positions[self.is_sense]

    @cached_property
    def offsets(self) -> Ints:
        """[sense, token]: how far the token stands after the sense's word."""
        return np.arange(len(self.sentence)) - self.sense_positions[:, None]

    @cached_property
    def other_words(self) -> Flags:
        """[sense, token]: true for each token that has not been taken out. A word is no evidence about itself."""
        _, words = distinct([token.word for token in self.sentence])
        is_kept = [at not in self.removed for at in range(len(words))]
        return (words != words[self.sense_positions, None]) & is_kept

    @cached_property
    def is_content(self) -> Flags:
        return np.array([token.is_content for token in self.sentence], dtype=bool)

    def per_word(self, combine: np.ufunc, values: Floats) -> Floats:
        """For each sense, the values of all the senses of its word, combined by np.add, np.minimum or the like."""
        sizes = np.array([len(self.targets[at]) for at in sorted(self.targets)], dtype=int)
        return combine.reduceat(values, sizes.cumsum() - sizes).repeat(sizes, axis=0)

    def linkable(self) -> Flags:
        """Where a relation may join two nodes: not within one word, and not at an ambiguous word itself."""
        related = self.is_sense | np.array([at not in self.targets for at in self.positions.tolist()], bool)
        return (self.positions[:, None] != self.positions) & related & related[:, None]

    def spread(self, by_token: Floats) -> Floats:
        """Columns for tokens become columns for nodes. An ambiguous word's senses share its column."""
        senses = np.bincount(self.positions, self.is_sense)
        return by_token[:, self.positions] / np.maximum(senses, 1)[self.positions]

    def reach(self) -> Floats:
        """For each node, one more than the number of content words between it and the nearest target."""
        content = self.is_content.astype(float)
        at, target = self.positions, np.array(list(self.targets), dtype=int)[:, None]
        through = np.cumsum(content)  # the content words up to and including each token
        before = through - content
        between = np.where(at > target, before[at] - through[target], before[target] - through[at])
        reach = ((between + 1) * (at != target)).min(axis=0, initial=len(content))
        return np.where(np.isin(at, list(self.removed)), np.inf, reach) if self.removed else reach


@dataclass(frozen=True, eq=False)
class Graph:
    """All that a model needs. Its arrays are read-only, since results share them."""

    weights: Floats  # [j, i] is the weight of the link from j to i
    positions: Any
    reach: Floats  # the smallest window that holds each node; infinite for a node that was taken out
    seeds: Floats  # where personalised PageRank's jumps land

    def __post_init__(self) -> None:
        for array in (self.weights, self.positions, self.reach, self.seeds):
            read_only(array)

    @cached_property
    def directed(self) -> bool:
        return not np.allclose(self.weights, self.weights.T, rtol=1e-12, atol=0)

    def within(self, window: int | None) -> Flags:
        """Which nodes a window holds. None is the whole sentence."""
        return self.reach < (window or np.inf) + 1

    def distances(self, measure: Callable[[Any], Floats] | None = None) -> Floats:
        """[j, i]: the paper's distance. Only a sentence can be measured in another way."""
        return models.distance(self.positions[:, None], self.positions)

    def to_networkx(self, window: int | None = None) -> "nx.Graph[int]":
        """The nodes in the window, by their numbers. The graph is directed only if its weights are."""
        kind = nx.DiGraph if self.directed else nx.Graph
        graph: nx.Graph[int] = nx.from_numpy_array(self.weights, create_using=kind)
        graph.remove_nodes_from(np.flatnonzero(~self.within(window)).tolist())
        return graph


@dataclass(frozen=True, eq=False)
class SentenceGraph(Graph):
    scene: Scene
    prior_shares: Floats  # of each sense among its rivals, where its prior is in all its links; or else 0

    @property
    def nodes(self) -> tuple[Node, ...]:
        return self.scene.nodes

    @property
    def sentence(self) -> Sentence:
        return self.scene.sentence

    @property
    def targets(self) -> Targets:
        return MappingProxyType(self.scene.targets)

    @cached_property
    def senses_at(self) -> Mapping[int, slice]:
        """The sense nodes of each ambiguous word that has not been taken out."""
        ordered = sorted(self.targets)
        firsts = zip(ordered, (self.positions.searchsorted(ordered) + 1).tolist(), strict=True)
        own = {at: slice(n, n + len(self.targets[at])) for at, n in firsts if self.reach[n] < np.inf}
        return MappingProxyType(own)

    def distances(self, measure: Callable[[Any], Floats] | None = None) -> Floats:
        return self.token_distances(measure)[np.ix_(self.positions, self.positions)]

    def token_distances(self, measure: Callable[[Any], Floats] | None) -> Floats:
        places = np.arange(len(self.sentence), dtype=float)
        if measure is None:
            return models.distance(places[:, None], places)
        expected = "distance should return a matrix with a row and a column for each token, none negative"
        return checked(measure(self.sentence), (len(places),) * 2, np.inf, expected)

    def to_networkx(self, window: int | None = None) -> "nx.Graph[int]":
        graph = super().to_networkx(window)
        for number, attributes in graph.nodes(data=True):
            attributes.update(self.nodes[number]._asdict())
        return graph


def build_graph(
    scene: Scene, related: Floats, sense_link: float, prior: float, prior_in_links: bool
) -> SentenceGraph:
    """A relation's weights between different words, and a link from each ambiguous word to each of its senses."""
    expected = "A relation should give a finite weight, 0 or more, for each pair of nodes"
    weights = checked(related, (len(scene.positions),) * 2, sys.float_info.max, expected) * scene.linkable()
    senses = scene.is_sense
    words = scene.positions.searchsorted(scene.sense_positions)  # for each sense, its word's node
    priors, prior_shares = np.array([sense.prior**prior for sense in scene.senses]), np.zeros(len(weights))
    weights[words, senses] = weights[senses, words] = sense_link * (1 if prior_in_links else priors)
    if prior_in_links:
        prior_shares[senses] = priors / scene.per_word(np.add, priors)
    scale = np.where(senses & prior_in_links, prior_shares, 1)
    arrays = weights * scale[:, None] * scale, scene.positions, scene.reach(), 1.0 - senses
    return SentenceGraph(*arrays, scene, prior_shares)
