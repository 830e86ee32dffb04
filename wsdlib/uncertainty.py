"""How far a macro accuracy can be trusted. The word is the unit: another sample would have other words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

_BLOCK, _BLOCKS = 500, 20  # 10,000 samples, drawn in blocks to bound the memory


class Comparison(NamedTuple):
    difference: float  # the first less the second
    low: float
    high: float
    p: float


def _resampled_means(values: Floats, seed: int = 0) -> Floats:
    random = np.random.default_rng(seed)
    return np.concatenate([random.choice(values, (_BLOCK, len(values))).mean(axis=1) for _ in range(_BLOCKS)])


def _middle_95(samples: Floats) -> tuple[float, float]:
    low, high = np.percentile(samples, [2.5, 97.5]).tolist()
    return low, high


def _p_value(by_chance: ArrayLike, observed: float) -> float:
    return (1 + int(np.count_nonzero(np.abs(by_chance) >= abs(observed) - 1e-12))) / (1 + _BLOCK * _BLOCKS)


def _sorted(values: ArrayLike) -> Floats:
    return np.sort(np.asarray(values, dtype=float))  # so that the order of the words cannot matter


def bootstrap_interval(per_word: ArrayLike) -> tuple[float, float]:
    """A 95% percentile interval for the mean, from resampling the words with a fixed seed."""
    return _middle_95(_resampled_means(_sorted(per_word)))


def paired_test(first: ArrayLike, second: ArrayLike) -> Comparison:
    """The mean difference over the same words, its interval, and a two-sided sign-flip permutation test."""
    gaps, random = _sorted(np.subtract(np.asarray(first), np.asarray(second))), np.random.default_rng(0)
    sizes = _sorted(np.abs(gaps))  # so that swapping the two sides gives the very same p
    flipped = [random.choice([-1.0, 1.0], (_BLOCK, len(gaps))) @ sizes for _ in range(_BLOCKS)]
    return Comparison(float(gaps.mean()), *bootstrap_interval(gaps), _p_value(flipped, gaps.sum()))


def unpaired_test(first: ArrayLike, second: ArrayLike) -> Comparison:
    """The same for two separate groups of words, such as nouns and verbs."""
    a, b = _sorted(first), _sorted(second)
    mixed = np.random.default_rng(0).permuted(np.tile([*a, *b], (_BLOCK * _BLOCKS, 1)), axis=1)
    difference, by_chance = (
        float(a.mean() - b.mean()),
        mixed[:, : len(a)].mean(1) - mixed[:, len(a) :].mean(1),
    )
    interval = _middle_95(_resampled_means(a) - _resampled_means(b, seed=1))
    return Comparison(difference, *interval, _p_value(by_chance, difference))
