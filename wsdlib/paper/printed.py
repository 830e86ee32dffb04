"""The paper as published, errors included: its figures, and the graph of Figure 1."""

import networkx as nx
import pandas as pd

from ..corpora.files import embedded
from ..graph import CONTEXT, SENSE, TARGET


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(embedded(f"data/paper_{name}.tsv"), sep="\t", index_col=0)


TABLE_1 = _table("table1")
TABLE_2 = _table("table2")["macro"]
TABLE_3_MEANS = _table("table3_means")
TABLE_4 = _table("table4")["macro"]

# Figure 1, rebuilt from the text of §1.2
WORDS = ("程序", "设计", "表彰", "大会", "顺利", "召开")
SENSES = {"程序": ("软件", "次序"), "设计": ("规划", "计划")}
NEAR_LINKS = (("大会", "表彰"), ("大会", "顺利"), ("大会", "召开"), ("软件", "规划"))
FAR_LINKS = (("大会", "次序"), ("顺利", "计划"))


def figure1_graph(far_weight: float = 2) -> "nx.Graph[str]":
    """The text gives no weights, so these are ours: 1, and `far_weight` on the two long edges."""
    graph: nx.Graph[str] = nx.Graph()
    for position, word in enumerate(WORDS):
        graph.add_node(word, position=position, kind=TARGET if word in SENSES else CONTEXT)
        for sense in SENSES.get(word, ()):
            graph.add_node(sense, position=position, kind=SENSE)
            graph.add_edge(word, sense, weight=1)
    graph.add_edges_from(NEAR_LINKS, weight=1)
    graph.add_edges_from(FAR_LINKS, weight=far_weight)
    return graph


def printed_table3() -> pd.DataFrame:
    """The 40 rows of Table 3."""
    return _table("table3")


def hownet_pairs() -> pd.DataFrame:
    """Liu and Li's (2002) 39 published similarities, for `wsdlib.hownet.compare_with_published`."""
    return pd.read_csv(embedded("data/hownet_pairs.tsv"), sep="\t")
