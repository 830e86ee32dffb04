"""Stand-ins found without a person: words glossed like the label that also behave like the ambiguous word."""

from functools import lru_cache

import numpy as np

from ..arrays import unit
from ..dictionary import entries, phrases
from ..vectors import neighbour_vectors
from .glosses import matches, terms

# Chosen on SemEval's training split
STAND_INS = 8
GLOSS_WEIGHT, CHARACTER_WEIGHT, OWN_GLOSS_WEIGHT, AGREEMENT_WEIGHT = 2.0, 1.5, 0.5, 0.5


@lru_cache(maxsize=20_000)
def ranked_candidates(word: str, label: str) -> dict[str, float]:
    """Words with a gloss like the label, and how well each would stand in for `word`; the best first."""
    vectors = neighbour_vectors()
    glossed: dict[int, float] = {}
    for phrase, weight in _wordings(word, label).items():
        for number, cosine in zip(*(part.tolist() for part in matches(phrase)), strict=True):
            glossed[number] = max(glossed.get(number, 0), weight * cosine)
    glossed.pop(vectors.index.get(word, -1), None)
    words = [vectors.words[number] for number in glossed]
    directions = unit(vectors.table[list(glossed), 0].astype(float))

    # Chinese synonyms often share a character: 补 (bǔ, to mend) and 修补 (xiūbǔ, to mend).
    shares_character = np.array([not set(word).isdisjoint(other) for other in words])
    scores = np.array(list(glossed.values())) * (GLOSS_WEIGHT + CHARACTER_WEIGHT * shares_character)
    scores += directions @ vectors.of([(word,)])[0, 0]
    # An English word has senses of its own; the leading candidates settle which one is meant.
    leading = np.argsort(-scores, kind="stable")[:STAND_INS]
    scores += AGREEMENT_WEIGHT * directions @ unit(directions[leading].sum(axis=0))
    return {words[i]: float(scores[i]) for i in np.argsort(-scores, kind="stable")[:50]}


def _wordings(word: str, label: str) -> dict[str, float]:
    """The label's phrases, and at a lower weight the word's own definitions that mention the label."""
    given = phrases(label) or [label]
    definitions = [phrases(text) for entry in entries(word) for text in entry.definitions]
    related = [found for found in definitions if terms(label) <= terms(" ".join(found))]
    return {phrase: OWN_GLOSS_WEIGHT for found in related for phrase in found} | dict.fromkeys(given, 1.0)


def automatic_stand_ins(word: str, label: str) -> tuple[str, ...]:
    """The best few candidates; none if the dictionary knows no word of the label.

    >>> "蔬菜" in automatic_stand_ins("菜", "vegetable")
    True
    """
    return tuple(ranked_candidates(word, label))[:STAND_INS]
