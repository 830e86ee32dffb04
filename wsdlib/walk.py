"""The one iteration: repeat Eq. 4, rescaled to sum to 1, until the scores stop changing.

Scores p have the shape (graphs, 1, n) and M the shape (graphs, n, n). For one sparse graph, p is (1, n)
and M is an `Operator`.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from . import limits, models
from .arrays import Flags, Floats, shares

TOLERANCE = 1e-12
_STEPS_PER_ROUND = 16  # few enough that scores cannot underflow before they are rescaled
_MOST_SQUARINGS = 60  # 2⁶⁰ steps: past that, rounding is all that moves
_MOST_ROUNDS = 3_000  # for a graph too large to square; enough for PageRank at damping 0.999


class ConvergenceError(ValueError):
    """The walk does not settle."""


class Operator:
    """A matrix too large to hold, given by what it does to p."""

    __array_ufunc__ = None  # so that NumPy leaves `p @ M` to us

    def __init__(self, times: Callable[[Floats], Floats]) -> None:
        self._times = times

    def __rmatmul__(self, p: Floats) -> Floats:
        return self._times(p)


def advance(p: Floats, M: Any, steps: int = 1) -> Floats:
    """Eqs. 6 and 7 gain or lose mass, so the scores are rescaled, which keeps their ranking."""
    for _ in range(steps):
        p = models.step(p, M)
    return shares(p)


def trace(p: Floats, M: Any, steps: int) -> Floats:
    """The scores before the first step and after each one, along a new first axis."""
    history = [p]
    for _ in range(steps):
        history.append(advance(history[-1], M))
    return np.array(history)


def settle(p: Floats, M: Any) -> Floats:
    """The limit of `advance`. Each graph of a stack stops on its own, so the others cannot affect it.

    A fast decay or a damping near 1 can need many thousands of steps. So now and then we square the
    matrix, and each later step goes twice as far.
    """
    n, stride, squarings = p.shape[-1], M, 0
    settled, left = np.empty_like(p), np.arange(len(p))
    for rounds in count(1):
        p = advance(p, stride, _STEPS_PER_ROUND)
        if (done := _at_rest(p, stride, TOLERANCE)).any():
            done &= _at_rest(p, M, 100 * TOLERANCE)  # a stride of even length cannot see an oscillation
            settled[left[done]] = p[done]
            if done.all():
                return settled
        if done.any():
            left, p, M, stride = left[~done], p[~done], M[~done], stride[~done]
        if squarings == _MOST_SQUARINGS or rounds == _MOST_ROUNDS:
            break
        if n <= limits.DENSE_NODES and rounds % (1 + n // 64) == 0:  # squaring costs about n / 4 steps
            stride, squarings = _squared(stride, p), squarings + 1
    raise ConvergenceError("The walk does not converge. Use a lower damping or, for Model 1, a finite λ.")


def _at_rest(p: Floats, M: Any, tolerance: float) -> Flags:
    return np.abs(advance(p, M) - p).reshape(len(p), -1).sum(axis=1) < tolerance


def _squared(M: Any, p: Floats) -> Floats:
    """M², scaled to keep the mass of p, or its entries would soon underflow."""
    dense = M if isinstance(M, np.ndarray) else np.eye(p.shape[-1]) @ M
    growth = models.step(p, dense).sum(axis=-1, keepdims=True)
    square = dense @ dense
    square *= np.maximum(growth, 1e-100) ** -2
    return square
