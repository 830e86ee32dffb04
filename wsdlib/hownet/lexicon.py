"""Look words up in HowNet, compare them, and check the values against those that Liu and Li published."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..arrays import Floats, distinct
from ..corpora.downloads import fetch
from ..corpora.files import read_text
from ..languages import normalise
from ..lazy import pd
from .concepts import Concept, read_glossary
from .explanation import explain_definitions
from .similarity import Sememes, terms

BLOCK = 250_000  # pairs of definitions compared at once, which bounds the working memory
TOLERANCE = 0.002  # how near a published value ours must be to match it


class HowNet:
    """HowNet 2000, from the decoded text of ``glossary.dat`` and of ``WHOLE.DAT``."""

    def __init__(self, glossary: str, tree: str) -> None:
        self._entries = read_glossary(glossary)
        self._sememes = Sememes(tree)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.concepts(word))

    def __repr__(self) -> str:
        return f"<HowNet of {len(self._entries):,} words>"

    def words(self) -> tuple[str, ...]:
        """Every word, in the glossary's order."""
        return tuple(self._entries)

    def concepts(self, word: str) -> tuple[Concept, ...]:
        """The word's distinct concepts in the glossary's order; none if the word is unknown."""
        return self._entries.get(word) or self._entries.get(normalise(word), ())

    def concept_similarity(self, a: Concept, b: Concept) -> float:
        """Σ β_i · Π_{j≤i} Sim_j over the four parts of the two definitions."""
        return float(self.matrix([[a]], [[b]])[0, 0])

    def similarity(self, word1: str, word2: str) -> float:
        """The similarity of the two words' closest concepts."""
        return float(self.matrix([self._known(word1)], [self._known(word2)])[0, 0])

    def matrix(self, rows: Sequence[Sequence[Concept]], columns: Sequence[Sequence[Concept]]) -> Floats:
        """The best similarity between each row's concepts and each column's; 0 where either has none."""
        result: Floats = np.zeros((len(rows), len(columns)))
        a, down = distinct([concept.definition for group in rows for concept in group])
        b, across = distinct([concept.definition for group in columns for concept in group])
        if a and b:
            values, step = np.zeros((len(a), len(b))), max(1, BLOCK // len(b))
            for start in range(0, len(a), step):
                for _, term in terms(self._sememes, a[start : start + step], b):
                    values[start : start + step] += term
            result = _best(_best(values[down], rows).T[across], columns).T
        return result

    def explain(self, a: str | Concept, b: str | Concept) -> "pd.DataFrame":
        """A row for each part of two concepts, or of two words' closest ones. ``term`` sums to the value."""
        left, right = (self._known(x) if isinstance(x, str) else (x,) for x in (a, b))
        values = self.matrix([[c] for c in left], [[c] for c in right])
        i, j = divmod(int(values.argmax()), len(right))
        return explain_definitions(self._sememes, left[i].definition, right[j].definition)

    def _known(self, word: str) -> tuple[Concept, ...]:
        if word not in self:
            raise ValueError(f"{word!r} is not in HowNet. Try a synonym, or check with `word in hownet`.")
        return self.concepts(word)


def _best(values: Floats, groups: Sequence[Sequence[Concept]]) -> Floats:
    """From a row for each concept to a row for each group: the maximum, or 0 for an empty group."""
    sizes = np.array([len(group) for group in groups])
    best = np.zeros((len(groups), values.shape[1]))
    best[sizes > 0] = np.maximum.reduceat(values, (sizes.cumsum() - sizes)[sizes > 0])
    return best


@cache
def load_hownet() -> HowNet:
    """HowNet 2000, downloaded on first use."""
    advice = 'To work without HowNet, use similarity="vectors" in the Method.'
    paths = fetch("glossary.dat", "WHOLE.DAT", otherwise=advice)
    return HowNet(*(read_text(path, "gb18030") for path in paths))


def compare_with_published(hownet: HowNet, pairs: "pd.DataFrame") -> "pd.DataFrame":
    """Our value beside each published one, for a table like data/hownet_pairs.tsv.

    The columns ``concept1`` and ``concept2`` index each word's concepts. Without them, words are compared
    by their closest concepts, which is not what the article did.
    """
    if missing := {"word1", "word2", "published"} - set(pairs.columns):
        raise ValueError(f"The table of pairs needs the columns {sorted(missing)}.")
    ours = []
    for row in pairs.to_dict("records"):
        sides = []
        for word, index in ((row["word1"], row.get("concept1")), (row["word2"], row.get("concept2"))):
            concepts = hownet.concepts(word)
            if (index or 0) not in range(len(concepts)):
                raise ValueError(f"HowNet has {len(concepts)} concepts for {word!r}. Correct its row.")
            sides.append(concepts if index is None else [concepts[int(index)]])
        ours.append(hownet.matrix(sides[:1], sides[1:]).item())
    table = pairs[["word1", "word2", "published"]].assign(ours=ours)
    return table.assign(matches=(table["ours"] - table["published"]).abs() <= TOLERANCE)
