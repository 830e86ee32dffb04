"""Markov chains that fail, and how fast the others settle."""

import math

import numpy as np
from numpy.random import Generator

from . import Array, Case, exercise
from .cases import damping, pick, transitions


def _with_dangling_rows(random: Generator, n: int) -> Case:
    return (transitions(random, n) * (random.random((n, 1)) < 0.6),)


@exercise(
    examples=[(np.array([[0.0, 1.0], [0.0, 0.0]]),)],
    cases=_with_dangling_rows,
    hint="Any number of rows may be dangling, and the others must stay as they are.",
    slips={
        "You replaced every zero. Only a whole row of zeros is dangling.": lambda A: np.where(
            A == 0, 1 / len(A), A
        ),
        "You filled a column. Look up keepdims.": lambda A: np.where(A.sum(axis=1) == 0, 1 / len(A), A),
    },
)
def repair_dangling(A: Array) -> Array:
    return np.where(A.sum(axis=1, keepdims=True) == 0, 1 / len(A), A)


@exercise(
    cases=lambda random, n: (damping(random), pick(random, [1e-2, 1e-3, 1e-6, 1e-9])),
    hint="Take logarithms of both sides, and solve for k.",
    slips={
        "Steps come in whole numbers.": lambda d, limit: math.log(limit, d),
        "Round up: after that many steps the error is still too large.": lambda d, limit: int(
            math.log(limit, d)
        ),
        "Round up, not to the nearest.": lambda d, limit: round(math.log(limit, d)),
    },
)
def steps_needed(d: float, tolerance: float) -> int:
    return math.ceil(math.log(tolerance, d))
