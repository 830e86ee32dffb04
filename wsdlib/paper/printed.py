"""Figures exactly as published, errors included."""

import pandas as pd

from ..files import embedded

TABLE_1 = pd.DataFrame(
    {"words": [19, 21], "senses per word": [2.45, 3.57], "training": [1019, 1667], "test": [364, 571]},
    index=["noun", "verb"],
)
TABLE_2 = pd.Series({"TorMD": 0.431, "PMI": 0.444, "Cooc_Model_2": 0.462, "MFS": 0.481})
TABLE_3_MEANS = pd.DataFrame(
    {"TorMD": [0.516, 0.335], "PMI": [0.527, 0.369], "MFS": [0.528, 0.440], "Cooc_Model_2": [0.522, 0.408]},
    index=["noun", "verb"],
)
TABLE_4 = pd.Series(
    {
        "Original_Simi": 0.446,
        "Simi_Model_1": 0.427,
        "Simi_Model_2": 0.457,
        "Original_Cooc": 0.444,
        "Cooc_Model_1": 0.427,
        "Cooc_Model_2": 0.462,
    }
)
VERB_GAIN_OVER_TORMD, VERBS_ABOVE_MFS = 0.073, 8


def printed_table3() -> pd.DataFrame:
    """The 40 rows of Table 3."""
    return pd.read_csv(embedded("data/paper_table3.tsv"), sep="\t", index_col="word")


def hownet_pairs() -> pd.DataFrame:
    """Liu and Li's (2002) 39 published similarities, for `wsdlib.hownet.compare_with_published`."""
    return pd.read_csv(embedded("data/hownet_pairs.tsv"), sep="\t")
