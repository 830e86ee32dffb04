"""The English benchmark: F1 by data set and part of speech, the walk's steps, and the paper's claims."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Floats, distinct
from ..corpora.all_words import load_all_words
from ..corpora.corpus import Corpus
from ..corpora.files import embedded, own_files, progress_bar
from ..languages.english.wordnet import LETTERS, PARTS_OF_SPEECH
from ..methods import METHODS, Method
from ..relations import GlossVectors, WordNetWalk
from .evaluation import evaluate
from .scores import Scores
from .uncertainty import Comparison, bootstrap_interval, paired_test

LAMBDAS, WINDOWS, STEPS = (0.5, 1, 2, 4, 8, 16), (1, 2, 4, 8), (0, 1, 2, 3, 4)
_INDEX = {
    "methods": ["method", "group"],
    "steps": ["prior", "steps"],
    "sweeps": ["edges", "prior", "model", "lam", "window"],
    "claims": ["edges", "prior", "comparison", "group"],
}
_PAIRS = (("model2", "pagerank"), ("model1", "pagerank"), ("model2", "model1"), ("model2", "sum"))


def f1_table(scores: Scores) -> pd.DataFrame:
    """F1 with its 95% interval: on all instances, on each data set, and on each part of speech."""
    credit, rows = np.array(scores.credit), {}
    for name, members in _groups(scores.corpus).items():
        low, high = bootstrap_interval(_by_word(scores.corpus, credit, members))
        rows[name] = len(members), credit[members].mean(), max(low, 0), min(high, 1)
    return pd.DataFrame.from_dict(rows, "index", columns=["instances", "F1", "low", "high"]).rename_axis(
        "group"
    )


def f1_gain(first: Scores, second: Scores, group: str = "all") -> Comparison:
    """The first's F1 less the second's, in one of `f1_table`'s groups. A paired test."""
    if [item.id for item in first.corpus] != [item.id for item in second.corpus]:
        raise ValueError("The two scores are for different data. Evaluate both methods on one corpus.")
    if group not in (groups := _groups(first.corpus)):
        raise ValueError(f"group must be one of {', '.join(groups)}, not {group!r}.")
    return paired_test(_by_word(first.corpus, np.subtract(first.credit, second.credit), groups[group]), 0)


def _groups(corpus: Corpus) -> dict[str, list[int]]:
    parts: dict[str, list[int]] = {"all": list(range(len(corpus)))}
    classes: dict[str, list[int]] = {f".{letter}": [] for letter in LETTERS}
    for number, item in enumerate(corpus):
        if item.id.count(".") == 3:  # data set, text, sentence, token
            parts.setdefault(item.id.partition(".")[0], []).append(number)
        classes.get(item.word[-2:], []).append(number)
    return parts | {name: own for name, own in zip(PARTS_OF_SPEECH, classes.values(), strict=True) if own}


def _by_word(corpus: Corpus, values: Floats, members: Sequence[int]) -> Floats:
    """One number for each word, with the instances' mean as their mean.

    A word's instances tend to be right or wrong together, so resampling instances would make intervals too narrow.
    """
    words, owners = distinct(corpus[number].word for number in members)
    own = values[list(members)]
    return own.mean() + np.bincount(owners, own - own.mean()) * len(words) / len(own)


def methods_report(neural: bool = False) -> pd.DataFrame:
    """`f1_table` for each preset, with the neighbouring sentences and without."""
    presets = {name: METHODS[name] for name in ["walk", "default", *["neural"] * neural]}
    runs = {name: (load_all_words(), METHODS[name]) for name in ("lesk", "first_sense")}
    for name, method in presets.items():
        runs[name] = load_all_words(), method
        runs[f"{name}, sentence alone"] = load_all_words(around=0), method
    runs["default, no prior"] = load_all_words(), Method(prior=0)
    runs["default, no topic"] = load_all_words(), Method(relation=GlossVectors(topic=0))
    tables = {name: f1_table(evaluate(*runs[name])) for name in progress_bar(runs, "Scoring methods")}
    return pd.concat(tables, names=_INDEX["methods"])


def steps_report() -> pd.DataFrame:
    """The pure walk's F1 after each number of steps, and its gain over one step."""
    rows = {}
    for prior in (1, 0):
        scores = {
            steps: evaluate(load_all_words(), METHODS["walk"].but(relation=WordNetWalk(steps), prior=prior))
            for steps in progress_bar(STEPS, "Scoring steps")
        }
        for steps, own in scores.items():
            gain, low, high, p = f1_gain(own, scores[1])
            rows[prior, steps] = _means(own) | {"gain": gain, "low": low, "high": high, "p": p}
    return _table(rows, "steps")


def claims_report() -> tuple[pd.DataFrame, pd.DataFrame]:
    """F1 across λ and window; and tests between the models at the paper's λ = 2, on the whole sentence.

    Only the sentence graph speaks here: there is no topic, and no neighbouring sentence.
    """
    sweeps, claims = {}, {}
    edges = {"glosses": GlossVectors(topic=0), "walk": WordNetWalk(topic=0)}
    for name, prior in progress_bar([(name, prior) for name in edges for prior in (1, 0)], "Scoring claims"):
        scores = evaluate(
            load_all_words(around=0), Method(relation=edges[name], function_words=0, prior=prior)
        )
        for model, lam, window in _settings():
            sweeps[name, prior, model, lam, window] = _means(
                scores.but(model=model, lam=lam, window=window or None)
            )
        for first, second in _PAIRS:
            pair = scores.but(model=first), scores.but(model=second)
            for group in ("all", "noun", "verb"):
                claims[name, prior, f"{first} - {second}", group] = f1_gain(*pair, group)._asdict()
    return _table(sweeps, "sweeps"), _table(claims, "claims")


def _settings() -> Iterator[tuple[str, float, int]]:
    """Model, λ and window; a window of 0 is the whole sentence."""
    for model in ("pagerank", "model1", "model2"):
        yield from ((model, lam, 0) for lam in (LAMBDAS if model != "pagerank" else [2]))
        yield from ((model, 2, window) for window in WINDOWS)


def _means(scores: Scores) -> dict[str, float]:
    return {name: float(np.take(scores.credit, own).mean()) for name, own in _groups(scores.corpus).items()}


def _table(rows: dict[tuple, dict[str, float]], name: str) -> pd.DataFrame:  # type: ignore[type-arg]
    return pd.DataFrame(list(rows.values()), pd.MultiIndex.from_tuples(rows, names=_INDEX[name]))


def write_report(folder: Path, neural: bool = False) -> pd.DataFrame:
    """Write the four tables as CSV files, and the presets' answers for the official scorer. Return the first."""
    with own_files(folder, "english") as scratch:
        for name in ["walk", "default", *["neural"] * neural]:
            evaluate(load_all_words(), name).save_answers(scratch / f"{name}.key.txt")
        tables = methods_report(neural), steps_report(), *claims_report()
        for name, table in zip(_INDEX, tables, strict=True):
            table.round(5).to_csv(scratch / f"{name}.csv", lineterminator="\n")
    return tables[0]


def recorded_english(table: str = "methods") -> pd.DataFrame:
    """One table from a recorded run of `wsdlib english --neural`: "methods", "steps", "sweeps" or "claims"."""
    if table not in tuple(_INDEX):
        raise ValueError(f"table must be one of {', '.join(_INDEX)}, not {table!r}.")
    return pd.read_csv(embedded(f"data/recorded_english/{table}.csv"), index_col=_INDEX[table])
