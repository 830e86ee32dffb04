"""Pooled vectors, and jumps that favour some nodes."""

import numpy as np

from . import Array, exercise
from .cases import counts, damping, transitions


def _unit(V: Array) -> Array:
    return V / np.linalg.norm(V, axis=-1, keepdims=True)


@exercise(
    cases=lambda random, n: (counts(random, n, 2 + n // 3),),
    hint="Only each row's direction should matter, and the result should have length 1.",
    slips={
        "The longest vector is dominating. Scale each row before you add.": lambda V: _unit(V.sum(axis=0)),
        "Scale the result to length 1 as well.": lambda V: _unit(V).mean(axis=0),
    },
)
def pooled(V: Array) -> Array:
    return _unit(_unit(V).sum(axis=0))


@exercise(
    cases=lambda random, n: (transitions(random, n), counts(random, n), damping(random)),
    hint="From any node, the surfer follows a link with probability d, and otherwise jumps to a seed.",
    slips={
        "Your rows do not sum to 1, because the seeds do not.": lambda A, seeds, d: (1 - d) * seeds + d * A,
        "The seeds say where a jump lands, so they run along each row.": lambda A, seeds, d: (
            (1 - d) * seeds[:, None] / seeds.sum() + d * A
        ),
    },
)
def restart_matrix(A: Array, seeds: Array, d: float) -> Array:
    return (1 - d) * seeds / seeds.sum() + d * A
