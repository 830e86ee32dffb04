"""One run of the paper's experiments."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import pandas as pd

from ..corpora import Corpus, load_semeval
from ..evaluation import evaluate
from ..methods import Method, as_method
from ..scores import Scores


@dataclass(frozen=True)
class Study:
    """By default, the paper's own set-up. `stand_ins="inventory"` swaps in the model-written stand-ins."""

    corpus: Corpus = field(default_factory=load_semeval)
    stand_ins: str = "paper"
    similarity: str = "hownet"

    def method(self, name: str, **settings: Any) -> Method:
        return as_method(name).but(stand_ins=self.stand_ins, similarity=self.similarity, **settings)

    def scores(self, name: str, **settings: Any) -> Scores:
        return evaluate(self.corpus, self.method(name, **settings))

    def per_word(self, name: str, **settings: Any) -> "pd.Series[float]":
        return pd.Series(_accuracy(self.corpus, self.method(name, **settings)))

    @property
    def label(self) -> str:
        """The heading of our column. It names each swap, so that none passes for the paper's method."""
        swaps = [
            *["model-written stand-ins"] * (self.stand_ins == "inventory"),
            *["eight automatic stand-ins"] * (self.stand_ins == "automatic"),
            *["vectors for HowNet"] * (self.similarity != "hownet"),
            *[self.corpus.name] * (not self.corpus.name.endswith("task 5, test")),
        ]
        return f"ours, not comparable: {', '.join(swaps)}" if swaps else "ours"


@lru_cache(maxsize=1_000)
def _accuracy(corpus: Corpus, method: Method) -> dict[str, float]:
    return evaluate(corpus, method).accuracy
