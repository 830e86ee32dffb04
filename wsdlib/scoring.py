"""Running a model on graphs. Graphs of like size are stacked, so that NumPy treats many in one call."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

import numpy as np

from . import models
from .arrays import Flags, Floats, checked, read_only, shares
from .graph import Graph
from .walk import settle, trace

# Personalised PageRank (Agirre and Soroa 2009) is Eq. 5 with jumps that land only on the seeds.
EQUATIONS = {
    "pagerank": models.pagerank,
    "model1": models.model1,
    "model2": models.model2,
    "personalized": models.pagerank,
}
TALLIES = ("degree", "sum", "hits")  # a node's score is the sum of what its links bring
MODELS = (*EQUATIONS, *TALLIES)
USES_DISTANCE = ("model1", "model2", "sum")
G = TypeVar("G", bound=Graph)
_CELLS_PER_STACK = 1 << 16  # stays in the processor's cache


@dataclass(frozen=True)
class Walk:
    """The settings that act on a graph whose weights are already known."""

    model: str | Callable[[Any], Mapping[Any, float]] = "model2"
    lam: float = 2.0
    window: int | None = None
    damping: float = 0.85
    decay: Callable[[Floats, float], Floats] = field(default=models.rate, kw_only=True)
    distance: Callable[[Any], Floats] | None = field(default=None, kw_only=True)  # None: the paper's

    def __post_init__(self) -> None:
        if not callable(self.model) and not (isinstance(self.model, str) and self.model in MODELS):
            raise ValueError(f"There is no model {self.model!r}. Give a function, or: {', '.join(MODELS)}.")
        if not isinstance(self.lam, Real) or not 0 < self.lam <= math.inf:
            raise ValueError(f"lam (λ) must be a number above 0, not {self.lam!r}.")
        if not isinstance(self.damping, Real) or not 0 <= self.damping < 1:
            raise ValueError(f"damping must be at least 0 and below 1, not {self.damping!r}.")
        if self.window is not None and (not isinstance(self.window, Integral) or self.window < 1):
            raise ValueError(f"window must be a whole number from 1 up, or None, not {self.window!r}.")
        if not callable(self.decay):
            raise ValueError(f"decay must be a function f(distances, lam), not {self.decay!r}.")
        if self.distance is not None and not callable(self.distance):
            raise ValueError(f"distance must be a function f(sentence), not {self.distance!r}.")

    def rates(self, distances: Floats) -> Floats:
        expected = "decay should return an array shaped like its distances, of rates from 0 to 1"
        return checked(self.decay(np.array(distances), float(self.lam)), np.shape(distances), 1, expected)


class Stack:
    """Graphs padded to one size. Arrays are indexed [graph, from, to]."""

    def __init__(self, graphs: Sequence[Graph], size: int | None = None) -> None:
        self.graphs, self.size = graphs, size or len(graphs[0].weights)
        self._weights = self._padded([graph.weights for graph in graphs])
        self._reach = self._padded([graph.reach for graph in graphs], fill=np.inf)

    def scores(self, walk: Walk) -> Floats:
        """[graph, node]. Each graph's scores sum to 1."""
        uniform = self._uniform(walk)
        if walk.model in TALLIES:
            totals = self._tallies(walk).sum(axis=1, keepdims=True)
        elif isinstance(walk.model, str):
            return settle(uniform, self._matrix(walk))[:, 0]
        else:
            totals = self._padded([_own_model(walk.model, g, walk.window) for g in self.graphs])[:, None]
        return np.where(totals.any(axis=-1, keepdims=True), shares(totals), uniform)[:, 0]

    def flows(self, walk: Walk, scores: Floats) -> Floats:
        """[graph, j, i]: the part of i's score that came along the link from j. The rest came by jumps."""
        if callable(walk.model):  # a user's function does not say
            return np.zeros_like(self._weights)
        if walk.model in TALLIES:
            sent = carried = self._tallies(walk)
        else:
            sent = scores[..., None] * self._matrix(walk)
            carried = scores[..., None] * self._matrix(walk, jumps=False)
        total = sent.sum(axis=(1, 2), keepdims=True)
        return carried / np.where(total > 0, total, 1)

    def steps(self, walk: Walk, count: int) -> Floats:
        """[step, graph, node]: the scores at the start and after each step. A tally is done in one."""
        if isinstance(walk.model, str) and walk.model in EQUATIONS:
            return trace(self._uniform(walk), self._matrix(walk), count)[:, :, 0]
        return np.array([self._uniform(walk)[:, 0], *[self.scores(walk)] * count])

    def _matrix(self, walk: Walk, jumps: bool = True) -> Floats:
        W, U = self._linked(walk), self._uniform(walk)
        if walk.model == "personalized":
            U = shares(U * self._padded([graph.seeds for graph in self.graphs])[:, None])
        U = U * jumps
        A = models.transitions(W, W @ np.ones((self.size, 1)), U)
        return EQUATIONS[str(walk.model)](A, self._rates(walk), float(walk.damping), U)

    def _tallies(self, walk: Walk) -> Floats:
        """What each link brings: its weight; for "sum", times the rate; for "hits", times its source's hub score."""
        W = self._linked(walk)
        if walk.model != "hits":
            return W * self._rates(walk)
        W = W / W.max(axis=(1, 2), keepdims=True, initial=1e-300)
        # Adding the identity keeps the eigenvectors, and gives a graph with no links something to converge to.
        authority = settle(self._uniform(walk), W.mT @ W + np.eye(self.size))
        return (W @ authority.mT) * W

    def _present(self, walk: Walk) -> Flags:
        return (self._reach < (walk.window or np.inf) + 1)[:, None, :]

    def _uniform(self, walk: Walk) -> Floats:
        return shares(self._present(walk).astype(float))

    def _linked(self, walk: Walk) -> Floats:
        present = self._present(walk)
        return self._weights * (present & present.mT)

    def _rates(self, walk: Walk) -> Floats | float:
        if walk.model not in USES_DISTANCE:
            return 1.0
        if walk.distance is None:
            return walk.rates(self._distances)
        return walk.rates(self._padded([graph.distances(walk.distance) for graph in self.graphs], fill=1))

    @cached_property
    def _distances(self) -> Floats:
        positions = self._padded([graph.positions for graph in self.graphs])
        return models.distance(positions[:, :, None], positions[:, None, :])

    def _padded(self, arrays: Sequence[Any], fill: float = 0) -> Floats:
        padded = np.full((len(arrays), *[self.size] * arrays[0].ndim), fill, dtype=float)
        for room, array in zip(padded, arrays, strict=True):
            room[tuple(map(slice, array.shape))] = array
        return padded


class Batch(Generic[G]):
    """Any graphs, ready to be scored under any settings."""

    def __init__(self, graphs: Sequence[G]) -> None:
        self.graphs, alike = tuple(graphs), defaultdict(list)
        for number, graph in enumerate(graphs):
            if n := len(graph.weights):
                # Few sizes mean few stacks, but padding costs arithmetic. It depends on the graph's own size
                # alone, so that its company cannot change its scores.
                grain = 4 if n <= 40 else 8 if n <= 64 else 16
                alike[math.ceil(n / grain) * grain].append(number)
        self._stacks = []
        for size, numbers in alike.items():
            most = max(1, _CELLS_PER_STACK // size**2)
            for members in (numbers[start : start + most] for start in range(0, len(numbers), most)):
                self._stacks.append((members, Stack([graphs[number] for number in members], size)))

    def scores(self, walk: Walk) -> list[Floats]:
        scores: list[Floats] = [np.zeros(0)] * len(self.graphs)
        for members, stack in self._stacks:
            for number, padded in zip(members, read_only(stack.scores(walk)), strict=True):
                scores[number] = padded[: len(self.graphs[number].weights)]
        return scores


def _own_model(model: Callable[[Any], Mapping[Any, float]], graph: Graph, window: int | None) -> Floats:
    """A user's scores. If any is negative, all are raised alike, which keeps their ranking."""
    nodes, returned = np.flatnonzero(graph.within(window)), model(graph.to_networkx(window))
    try:
        values = np.array([float(returned[node]) for node in nodes.tolist()])
    except (TypeError, ValueError, LookupError):
        values = np.array([np.nan])
    if not hasattr(returned, "items") or not np.isfinite(values).all():
        raise ValueError(
            f"model should return {{node: a finite number}} for every node, not {returned!r:.60}."
        )
    scores = np.zeros(len(graph.weights))
    scores[nodes] = values - values.min(initial=0)
    return scores
