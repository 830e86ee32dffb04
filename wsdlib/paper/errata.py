"""Where the paper's numbers disagree with each other, or with the data."""

import pandas as pd

from ..corpora import Corpus
from ..evaluation import evaluate
from ..uncertainty import paired_test
from . import printed


def errata(test: Corpus | None = None) -> pd.DataFrame:
    """What the printed rows alone reveal and, given SemEval's test split, what its key does."""
    rows = printed.printed_table3()
    verbs = rows[rows["pos"] == "verb"]
    gain = paired_test(rows["Cooc_Model_2"], rows["TorMD"])
    printed_gain = printed.TABLE_2["Cooc_Model_2"] - printed.TABLE_2["TorMD"]
    found = [
        ("TorMD's mean for verbs", printed.TABLE_3_MEANS["TorMD"]["verb"], f"{verbs['TorMD'].mean():.3f}"),
        (
            "Gain over TorMD for verbs",
            printed.VERB_GAIN_OVER_TORMD,
            f"{(verbs['Cooc_Model_2'] - verbs['TorMD']).mean():.3f}",
        ),
        (
            "Verbs that beat the printed MFS",
            printed.VERBS_ABOVE_MFS,
            f"{(verbs['Cooc_Model_2'] > verbs['MFS']).sum()}",
        ),
        (
            "Gain over TorMD, with its interval",
            printed_gain,
            f"{gain.difference:.3f} ({gain.low:.3f} to {gain.high:.3f})",
        ),
        ("MFS, from its column", printed.TABLE_2["MFS"], f"{rows['MFS'].mean():.3f}"),
    ]
    if test is not None:
        words = evaluate(test).per_word.loc[rows.index]
        found.append(("MFS, from the key", printed.TABLE_2["MFS"], f"{words['mfs'].mean():.3f}"))
        for word, row in rows.join(words.rename(columns={"senses": "senses in the key"})).iterrows():
            name, right = f"{word} {row['pinyin']}", row["Cooc_Model_2"] * row["instances"]
            if abs(row["MFS"] - row["mfs"]) > 0.0015:
                found.append((f"MFS for {name}", row["MFS"], f"{row['mfs']:.3f}"))
            if row["senses"] != row["senses in the key"]:
                found.append((f"Senses of {name}", row["senses"], f"{row['senses in the key']}"))
            if abs(right - round(right)) > 0.00101 * row["instances"]:  # more than a cut-off third decimal
                found.append(
                    (
                        f"Cooc_Model_2 for {name}",
                        row["Cooc_Model_2"],
                        f"would be {right:.2f} right of {row['instances']}",
                    )
                )
    table = pd.DataFrame(found, columns=["what", "printed", "recomputed"]).set_index("what")
    return table.assign(printed=table["printed"].map("{:.3g}".format))
