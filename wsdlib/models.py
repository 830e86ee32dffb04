"""Equations 1 to 8 of Yang and Huang (2012), in the paper's order and symbols.

Matrices are indexed [j, i]: from node v_j to node v_i. Every formula works cell by cell, so the same
line serves one graph, a stack of graphs, or only the links of a sparse graph.

    W  the weights of the links         R  rate(v_j, v_i)
    A  the transition probabilities     d  the damping factor
    U  where a jump lands: 1/n          M  the bracket of Eq. 5, 6 or 7
"""

from typing import Any

import numpy as np

Cells = Any  # a number, or an array of any shape


def transitions(W: Cells, out: Cells, U: Cells) -> Cells:
    """Eqs. 1 and 2: A. `out` is Out(v_j), the sum of row j of W. A node with no links goes where jumps do."""
    return np.where(out > 0, W / np.where(out > 0, out, 1), U)


def step(p: Cells, M: Cells) -> Cells:
    """Eqs. 3 and 4: p(v_i) = Σ_j M_ji × p(v_j), with p as a row."""
    return p @ M


def pagerank(A: Cells, R: Cells, d: float, U: Cells) -> Cells:
    """Eq. 5: follow a link with probability d, and otherwise jump."""
    return (1 - d) * U + d * A


def model1(A: Cells, R: Cells, d: float, U: Cells) -> Cells:
    """Eq. 6: the rate takes the place of d, so far words pass on less by links and more by jumps."""
    return (1 - R) * U + R * A


def model2(A: Cells, R: Cells, d: float, U: Cells) -> Cells:
    """Eq. 7: the rate weakens the links, and leaves the jumps alone."""
    return (1 - d) * U + d * A * R


def rate(distance: Cells, lam: float) -> Cells:
    """Eq. 8: R halves with every λ words of distance.

    >>> rate(np.array([1, 2, 4]), lam=2).round(3)
    array([0.707, 0.5  , 0.25 ])
    """
    return np.exp2(-distance / lam)


def distance(here: Cells, there: Cells) -> Cells:
    """Eq. 8's distance between two positions: the number of words between them, plus 1."""
    return np.maximum(np.abs(here - there), 1)
