"""Checking the printed tables in this folder against each other and the key, for `wsdlib.paper.errata`."""

from collections.abc import Iterator

import pandas as pd

from wsdlib.experiments.corpus import Corpus
from wsdlib.experiments.evaluation import evaluate
from wsdlib.experiments.uncertainty import paired_test
from wsdlib.paper import printed, printed_table3

GAIN_OVER_TORMD, VERB_GAIN_OVER_TORMD, VERBS_ABOVE_MFS = 0.031, 0.073, 8  # as the paper states them


def errata(test: Corpus | None) -> pd.DataFrame:
    """What the printed rows alone reveal and, given SemEval's test split, what its key does."""
    found = [*_against_the_rows(), *(() if test is None else _against_the_key(test))]
    table = pd.DataFrame(found, columns=["what", "printed", "recomputed"]).set_index("what")
    return table.assign(printed=table["printed"].map("{:.3g}".format))


def _against_the_rows() -> Iterator[tuple[str, float, str]]:
    rows = printed_table3()
    verbs, best = rows[rows["pos"] == "verb"], rows["Cooc_Model_2"]
    gain, low, high, _ = paired_test(best, rows["TorMD"])
    yield "TorMD's mean for verbs", printed.TABLE_3_MEANS["TorMD"]["verb"], f"{verbs['TorMD'].mean():.3f}"
    yield "Gain over TorMD for verbs", VERB_GAIN_OVER_TORMD, f"{(best - verbs['TorMD']).mean():.3f}"
    yield "Verbs that beat the printed MFS", VERBS_ABOVE_MFS, f"{(best - verbs['MFS'] > 0).sum()}"
    interval = f"{gain:.3f} ({low:.3f} to {high:.3f})"
    yield "Gain over TorMD, with its interval", GAIN_OVER_TORMD, interval
    yield "MFS, from its column", printed.TABLE_2["MFS"], f"{rows['MFS'].mean():.3f}"


def _against_the_key(test: Corpus) -> Iterator[tuple[str, float, str]]:
    if len(test) != printed.TABLE_1["test"].sum():
        raise ValueError(f"The errata need all of SemEval's test split, load_semeval(), not {test.name}.")
    words = evaluate(test, lambda instance: None).per_word.rename(columns={"senses": "senses in the key"})
    yield "MFS, from the key", printed.TABLE_2["MFS"], f"{words['mfs'].mean():.3f}"
    for word, row in printed_table3().join(words).iterrows():
        name, accuracy, instances = f"{word} {row['pinyin']}", row["Cooc_Model_2"], row["instances"]
        if abs(row["MFS"] - row["mfs"]) > 0.0015:
            yield f"MFS for {name}", row["MFS"], f"{row['mfs']:.3f}"
        if row["senses"] != row["senses in the key"]:
            yield f"Senses of {name}", row["senses"], f"{row['senses in the key']}"
        right = accuracy * instances
        if abs(right - round(right)) > 0.00101 * instances:  # more than a cut-off third decimal
            yield f"Cooc_Model_2 for {name}", accuracy, f"would be {right:.2f} right of {instances}"
