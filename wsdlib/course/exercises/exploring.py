"""Explaining an answer."""

import numpy as np
from numpy.random import Generator

from . import Array, Case, exercise
from .cases import fractions, words


def _gifts(random: Generator, n: int) -> Case:
    right, chosen = random.permutation(3)[:2].tolist()
    return random.random((n + 1, 3)).round(3), right, chosen


@exercise(
    cases=_gifts,
    hint="Only two columns matter. Which word does most to put the wrong one ahead?",
    slips={
        "That word gives much to both senses. Look at the difference.": lambda given, right, chosen: given[
            :, chosen
        ].argmax(),
        "That is the most helpful word. Turn the difference round.": lambda given, right, chosen: (
            most_misleading(given, chosen, right)
        ),
    },
)
def most_misleading(given: Array, right: int, chosen: int) -> int:
    return int(np.argmax(given[:, chosen] - given[:, right]))


@exercise(
    cases=lambda random, n: (dict(zip(words(random, n), fractions(random, n).tolist(), strict=True)),),
    hint="Find the two highest scores. Their gap should not change if all the scores are doubled.",
    slips={
        "Compare the best with the second best, not with the worst.": lambda scores: (
            np.ptp(list(scores.values())) / sum(scores.values())
        ),
        "That lead shrinks as the sentence grows. Give it as a share.": lambda scores: (
            margin(scores) * sum(scores.values())
        ),
    },
)
def margin(scores: dict[str, float]) -> float:
    *_, second, best = sorted(scores.values())
    return (best - second) / sum(scores.values())
