"""Context words vote for senses."""

from numpy.random import Generator

from . import Array, Case, exercise
from .cases import counts, half_life, words


def _scores(random: Generator, n: int) -> Case:
    return ({label: int(random.integers(1, 6)) / 10 for label in words(random, n)},)


@exercise(
    cases=_scores,
    hint="Which labels have the highest score, and how many of them are there?",
    slips={
        "That is the best score. Return its label.": lambda scores: max(scores.values()),
        "Two labels share the best score here.": lambda scores: max(scores, key=scores.get),
        "Only a tie for first place counts.": lambda scores: (
            winner(scores) if len(set(scores.values())) == len(scores) else "undecided"
        ),
    },
)
def winner(scores: dict[str, float]) -> str:
    best = [label for label, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else "undecided"


@exercise(
    cases=lambda random, n: (counts(random, n + 1, 2 + n // 5), counts(random, n + 1), half_life(random)),
    hint="A word that is lam positions away has half a vote. Work out each word's share, then each sense's total.",
    slips={
        "Every word has a full vote. Far words should count for less.": lambda W, far, lam: W.sum(axis=0),
        "That is a total for each word, not for each sense.": lambda W, far, lam: (
            0.5 ** (far / lam) * W.sum(axis=1)
        ),
        "A larger lam should make the votes fade more slowly.": lambda W, far, lam: 0.5 ** (far * lam) @ W,
        "Use the argument lam, not a fixed 2.": lambda W, far, lam: weighted_vote(W, far, 2),
    },
)
def weighted_vote(weights: Array, distances: Array, lam: float) -> Array:
    return 0.5 ** (distances / lam) @ weights
