"""The paper's claims, each broken into comparisons and tested on our data; and its errata."""

from collections.abc import Iterator

import pandas as pd

from ..corpora.files import embedded_module
from ..experiments.corpus import Corpus
from ..experiments.uncertainty import Comparison, paired_test, paired_tests, unpaired_test
from .printed import printed_table3
from .study import LAMBDAS, WINDOWS, Study

HOLDS, FAILS, CLOSE = "holds", "does not hold", "too close to call"
LEVEL = 0.05
_TRIOS = [(f"Original_{edges}", f"{edges}_Model_1", f"{edges}_Model_2") for edges in ("Simi", "Cooc")]


def _gaps(study: Study) -> Iterator[tuple[str, str, "pd.Series[float]"]]:
    """(claim, comparison, each word's difference). The claim needs each mean difference to be positive."""
    at = study.per_word
    for original, one, two in _TRIOS:
        yield "Model 2 beats PageRank", f"{two} − {original}", at(two) - at(original)
        yield "PageRank beats Model 1", f"{original} − {one}", at(original) - at(one)
    for original, _, two in _TRIOS:
        for w in WINDOWS:
            gaps = at(two, window=w) - at(original, window=w)
            yield "Model 2 beats PageRank at every window", f"{two} − {original}, window {w or 'all'}", gaps
        for w in WINDOWS[1:]:
            gaps = at(two, window=1) - at(two, window=w)
            yield "Window 1 is best for Model 2", f"{two}: window 1 − window {w or 'all'}", gaps
        for lam in (lam for lam in LAMBDAS if lam != 2):
            gaps = at(two, window=1) - at(two, window=1, lam=lam)
            yield "λ = 2 is best for Model 2", f"{two}, window 1: λ 2 − λ {lam}", gaps
    for simi, cooc in zip(*_TRIOS, strict=True):
        yield "Co-occurrence beats similarity", f"{cooc} − {simi}", at(cooc) - at(simi)


def comparisons(study: Study | None = None) -> pd.DataFrame:
    """Each comparison that a claim rests on, with its 95% interval and p-value."""
    study = study or Study()
    named = {(claim, comparison): gaps for claim, comparison, gaps in _gaps(study)}
    found = [(*name, *test) for name, test in zip(named, paired_tests([*named.values()]), strict=True)]
    rows = printed_table3().loc[study.corpus.words]
    gain, is_verb = study.per_word("Cooc_Model_2") - rows["TorMD"], rows["pos"] == "verb"
    if is_verb.any() and not is_verb.all():
        result = unpaired_test(gain[is_verb], gain[~is_verb])
        found.append(("Verbs gain most", "gain over TorMD (quoted): verbs − nouns", *result))
    found.append(("Cooc_Model_2 beats TorMD", "Cooc_Model_2 − TorMD (quoted)", *paired_test(gain, 0)))
    return pd.DataFrame(found, columns=["claim", "comparison", *Comparison._fields])


def verdict(tests: pd.DataFrame) -> str:
    """A claim holds if every comparison is significantly for it, and fails if one is significantly against.

    Many comparisons give many chances of a lucky result, so a failure must pass Bonferroni's stricter level.
    """
    if ((tests["difference"] > 0) & (tests["p"] < LEVEL)).all():
        return HOLDS
    return FAILS if ((tests["difference"] < 0) & (tests["p"] < LEVEL / len(tests))).any() else CLOSE


def claims(study: Study | None = None) -> pd.DataFrame:
    """A verdict on each claim, with the comparison that is least in its favour."""
    rows = {}
    for claim, tests in comparisons(study).groupby("claim", sort=False):
        weakest = tests.iloc[tests["difference"].argmin()].drop("claim").rename({"comparison": "weakest"})
        in_favour = f"{(tests['difference'] > 1e-12).sum()} of {len(tests)}"
        rows[claim] = {"verdict": verdict(tests), "in favour": in_favour, **weakest}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("claim")


def errata(test: Corpus | None = None) -> pd.DataFrame:
    """What the printed rows alone reveal and, given SemEval's test split, what its key does."""
    return embedded_module("data.paper_errata").errata(test)
