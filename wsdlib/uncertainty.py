"""How far a macro accuracy can be trusted. The word is the unit: another sample would have other words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_SAMPLES = 10_000


class Comparison(NamedTuple):
    difference: float  # the first less the second
    low: float
    high: float
    p: float


def bootstrap_interval(per_word: ArrayLike) -> tuple[float, float]:
    """A 95% percentile interval for the mean, from resampling the words. Seeded, and blind to their order."""
    values = np.sort(np.asarray(per_word, dtype=float))
    random = np.random.default_rng(0)
    means = [random.choice(values, (_SAMPLES // 20, len(values))).mean(axis=1) for _ in range(20)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def paired_test(first: ArrayLike, second: ArrayLike) -> Comparison:
    """The mean difference over the same words, its interval, and a two-sided sign-flip permutation test."""
    gaps = np.sort(np.asarray(first, dtype=float) - np.asarray(second, dtype=float))
    random = np.random.default_rng(0)
    flipped = [random.choice([-1.0, 1.0], (_SAMPLES // 20, len(gaps))) @ gaps for _ in range(20)]
    as_large = np.count_nonzero(np.abs(flipped) >= abs(gaps.sum()) - 1e-12)
    return Comparison(float(gaps.mean()), *bootstrap_interval(gaps), (1 + int(as_large)) / (1 + _SAMPLES))
