"""The random surfer."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from . import Array, Case, exercise
from .cases import counts, pick, transitions


@exercise(
    cases=lambda random, n: (counts(random, n, n, least=0) + np.eye(n)[::-1],),
    hint="Row i says where a surfer on node i goes next, so it must sum to 1 and keep its proportions.",
    slips={
        "The row sums were spread over the columns. Look up keepdims.": lambda W: W / W.sum(axis=1),
        "Your columns sum to 1. It should be the rows.": lambda W: W / W.sum(axis=0),
    },
)
def transition_matrix(W: Array) -> Array:
    return W / W.sum(axis=1, keepdims=True)


def _slow_chain(random: Generator, n: int) -> Case:
    """The odd tolerances keep a step's change from landing exactly on one."""
    return (np.eye(n) + transitions(random, n)) / 2, pick(random, [0.0123, 0.00123, 1.23e-6])


def _steps(A: Array, tolerance: float, size: Callable[[Array], float]) -> int:
    p, steps = np.full(len(A), 1 / len(A)), 1
    while size(p @ A - p) >= tolerance:
        p, steps = p @ A, steps + 1
    return steps


@exercise(
    cases=_slow_chain,
    hint="Start from equal shares, and compare the scores after each step with those before it.",
    slips={
        "Nothing seemed to change. Did you take absolute values, and step with p @ A?": lambda A, limit: 1,
        "Nearly. Count the last step too.": lambda A, limit: steps_to_settle(A, limit) - 1,
        "Sum the changes, rather than taking the largest.": lambda A, limit: _steps(
            A, limit, lambda change: np.abs(change).max()
        ),
    },
)
def steps_to_settle(A: Array, tolerance: float) -> int:
    return _steps(A, tolerance, lambda change: np.abs(change).sum())
