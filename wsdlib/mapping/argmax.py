"""The paper's mapping (§1.4, item 3): of a label's candidates, the one that suits this sentence best."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..counts import peoples_daily
from ..relations import Cooccurrence, WordRelation
from .automatic import ranked_candidates

if TYPE_CHECKING:
    import pandas as pd

GAMMA = 0.5
# Chosen on SemEval's training split
SHORTLIST, CANDIDATES = 20, 2
CLOSENESS_WEIGHT, FREQUENCY_WEIGHT, TYPICAL_PAIRS = 2.0, 1.5, 1500


@lru_cache(maxsize=5_000)
def concept_candidates(word: str, label: str, similarity: WordRelation) -> tuple[str, ...]:
    """The label's candidates that are closest to one of the word's own concepts.

    The paper's candidates were HowNet concepts, each tied to one sense. A dictionary's are not.
    Raw counts favour whichever sense has the commoner word, so we also prefer words of one middling frequency.
    """
    shortlist = dict(list(ranked_candidates(word, label).items())[:SHORTLIST])
    closeness = similarity.between([(word,)], [(other,) for other in shortlist])[0]
    counts = peoples_daily()
    pairs = np.array([counts.totals[counts.numbers([other])].sum() for other in shortlist])
    oddness = np.abs(np.log((pairs + 10) / TYPICAL_PAIRS))
    scores = np.array(list(shortlist.values())) + CLOSENESS_WEIGHT * closeness - FREQUENCY_WEIGHT * oddness
    return tuple(list(shortlist)[i] for i in np.argsort(-scores, kind="stable")[:CANDIDATES])


def _scores(
    candidates: Sequence[Sequence[str]], context: Sequence[str], similarity: WordRelation
) -> list[Floats]:
    """For each label's candidates: their summed similarity to the context, summed co-occurrence, and the mix.

    As printed, both sums are normalised over this same context and so equal 1 for every candidate.
    We leave them unnormalised, and scale each by its largest value so that γ balances like with like.
    """
    rows, columns = [(word,) for words in candidates for word in words], [(word,) for word in context]
    sums = np.array(
        [relation.between(rows, columns).sum(axis=1) for relation in (similarity, Cooccurrence())]
    )
    by_label = np.split(sums, np.cumsum([len(words) for words in candidates])[:-1], axis=1)
    scaled = (part / part.max(axis=1, keepdims=True, initial=1e-300) for part in by_label)
    return [np.array([simi, cooc, GAMMA * simi + (1 - GAMMA) * cooc]) for simi, cooc in scaled]


@lru_cache(maxsize=20_000)
def paper_stand_ins(
    word: str, labels: tuple[str, ...], context: tuple[str, ...], similarity: WordRelation
) -> dict[str, tuple[str, ...]]:
    """The one Chinese word that takes each label's place in this context; none for a label with no candidate."""
    candidates = [concept_candidates(word, label, similarity) for label in labels]
    scored = zip(labels, candidates, _scores(candidates, context, similarity), strict=True)
    return {label: (words[scores[-1].argmax()],) if words else () for label, words, scores in scored}


def candidate_scores(
    word: str, label: str, context: Sequence[str], similarity: WordRelation
) -> "pd.DataFrame":
    """What `paper_stand_ins` chooses from."""
    import pandas as pd

    candidates = concept_candidates(word, label, similarity)
    (scores,) = _scores([candidates], context, similarity)
    return pd.DataFrame(
        scores.T, pd.Index(candidates, name="candidate"), ["similarity", "co-occurrence", "score"]
    )
