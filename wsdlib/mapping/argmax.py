"""The paper's mapping (§1.4, item 3): of a label's candidates, the one that suits this sentence best."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..relations import Cooccurrence, WordRelation
from .automatic import ranked_candidates

if TYPE_CHECKING:
    import pandas as pd

GAMMA = 0.5
# Chosen on SemEval's training split
SHORTLIST, CANDIDATES, CLOSENESS_WEIGHT = 10, 3, 0.5


@lru_cache(maxsize=5_000)
def concept_candidates(word: str, label: str, similarity: WordRelation) -> tuple[str, ...]:
    """The label's candidates that are closest to one of the word's own concepts.

    The paper's candidates were HowNet concepts, each tied to one sense. A dictionary's are not.
    """
    shortlist = dict(list(ranked_candidates(word, label).items())[:SHORTLIST])
    closeness = similarity.between([(word,)], [(other,) for other in shortlist])[0]
    scores = np.array(list(shortlist.values())) + CLOSENESS_WEIGHT * closeness
    return tuple(list(shortlist)[i] for i in np.argsort(-scores, kind="stable")[:CANDIDATES])


def _sums(candidates: Sequence[str], context: Sequence[str], similarity: WordRelation) -> Floats:
    """For each candidate: its summed similarity to the context, its summed co-occurrence, and their mix.

    As printed, both sums are normalised over this same context and so equal 1 for every candidate.
    We leave them unnormalised, and scale each by its largest value so that γ balances like with like.
    """
    rows, columns = [(word,) for word in candidates], [(word,) for word in context]
    sums = np.array(
        [relation.between(rows, columns).sum(axis=1) for relation in (similarity, Cooccurrence())]
    )
    simi, cooc = sums / sums.max(axis=1, keepdims=True, initial=1e-300)
    return np.array([simi, cooc, GAMMA * simi + (1 - GAMMA) * cooc])


@lru_cache(maxsize=20_000)
def paper_stand_ins(
    word: str, label: str, context: tuple[str, ...], similarity: WordRelation
) -> tuple[str, ...]:
    """The one Chinese word that takes the label's place in this context; none if the label has no candidate."""
    candidates = concept_candidates(word, label, similarity)
    return (candidates[_sums(candidates, context, similarity)[-1].argmax()],) if candidates else ()


def candidate_scores(
    word: str, label: str, context: Sequence[str], similarity: WordRelation
) -> "pd.DataFrame":
    """What `paper_stand_ins` chooses from."""
    import pandas as pd

    candidates = concept_candidates(word, label, similarity)
    columns = ["similarity", "co-occurrence", "score"]
    return pd.DataFrame(
        _sums(candidates, context, similarity).T, pd.Index(candidates, name="candidate"), columns
    )
