"""Tables for a reader: how one value comes about, and how our values compare with the article's."""

from typing import TYPE_CHECKING

from .concepts import Part, parse
from .similarity import BETA, DELTA, Sememes, encode, pair_up, terms

if TYPE_CHECKING:
    import pandas as pd

    from .lexicon import HowNet

PARTS = ("first sememe", "other sememes", "roles", "symbols")
TOLERANCE = 0.002


def _pairing(sememes: Sememes, part_a: Part, part_b: Part) -> str:
    """What was paired with what, in words."""
    a, b, notes = dict(part_a), dict(part_b), []
    for name in sorted(a.keys() | b.keys()):
        left, right = a.get(name, ()), b.get(name, ())
        label = f"{name}=" if name.isalnum() else name
        alone = [*left, *right]
        for _, (i,), (j,), (score,) in pair_up(sememes, encode(sememes, [left]), encode(sememes, [right])):
            notes.append(f"{label}{left[i]} ↔ {label}{right[j]}: {score:.3f}")
            alone.remove(left[i])
            alone.remove(right[j])
        fate = f"↔ nothing: {DELTA}" if name in a and name in b else "not compared"
        notes += [f"{label}{item} {fate}" for item in alone]
    if a and b and not a.keys() & b.keys():
        notes.append(f"no name in common: {DELTA}")
    return "; ".join(notes) or "both empty"


def explain_definitions(sememes: Sememes, a: str, b: str) -> "pd.DataFrame":
    """A row for each part."""
    import pandas as pd

    paired = [_pairing(sememes, *parts) for parts in zip(parse(a), parse(b), strict=True)]
    if a.startswith("{") != b.startswith("{"):
        paired[0] += "; a function concept against a content concept, so every term is 0"
    sims, values = zip(*((sim.item(), term.item()) for sim, term in terms(sememes, [a], [b])), strict=True)
    table = pd.DataFrame({"part": PARTS, "paired": paired, "Sim": sims, "β": BETA, "term": values})
    return table.set_index("part")


def compare_with_published(hownet: "HowNet", pairs: "pd.DataFrame") -> "pd.DataFrame":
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
