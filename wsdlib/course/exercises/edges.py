"""Weights from counts, and a stand-in for a label."""

import numpy as np
from numpy.random import Generator

from . import Array, Case, exercise
from .cases import counts, fractions, pick


def _ratio(C: Array) -> Array:
    return C * C.sum() / np.outer(C.sum(axis=1), C.sum(axis=0))


@exercise(
    examples=[(np.array([[6.0, 2.0], [0.0, 2.0]]),)],
    cases=lambda random, n: (counts(random, n, n + 1),),
    hint="What count would chance alone put in each cell, given its row's and its column's totals?",
    slips={
        "Use the natural logarithm.": lambda C: ppmi_table(C) / np.log(2),
        "That is PMI. Cut it off at zero.": lambda C: np.log(_ratio(C)),
    },
)
def ppmi_table(C: Array) -> Array:
    return np.log(np.maximum(_ratio(C), 1))


def _candidates(random: Generator, n: int) -> Case:
    return fractions(random, n + 1, 2), 10 * counts(random, n + 1, 2), pick(random, [0.3, 0.5, 0.7])


def _best(similarity: Array, cooccurrence: Array, gamma: float) -> int:
    return int(np.argmax(gamma * similarity + (1 - gamma) * cooccurrence))


@exercise(
    # Scaling by the maximum and by the sum seldom disagree on random numbers.
    examples=[(np.array([[0.5, 0.3], [0.1, 0.1], [0, 0.1]]), np.array([[0.0, 0], [40, 20], [30, 50]]), 0.5)],
    cases=_candidates,
    hint="Each candidate has two sums. Bring both kinds to a scale on which the best has 1, and then mix.",
    slips={
        "The counts are drowning the similarities. Scale each kind first.": lambda s, c, gamma: _best(
            s.sum(axis=1), c.sum(axis=1), gamma
        ),
        "Scale each kind by its largest value, not by its total.": lambda s, c, gamma: _best(
            s.sum(axis=1) / s.sum(), c.sum(axis=1) / c.sum(), gamma
        ),
        "gamma weighs the similarity, and 1 - gamma the co-occurrence.": lambda s, c, gamma: best_candidate(
            s, c, 1 - gamma
        ),
    },
)
def best_candidate(simi: Array, cooc: Array, gamma: float) -> int:
    s, c = simi.sum(axis=1), cooc.sum(axis=1)
    return _best(s / s.max(), c / c.max(), gamma)
