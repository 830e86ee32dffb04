"""Figure 1, rebuilt from the text of §1.2."""

import networkx as nx

from ..relations import CONTEXT, SENSE, TARGET

WORDS = ("程序", "设计", "表彰", "大会", "顺利", "召开")
SENSES = {"程序": ("软件", "次序"), "设计": ("规划", "计划")}
NEAR_LINKS = (("大会", "表彰"), ("大会", "顺利"), ("大会", "召开"), ("软件", "规划"))
FAR_LINKS = (("大会", "次序"), ("顺利", "计划"))


def figure1_graph(far_weight: float = 2) -> "nx.Graph[str]":
    """The text gives no weights, so these are ours: 1, and `far_weight` on the two long links."""
    graph: nx.Graph[str] = nx.Graph()
    for position, word in enumerate(WORDS):
        graph.add_node(word, position=position, kind=TARGET if word in SENSES else CONTEXT)
        for sense in SENSES.get(word, ()):
            graph.add_node(sense, position=position, kind=SENSE)
            graph.add_edge(word, sense, weight=1)
    graph.add_edges_from(NEAR_LINKS, weight=1)
    graph.add_edges_from(FAR_LINKS, weight=far_weight)
    return graph
