"""Graphs as arrays, and stacks of them, so that NumPy treats many graphs in one call."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import Flags, Floats, Ints

_CELLS_PER_STACK = 1 << 18


def distance(here: Any, there: Any) -> Any:
    """The number of words between two positions, plus 1."""
    return np.maximum(np.abs(here - there), 1)


@dataclass(frozen=True, eq=False)
class Graph:
    """All that a model needs."""

    weights: Floats  # [j, i] is the weight of the link from j to i
    directed: bool  # False promises that the weights are symmetric
    positions: Floats | Ints  # integers are places in a sentence
    reach: Ints  # the smallest window that holds each node
    seeds: Floats  # where personalised PageRank restarts
    left_out: tuple[int, ...] = field(default=(), kw_only=True)  # nodes that no window holds

    def within(self, window: int | None) -> Flags:
        """Which nodes a window holds. None is the whole sentence."""
        return Stack([self]).within(window)[0]


class Stack:
    """Graphs padded to `size` nodes. Their arrays get a leading axis, and are made only if a model asks."""

    def __init__(self, graphs: Sequence[Graph], size: int | None = None) -> None:
        self.graphs, self.directed = graphs, graphs[0].directed
        self.sizes = [len(graph.weights) for graph in graphs]
        self.real = np.arange(size or max(self.sizes)) < np.array(self.sizes)[:, None]

    def weights(self) -> Floats:
        """A new array at each call, for the caller to change."""
        count, size = self.real.shape
        weights = np.zeros((count, size, size))
        for number, n in enumerate(self.sizes):
            weights[number, :n, :n] = self.graphs[number].weights
        return weights

    def within(self, window: int | None) -> Flags:
        held = self.real.copy() if window is None else self.real & (self.reach <= window)
        for number, graph in enumerate(self.graphs):
            if graph.left_out:
                held[number, graph.left_out] = False
        return held

    @cached_property
    def distances(self) -> Floats | Ints:
        positions = self._padded([graph.positions for graph in self.graphs])
        return distance(positions[:, :, None], positions[:, None, :])

    @cached_property
    def reach(self) -> Ints:
        return self._padded([graph.reach for graph in self.graphs])

    @cached_property
    def seeds(self) -> Floats:
        return self._padded([graph.seeds for graph in self.graphs])

    def _padded(self, rows: list[Any]) -> Any:
        values = np.concatenate(rows)
        padded = np.zeros(self.real.shape, values.dtype)
        padded[self.real] = values
        return padded


def stacked_by_size(graphs: Sequence[Graph]) -> Iterator[tuple[list[int], Stack]]:
    """Stacks, each with its members' places in `graphs`. Empty graphs are in none."""
    alike = defaultdict(list)
    for number, graph in enumerate(graphs):
        if n := len(graph.weights):
            # Few sizes mean few stacks, but padding costs arithmetic. A graph's padding depends on its own
            # size alone, so its company cannot change its scores.
            grain = 4 if n <= 40 else 8 if n <= 64 else 16
            alike[n + -n % grain, graph.directed].append(number)
    for (size, _), numbers in alike.items():
        most = max(1, _CELLS_PER_STACK // size**2)
        for start in range(0, len(numbers), most):
            members = numbers[start : start + most]
            yield members, Stack([graphs[number] for number in members], size)
