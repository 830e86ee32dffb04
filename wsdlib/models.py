"""The paper's equations, and the centralities it names as future work. Each works on a stack of graphs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import NamedTuple, cast

import numpy as np

from . import markov
from .arrays import Floats, Ints, shares
from .stacks import Stack


@dataclass(frozen=True)
class Walk:
    """The settings that act on a graph whose weights are already known."""

    model: str = "model2"
    lam: float = 2.0
    window: int | None = None
    damping: float = 0.85

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or self.model not in MODELS:
            raise ValueError(f"There is no model {self.model!r}. Choose from: {', '.join(MODELS)}.")
        if not isinstance(self.lam, Real) or not 0 < self.lam <= math.inf:
            raise ValueError(f"lam (λ) must be a number above 0, not {self.lam!r}.")
        if not isinstance(self.damping, Real) or not 0 <= self.damping < 1:
            raise ValueError(f"damping must be at least 0 and below 1, not {self.damping!r}.")
        if self.window is not None and (not isinstance(self.window, Integral) or self.window < 1):
            raise ValueError(
                f"window must be a whole number from 1 up, or None for all, not {self.window!r}."
            )


def rate(distance: Floats | Ints, lam: float) -> Floats:
    """Eq. 8: the rate halves with every λ words of distance.

    >>> rate(np.array([1, 2, 4]), lam=2).round(3)
    array([0.707, 0.5  , 0.25 ])
    """
    return np.exp2(-distance / lam)


class Terms:
    """The symbols in the equations. Matrices are indexed [graph, from, to]."""

    def __init__(self, graphs: Stack, walk: Walk) -> None:
        self.graphs, self.lam, self.d = graphs, float(walk.lam), float(walk.damping)
        self.present = graphs.within(walk.window)
        self.W = graphs.weights()
        if np.count_nonzero(self.present) < sum(graphs.sizes):
            self.W *= self.present[:, :, None] & self.present[:, None, :]

    def transitions(self, stuck: Floats) -> Floats:
        """Eqs. 1 and 2: each row of weights divided by its sum. A node with no edges has the row `stuck`."""
        sums = np.einsum("gji->gj", self.W)
        A: Floats = self.W / np.where(sums > 0, sums, 1)[..., None]
        graph, node = np.nonzero((sums == 0) & self.present)
        A[graph, node] = stuck[graph, 0]
        return A

    @property
    def A(self) -> Floats:
        return self.transitions(stuck=self.uniform)

    @cached_property
    def uniform(self) -> Floats:
        """1/n"""
        return shares(self.present.astype(float))[:, None, :]

    @cached_property
    def seeds(self) -> Floats:
        return shares(self.graphs.seeds * self.present)[:, None, :]

    @cached_property
    def rate(self) -> Floats:
        distance = self.graphs.distances
        if distance.dtype.kind == "i":  # a sentence has few distances, so work each rate out once
            return rate(np.arange(distance.max() + 1.0), self.lam).take(cast(Ints, distance))
        return rate(distance, self.lam)


class Step(NamedTuple):
    """One step of a walk, as two matrices to be added: jumping anywhere, and following a link."""

    jump: Floats
    follow: Floats

    @property
    def matrix(self) -> Floats:
        return self.jump + self.follow


def pagerank(t: Terms) -> Step:
    """Eq. 5"""
    return Step((1 - t.d) * t.uniform, t.d * t.A)


def model1(t: Terms) -> Step:
    """Eq. 6"""
    return Step((1 - t.rate) * t.uniform, t.rate * t.A)


def model2(t: Terms) -> Step:
    """Eq. 7"""
    return Step((1 - t.d) * t.uniform, t.d * t.A * t.rate)


def personalized(t: Terms) -> Step:
    """PageRank whose jumps land only on the seeds: in a sentence, on its words (Agirre and Soroa 2009)."""
    return Step((1 - t.d) * t.seeds, t.d * t.transitions(stuck=t.seeds))


def degree(t: Terms) -> Floats:
    """No walk and no distance: each link gives its weight."""
    return t.W


def decayed_sum(t: Terms) -> Floats:
    """No walk: each link gives its weight times Eq. 8's rate."""
    return t.W * t.rate


def hits(t: Terms) -> Floats:
    """Kleinberg's authorities: each link gives its weight times its source's score as a hub."""
    W = t.W / t.W.max(axis=(1, 2), keepdims=True, initial=1e-300)
    # Adding the identity keeps the eigenvectors, and gives a graph with no edges something to converge to.
    authority = markov.settle(t.uniform[:, 0], W.mT @ W + np.eye(W.shape[-1]))
    return (W @ authority[..., None]) * W


WALKS: dict[str, Callable[[Terms], Step]] = {f.__name__: f for f in (pagerank, model1, model2, personalized)}
TALLIES: dict[str, Callable[[Terms], Floats]] = {"degree": degree, "sum": decayed_sum, "hits": hits}
MODELS = (*WALKS, *TALLIES)
USES_DISTANCE = ("model1", "model2", "sum")


def score(graphs: Stack, walk: Walk) -> Floats:
    """Each node's score. A graph's scores sum to 1."""
    t = Terms(graphs, walk)
    if walk.model in WALKS:
        solved = _solved(t, walk.model)
        return markov.settle(t.uniform[:, 0], WALKS[walk.model](t).matrix) if solved is None else solved
    received = TALLIES[walk.model](t).sum(axis=1)
    return np.where(received.any(axis=1, keepdims=True), shares(received), t.uniform[:, 0])


def _solved(t: Terms, model: str) -> Floats | None:
    """PageRank, unlike Models 1 and 2, is a linear system, and on undirected graphs a quick one."""
    if model not in ("pagerank", "personalized") or t.graphs.directed:
        return None
    return markov.solve(t.W, t.present if model == "pagerank" else t.seeds[:, 0], t.d)


def flows(graphs: Stack, walk: Walk, scores: Floats) -> Floats:
    """[graph, j, i]: the part of i's score that came along the link from j. The rest came by jumps."""
    t = Terms(graphs, walk)
    sent: Floats
    carried: Floats
    if walk.model in WALKS:
        step = WALKS[walk.model](t)
        sent, carried = scores[..., None] * step.matrix, scores[..., None] * step.follow * (t.W > 0)
    else:
        sent = carried = TALLIES[walk.model](t)
    total = sent.sum(axis=(1, 2), keepdims=True)
    return carried / np.where(total > 0, total, 1)


def steps(graphs: Stack, walk: Walk, count: int) -> Floats:
    """[step, graph, node]: the scores at the start and after each step. A tally is done in one."""
    t = Terms(graphs, walk)
    matrix = WALKS[walk.model](t).matrix if walk.model in WALKS else score(graphs, walk)[:, None, :]
    return markov.trace(t.uniform[:, 0], np.broadcast_to(matrix, t.W.shape), count)
