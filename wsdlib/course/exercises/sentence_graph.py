"""From a sentence to its graph."""

import numpy as np
from numpy.random import Generator

from . import Array, Case, exercise
from .cases import counts, positions


def _senses(random: Generator, n: int) -> Case:
    W = counts(random, n + 1, n + 1)
    return W + W.T, positions(random, n + 1)


@exercise(
    cases=_senses,
    hint="A weight stays only where its row and its column have different positions.",
    slips={
        "You cleared the diagonal, but two senses share a position too.": lambda W, at: (
            W * (1 - np.eye(len(W)))
        ),
        "You kept exactly the links that should go.": lambda W, at: W * (at[:, None] == at),
    },
)
def unlink_rivals(W: Array, positions: Array) -> Array:
    return W * (positions[:, None] != positions)


def _sentence(random: Generator, n: int) -> Case:
    is_content, target = random.random(2 * n + 1) < 0.7, int(random.integers(2 * n + 1))
    is_content[target] = True
    return is_content, target, int(random.integers(1, 4))


@exercise(
    cases=_sentence,
    hint="Treat each side alone. A side may have fewer content words than the window.",
    slips={
        "You counted all tokens. Drop the function words first, and then count.": lambda content, at, size: [
            i for i in in_window(content, at, size) if abs(i - at) <= size
        ],
        "On the left, the nearest words are the last in the list.": lambda content, at, size: [
            *np.flatnonzero(content[:at])[:size],
            *(i for i in in_window(content, at, size) if i > at),
        ],
        "Leave the target itself out.": lambda content, at, size: sorted([at, *in_window(content, at, size)]),
    },
)
def in_window(is_content: Array, target: int, window: int) -> list[int]:
    left = [i for i in range(target) if is_content[i]]
    right = [i for i in range(target + 1, len(is_content)) if is_content[i]]
    return left[-window:] + right[:window]
