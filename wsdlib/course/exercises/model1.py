"""Distance, and the first model that uses it."""

import numpy as np

from . import Array, exercise
from .cases import half_life, positions


@exercise(
    cases=lambda random, n: (positions(random, n), half_life(random)),
    hint="Build the table of distances first, and then turn each into a rate.",
    slips={
        "A distance is at least 1, even within one position.": lambda at, lam: (
            0.5 ** (np.abs(at[:, None] - at) / lam)
        ),
        "A distance is the same in both directions.": lambda at, lam: (
            0.5 ** (np.maximum(1, at[:, None] - at) / lam)
        ),
        "Use the argument lam, not a fixed 2.": lambda at, lam: rate_matrix(at, 2),
    },
)
def rate_matrix(positions: Array, lam: float) -> Array:
    return 0.5 ** (np.maximum(1, np.abs(positions[:, None] - positions)) / lam)


@exercise(
    cases=lambda random, n: (int(random.integers(2, 5 * n)),),
    hint="Gather the terms in r. When is the factor in front of r zero?",
    slips={"Missing links are not the only ones that suffer. Gather the terms in r.": lambda n: 0},
)
def break_even(n: int) -> float:
    return 1 / n
