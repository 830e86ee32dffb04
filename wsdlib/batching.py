"""Scoring many graphs quickly. Graphs of like size are padded and stacked, so that NumPy treats them in one call."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from . import iteration, models
from .arrays import Floats, chunks, one_thread, read_only, shares
from .graph import Graph
from .iteration import STEPS_PER_ROUND, TOLERANCE, advance, is_settled
from .settings import EQUATIONS, USES_DISTANCE, Settings

G = TypeVar("G", bound=Graph)

_CELLS_PER_STACK = 1 << 16  # stays in the processor's cache
_MOST_SQUARINGS = 60  # 2⁶⁰ steps: past that, rounding is all that moves


def solve(p: Floats, M: Floats) -> Floats:
    """`iteration.settle`, from a start that is already at the limit.

    A fast decay or a damping near 1 can need many thousands of steps. After each squaring, a step goes twice as
    far. Each graph of a stack stops on its own, so the others cannot affect it.
    """
    n, step, stride, start, left = p.shape[-1], M, M, np.empty_like(p), np.arange(len(p))
    rounds_per_squaring = 1 + n // 64  # squaring costs about n / 4 steps
    for rounds in range(1, 1 + _MOST_SQUARINGS * rounds_per_squaring):
        start[left] = p = advance(p, stride, STEPS_PER_ROUND)
        moving = ~is_settled(p, stride, TOLERANCE)
        if not moving.all():  # a stride of even length cannot see an oscillation, so try a single step too
            moving |= ~is_settled(p, step, 100 * TOLERANCE)
        if not moving.any():
            break
        if not moving.all():
            left, p, step, stride = left[moving], p[moving], step[moving], stride[moving]
        if rounds % rounds_per_squaring == 0:
            growth = models.step(p, stride).sum(axis=-1, keepdims=True)
            stride = stride @ stride
            stride *= np.maximum(growth, 1e-100) ** -2  # keeps the mass of p, or the entries would underflow
    return iteration.settle(start, M, 100 * TOLERANCE)


class Stack:
    """Graphs padded to one size. Arrays are indexed [graph, from, to]."""

    def __init__(self, graphs: Sequence[Graph], size: int | None = None) -> None:
        self.graphs, self.size = graphs, size or len(graphs[0].weights)
        self._weights = self._padded([graph.weights for graph in graphs])
        self._reach = self._padded([graph.reach for graph in graphs], fill=np.inf)

    def scores(self, settings: Settings) -> Floats:
        """[graph, node]. Each graph's scores sum to 1."""
        uniform = self.uniform(settings)
        if callable(settings.model):
            own = [_own_model(settings.model, graph, settings.window) for graph in self.graphs]
            totals = self._padded(own)[:, None]
        elif settings.model in (*EQUATIONS, "hits"):
            totals = solve(uniform, self.matrix(settings))
        else:
            totals = (self._linked(settings) * self._rates(settings)).sum(axis=1, keepdims=True)
        return np.where(totals.any(axis=-1, keepdims=True), shares(totals), uniform)[:, 0]

    def uniform(self, settings: Settings) -> Floats:
        return shares((self._reach < (settings.window or np.inf) + 1)[:, None, :].astype(float))

    def matrix(self, settings: Settings, jumps: bool = True) -> Floats:
        W, U = self._linked(settings), self.uniform(settings)
        if settings.model == "hits":
            return W.mT @ W + np.eye(self.size)  # I keeps the eigenvectors, and lets a bare graph converge
        if settings.model == "personalized":
            U = shares(U * self._padded([graph.seeds for graph in self.graphs])[:, None])
        equation = EQUATIONS[str(settings.model)]
        return iteration.matrix(equation, W, self._rates(settings), float(settings.damping), U * jumps)

    def flows(self, settings: Settings, scores: Floats) -> Floats:
        """[graph, j, i]: the part of i's score that came along the link from j. The rest came by jumps."""
        if callable(settings.model):  # a user's function does not say
            return np.zeros_like(self._weights)
        sent = carried = W = self._linked(settings)
        if settings.model in tuple(EQUATIONS):
            sent, carried = (scores[..., None] * self.matrix(settings, jumps) for jumps in (True, False))
        elif settings.model == "hits":  # a link brings its weight times its source's hub score
            sent = carried = (W @ scores[..., None]) * W
        else:
            sent = carried = W * self._rates(settings)
        total = sent.sum(axis=(1, 2), keepdims=True)
        return carried / np.where(total > 0, total, 1)

    def steps(self, settings: Settings, count: int) -> Floats:
        """[step, graph, node]: the scores at the start and after each step. Only Eqs. 5 to 7 show their steps."""
        if settings.model in tuple(EQUATIONS):
            return iteration.trace(self.uniform(settings), self.matrix(settings), count)[:, :, 0]
        return np.array([self.uniform(settings)[:, 0], *[self.scores(settings)] * count])

    def _linked(self, settings: Settings) -> Floats:
        present = self.uniform(settings) > 0
        W = self._weights * (present & present.mT)
        return W / W.max(axis=(1, 2), keepdims=True, initial=1e-300) if settings.model == "hits" else W

    def _rates(self, settings: Settings) -> Floats | float:
        if settings.model not in USES_DISTANCE:
            return 1.0
        if settings.distance is None:
            return settings.rates(self._distances)
        distances = [graph.distances(settings.distance) for graph in self.graphs]
        return settings.rates(self._padded(distances, fill=1))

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
            for members in chunks(numbers, max(1, _CELLS_PER_STACK // size**2)):
                self._stacks.append((members, Stack([graphs[number] for number in members], size)))

    def scores(self, settings: Settings) -> list[Floats]:
        scores: list[Floats] = [np.zeros(0)] * len(self.graphs)
        with one_thread():
            for members, stack in self._stacks:
                for number, padded in zip(members, read_only(stack.scores(settings)), strict=True):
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
        raise ValueError(f"model should return {{node: finite number}} for every node, not {returned!r:.60}.")
    scores = np.zeros(len(graph.weights))
    scores[nodes] = values - values.min(initial=0)
    return scores
