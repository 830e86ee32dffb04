"""How far a macro accuracy can be trusted. The word is the unit: another sample would have other words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_DRAWS: dict[str, Any] = {"n_resamples": 9_999, "batch": 500, "vectorized": True, "rng": 0}


class Comparison(NamedTuple):
    difference: float  # the first less the second
    low: float
    high: float
    p: float


def bootstrap_interval(*groups: ArrayLike) -> tuple[float, float]:
    """A 95% percentile interval for a group's mean, or for the difference of two groups' means."""
    from scipy import stats  # slow to import

    samples = _sorted(groups)
    if min(map(len, samples)) < 2:
        return (float(_mean(*samples)),) * 2
    low, high = stats.bootstrap(samples, _mean, method="percentile", **_DRAWS).confidence_interval
    return float(low), float(high)


def paired_test(first: ArrayLike, second: ArrayLike) -> Comparison:
    """The mean difference over the same words, its interval, and a two-sided sign-flip permutation test."""
    gaps = np.subtract(np.asarray(first, dtype=float), np.asarray(second))
    # Facing the gaps one way makes p the same when the two sides are swapped.
    return Comparison(
        float(gaps.mean()), *bootstrap_interval(gaps), _p("samples", gaps * np.sign(gaps.sum()))
    )


def unpaired_test(first: ArrayLike, second: ArrayLike) -> Comparison:
    """The same for two separate groups of words, such as nouns and verbs."""
    difference = float(_mean(*_sorted((first, second))))
    return Comparison(difference, *bootstrap_interval(first, second), _p("independent", first, second))


def _p(kind: Any, *groups: ArrayLike) -> float:
    from scipy import stats

    samples = _sorted(groups)
    if min(map(len, samples)) < 2:
        return 1.0
    return float(stats.permutation_test(samples, _mean, permutation_type=kind, **_DRAWS).pvalue)


def _mean(first: Any, second: Any = None, axis: int = -1) -> Any:
    return first.mean(axis) - (0 if second is None else second.mean(axis))


def _sorted(groups: tuple[ArrayLike, ...]) -> Any:
    return [np.sort(np.asarray(group, dtype=float)) for group in groups]  # so that order cannot matter
