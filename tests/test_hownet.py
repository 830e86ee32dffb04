"""HowNet similarity: by hand on an invented HowNet, against a naive version, and against the article."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsdlib import load_hownet
from wsdlib.hownet import Concept, HowNet, compare_with_published, lexicon

PAIRS = Path(__file__).parents[1] / "data" / "hownet_pairs.tsv"
PARENT = {
    "thing|物": None,
    "beast|兽": "thing|物",
    "cat|猫": "beast|兽",
    "dog|狗": "beast|兽",
    "rock|石": "thing|物",
    "hue|色": None,
    "red|红": "hue|色",
    "blue|蓝": "hue|色",
}
NAMES = list(PARENT)
TREE = "".join(f"  {i}  {name}  {NAMES.index(PARENT[name] or name)}\r\n" for i, name in enumerate(NAMES))
GLOSSARY = """\
猫 \tN \tcat|猫
猫 \tN \tcat|猫
咪咪 \tN \tcat|猫
咪咪 \tADJ \tcat|猫
虎 \tN \trock|石
虎 \tN \tdog|狗,red|红

使 ... 红 \tV \tred|红
"""
TINY = HowNet(GLOSSARY, TREE)
SIBLINGS, APART = 1.6 / 3.6, 1.6 / 21.6


def concept(definition):
    return Concept(definition, "N")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("cat|猫", "cat|猫", 1),
        ("cat|猫", "beast|兽", 1.6 / 2.6),
        ("cat|猫", "dog|狗", SIBLINGS),
        ("cat|猫", "rock|石", 1.6 / 4.6),
        ("cat|猫", "red|红", APART),
        ("cat|猫,red|红", "cat|猫", 0.5 + 0.5 * 0.2),
        ("cat|猫,red|红", "dog|狗,blue|蓝", SIBLINGS * (0.5 + 0.5 * SIBLINGS)),
        ("cat|猫,blue|蓝,red|红", "cat|猫,red|红", 0.5 + 0.5 * (1 + 0.2) / 2),
        ("cat|猫,(Mars|火星)", "cat|猫,red|红", 0.5 + 0.5 * 0.2),
        ("cat|猫,(Mars|火星)", "cat|猫,(Venus|金星)", 0.5),
        ("cat|猫,(Mars|火星)", "cat|猫,(Mars|火星)", 1),
        ("cat|猫,coat=red|红", "cat|猫,coat=blue|蓝", 0.7 + 0.3 * SIBLINGS),
        ("cat|猫,coat=red|红", "cat|猫,eyes=red|红", 0.7 + 0.3 * 0.2),
        ("cat|猫,coat=red|红,#dog|狗", "cat|猫", 1),
        ("cat|猫,(home|家=Mars|火星)", "cat|猫,home=(Mars|火星)", 1),
        ("cat|猫,#red|红,*dog|狗", "cat|猫,#blue|蓝", 0.87 + 0.13 * SIBLINGS),
        ("cat|猫,#red|红,*dog|狗", "cat|猫,#blue|蓝,*cat|猫", 0.87 + 0.13 * SIBLINGS**2),
        ("{cat}", "{dog|狗}", SIBLINGS),
        ("{cat|猫}", "cat|猫", 0),
        ("unlisted|无", "cat|猫", 0.2),
    ],
)
def test_by_hand(a, b, expected):
    assert TINY.concept_similarity(concept(a), concept(b)) == pytest.approx(expected)
    assert TINY.explain(concept(a), concept(b))["term"].sum() == pytest.approx(expected)


def test_look_up():
    assert TINY.words() == ("猫", "咪咪", "虎", "使 ... 红")
    assert "猫" in TINY and "龙" not in TINY
    assert TINY.concepts("猫") == (Concept("cat|猫", "N"),)
    assert TINY.concepts("龙") == ()


def test_words_use_their_closest_concepts():
    assert TINY.similarity("猫", "虎") == pytest.approx(1.6 / 4.6)
    assert TINY.explain("猫", "虎")["term"].sum() == pytest.approx(1.6 / 4.6)


def test_explain_names_the_pairs():
    table = TINY.explain(concept("cat|猫,blue|蓝,red|红,#dog|狗"), concept("dog|狗,red|红"))
    assert list(table["paired"]) == [
        "cat|猫 ↔ dog|狗: 0.444",
        "red|红 ↔ red|红: 1.000; blue|蓝 ↔ nothing: 0.2",
        "both empty",
        "#dog|狗 not compared",
    ]


def test_bad_input_is_named():
    for method in (TINY.similarity, TINY.explain):
        with pytest.raises(ValueError, match="龙"):
            method("猫", "龙")
    with pytest.raises(ValueError, match="glossary"):
        HowNet(TREE, TREE)
    with pytest.raises(ValueError, match="tree"):
        HowNet(GLOSSARY, GLOSSARY)


def test_matrix_with_nothing_to_compare():
    cat = TINY.concepts("猫")
    assert TINY.matrix([], [cat]).shape == (0, 1)
    assert TINY.matrix([()], [cat]).tolist() == [[0]]
    assert TINY.matrix([(), cat, ()], [cat, ()]).tolist() == [[0, 0], [1, 0], [0, 0]]


def test_compare_with_published():
    pairs = pd.DataFrame({"word1": ["猫"], "word2": ["虎"], "published": [0.267]})
    assert not compare_with_published(TINY, pairs)["matches"].item()
    assert compare_with_published(TINY, pairs.assign(concept1=0, concept2=1))["matches"].item()
    with pytest.raises(ValueError, match="虎"):
        compare_with_published(TINY, pairs.assign(concept2=2))
    with pytest.raises(ValueError, match="published"):
        compare_with_published(TINY, pairs.drop(columns="published"))


# The rule once more, a pair at a time, sharing no code with the library.
def naive_item(a, b):
    if a not in PARENT or b not in PARENT:
        return 0.2 if a in PARENT or b in PARENT else float(a == b)
    up, down = [a], [b]
    for path in (up, down):
        while PARENT[path[-1]]:
            path.append(PARENT[path[-1]])
    return 1.6 / (1.6 + (len(set(up) ^ set(down)) if up[-1] == down[-1] else 20))


def naive_set(a, b):
    a, b, scores = sorted(a), sorted(b), []
    while a and b:
        x, y = max(((x, y) for x in a for y in b), key=lambda pair: naive_item(*pair))
        scores.append(naive_item(x, y))
        a.remove(x)
        b.remove(y)
    return np.mean(scores + [0.2] * len(a + b) or [1])


def naive_concept(a, b):
    if (a.definition[0] == "{") != (b.definition[0] == "{"):
        return 0
    (first_a, *rest_a), (first_b, *rest_b) = (c.definition.strip("{}").split(",") for c in (a, b))
    plain = [{item for item in rest if item in VALUES} for rest in (rest_a, rest_b)]
    sims = [naive_item(first_a, first_b), naive_set(*plain)]
    for names in (["coat=", "eyes="], ["#", "*", "$"]):
        sets = [[{i[len(n) :] for i in rest if i.startswith(n)} for n in names] for rest in (rest_a, rest_b)]
        shared = [naive_set(x, y) for x, y in zip(*sets, strict=True) if x and y]
        sims.append(0.2 if not shared and all(map(any, sets)) else np.prod(shared))
    return np.dot([0.5, 0.2, 0.17, 0.13], np.cumprod(sims))


VALUES = [*NAMES, "(Mars|火星)", "(Venus|金星)"]
ITEMS = [prefix + value for prefix in ["", "", "", "coat=", "eyes=", "#", "#", "*", "$"] for value in VALUES]


def invent(first, rest, braces):
    definition = ",".join([first, *rest])
    return concept(f"{{{definition}}}" if braces else definition)


@pytest.mark.parametrize("block", [lexicon.BLOCK, 100])
def test_matrix_equals_the_naive_version(block, monkeypatch):
    monkeypatch.setattr(lexicon, "BLOCK", block)
    rng = random.Random(block)
    pool = [invent(rng.choice(NAMES), rng.sample(ITEMS, rng.randrange(9)), i < 5) for i in range(60)]
    rows, columns = ([rng.sample(pool, rng.randrange(4)) for _ in range(n)] for n in (30, 25))
    naive = [[max((naive_concept(a, b) for a in r for b in c), default=0) for c in columns] for r in rows]
    np.testing.assert_allclose(TINY.matrix(rows, columns), naive)


CONCEPTS = st.builds(
    invent, st.sampled_from(NAMES), st.lists(st.sampled_from(ITEMS), max_size=8), st.booleans()
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(CONCEPTS, min_size=2, max_size=6))
def test_symmetric_in_range_and_one_on_the_diagonal(concepts):
    groups = [[c] for c in concepts]
    values = TINY.matrix(groups, groups)
    np.testing.assert_allclose(values, values.T)
    np.testing.assert_allclose(values.diagonal(), 1)
    assert ((values >= 0) & (values <= 1)).all()
    assert values[0, 1] == TINY.concept_similarity(*concepts[:2])


@pytest.fixture(scope="module")
def hownet():
    return load_hownet()


def test_each_word_keeps_one_concept():
    pairs = pd.read_csv(PAIRS, sep="\t")
    chosen = {(word, i) for n in "12" for word, i in pairs[[f"word{n}", f"concept{n}"]].to_numpy()}
    assert len(chosen) == len(dict(chosen))


@pytest.mark.needs_data
def test_published_values(hownet):
    pairs = pd.read_csv(PAIRS, sep="\t")
    table = compare_with_published(hownet, pairs)
    assert len(table) == 39
    assert table.loc[~table["matches"], ["word1", "word2"]].to_numpy().tolist() == [["中国", "美国"]]
    assert compare_with_published(hownet, pairs[["word1", "word2", "published"]])["matches"].sum() == 35


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("word1", "word2", "expected"),
    [
        ("和尚", "经理", 0.62963),
        ("和尚", "男人", 0.8),
        ("和尚", "女人", 0.661111),
        ("经理", "男人", 0.568519),
        ("经理", "女人", 0.568519),
        ("男人", "女人", 0.722222),
    ],
)
def test_output_of_the_authors_program(hownet, word1, word2, expected):
    """From TestSimilarities1.Txt in Qun Liu's package, which prints the concepts: each word's last."""
    a, b = hownet.concepts(word1)[-1], hownet.concepts(word2)[-1]
    assert hownet.concept_similarity(a, b) == pytest.approx(expected, abs=1e-6)


@pytest.mark.needs_data
def test_every_definition_can_be_compared(hownet):
    values = hownet.matrix([hownet.concepts("打")], [hownet.concepts(word) for word in hownet.words()])
    assert ((values >= 0) & (values <= 1)).all()
