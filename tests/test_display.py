"""Pictures and widgets, without a browser."""

import copy
import itertools
import os
import subprocess
import sys
from dataclasses import dataclass

import networkx as nx
import pandas as pd
import pytest

import wsdlib
from wsdlib import disambiguate, display, draw
from wsdlib.display.widgets.explorer import GALLERY
from wsdlib.paper import figure1_graph

ATTACK = "<img src=x onerror=alert(1)> href </script> $x^$"
CREW = "航班机组参观了发电厂和锅炉"


def click(explorer, action, value):
    explorer.details._receive(None, {"type": "click", "action": action, "value": value}, [])


def test_drawing_leaves_the_graph_alone():
    graph = figure1_graph()
    before, scores = copy.deepcopy(graph), wsdlib.rank(graph)
    draw(graph).figure()
    assert nx.utils.graphs_equal(graph, before) and wsdlib.rank(graph) == scores


def test_the_papers_notation():
    network = draw(figure1_graph()).network
    node = {item["label"].split("\n")[0]: item for item in network.nodes}
    assert [node[word]["shape"] for word in ("大会", "程序", "软件")] == ["box", "hexagon", "ellipse"]
    assert "★" in node["软件"]["label"] and "★" not in node["次序"]["label"]
    assert "dàhuì" in node["大会"]["label"] and "assembly" in node["大会"]["label"]
    assert (len(network.edges), sum(edge["dashes"] for edge in network.edges)) == (10, 4)
    (far,) = [edge for edge in network.edges if "次序 – 大会" in edge["title"]]
    assert "weight 2\ndistance 3\nrate 0.354" in far["title"]


def test_size_shows_score_and_width_shows_flow():
    slow, fast = (draw(figure1_graph(), lam=lam).picture for lam in (64, 0.5))
    far = [next(line for line in picture.lines if "次序 – 大会" in line.tooltip) for picture in (slow, fast)]
    assert far[0].width > 3 * far[1].width
    assert slow.shapes[1].width < fast.shapes[1].width  # 软件, which gains as λ falls


@pytest.mark.parametrize("text", [text for text, _ in GALLERY.values()] + ["他带着带子出去看了看"])
def test_nodes_keep_their_places_stay_in_view_and_never_overlap(text):
    result = disambiguate(text)
    picture, other = draw(result).picture, draw(result, lam=0.3, window=1, model="model1").picture
    assert [(s.x, s.y) for s in picture.shapes] == [(s.x, s.y) for s in other.shapes]
    words = sorted((s for s in picture.shapes if s.outline != "ellipse"), key=lambda s: (s.y, s.x))
    assert [s.position for s in words] == list(range(len(result.tokens)))
    for a, b in itertools.combinations(picture.shapes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2
    assert all(
        s.width / 2 <= s.x <= picture.width - s.width / 2 and s.y >= s.height / 2 for s in picture.shapes
    )


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_figures_have_every_glyph(tmp_path, ending, start):
    # pyproject.toml turns matplotlib's warning about a missing glyph into an error.
    result = disambiguate(["設計", "顺利", "詞義", "🧠", ATTACK, "设计"])
    assert draw(result).save(tmp_path / f"graph.{ending}").read_bytes().startswith(start)
    chart = display.bar_chart(pd.Series({"设计": -0.5, "顺利": 1, "詞義 cíyì": -1}))
    assert chart.to_bytes(ending).startswith(start)


def test_a_page_is_utf_8_under_any_locale(tmp_path):
    code = "import wsdlib; wsdlib.draw(wsdlib.disambiguate('\\u7a0b\\u5e8f \\U0001f600')).save('graph.html')"
    # ASCII is stricter than GBK, and every machine has it.
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    (page,) = tmp_path.iterdir()
    assert "程序" in page.read_text(encoding="utf-8")


def test_graphs_without_positions_or_with_odd_ones(tmp_path):
    odd = nx.DiGraph([(1, 1), (1, ("a", 2))])
    nx.set_node_attributes(odd, 0.5, "position")
    for graph in (nx.path_graph(1), nx.karate_club_graph(), odd):
        assert len(draw(graph).network.nodes) == len(graph)
        draw(graph).save(tmp_path / "graph.png")
    with pytest.raises(ValueError, match=r"\.html"):
        draw(odd).save(tmp_path / "graph.txt")


def test_sliders_change_one_explorer_only():
    first, second = wsdlib.explore(CREW, "机组"), wsdlib.explore(CREW, "机组")
    first.lam.value = 16
    assert [e.result.choices[0].sense for e in (first, second)] == ["set_of_machines", "aircrew"]
    assert "Leading: set_of_machines" in first.graph_view.picture


@pytest.mark.parametrize(
    "spoil", [lambda e: setattr(e.sentence, "value", "。。"), lambda e: click(e, "senses", "just one cell")]
)
def test_bad_input_keeps_the_last_good_view(spoil):
    explorer = wsdlib.explore(CREW)
    picture = explorer.graph_view.picture
    spoil(explorer)
    assert "wsd-message" in explorer.message.html and explorer.graph_view.picture == picture
    explorer.lam.value = 4
    assert not explorer.message.html and explorer.result.method.lam == 4


def test_the_explorer_remembers_the_users_senses():
    explorer = wsdlib.explore("新鲜的菜", senses={"菜": {"greens": ["青菜"], "meal": ["饭菜"]}})
    for text, label in ((CREW, "aircrew"), ("好吃的菜", "meal")):
        explorer.sentence.value = text
        assert any(label in choice.scores for choice in explorer.result.choices)


def test_an_explorer_that_starts_badly_can_recover():
    explorer = wsdlib.explore("区块链", target="区块链")
    assert "Supply them" in explorer.message.html and explorer._repr_mimebundle_()
    explorer.sentence.value = CREW
    assert explorer.result.choices


def test_the_line_of_python_reproduces_the_view():
    explorer = wsdlib.explore()
    actions = [
        lambda: setattr(explorer.sentence, "value", "农民把菜送到餐厅"),
        lambda: setattr(explorer.target, "value", 2),
        lambda: setattr(explorer.lam, "value", 2**0.25),
        lambda: click(explorer, "word", 0),
        lambda: click(explorer, "setting", [8, 2]),
        lambda: click(explorer, "senses", "菜 | greens | 青菜\n菜 | meal | 饭菜"),
        lambda: setattr(explorer.tokens, "value", "农民 把 菜 送到 餐厅"),
        lambda: setattr(explorer.relation, "value", "ppmi"),
        lambda: setattr(explorer.gallery, "value", list(GALLERY)[3]),
        lambda: setattr(explorer.target, "value", "all"),
    ]
    seen = set()
    for action in actions:
        action()
        code = explorer.query.code(explorer.result.removed)
        assert eval(code).picture == draw(explorer.result).picture and code not in seen
        seen.add(code)


def test_a_click_removes_a_word_and_says_what_changed():
    explorer = wsdlib.explore(CREW, "机组")
    scores = explorer.result.choices[0].scores
    click(explorer, "word", 0)
    assert "Without 航班, 机组 becomes set_of_machines" in explorer.message.html
    click(explorer, "word", 0)
    assert explorer.result.choices[0].scores == scores


def test_an_explorer_shows_the_result_that_it_was_given():
    result = disambiguate("软件公司简化了审批程序").without([0])
    explorer = wsdlib.explore(result)
    assert explorer.result.scores.tolist() == result.scores.tolist()
    click(explorer, "word", 0)
    assert explorer.result.scores.tolist() == disambiguate("软件公司简化了审批程序").scores.tolist()


def test_an_explorer_takes_a_relation_that_cannot_be_hashed():
    @dataclass
    class Doubled(wsdlib.relations.WordRelation):
        def between(self, rows, columns):
            return 2 * wsdlib.relations.PPMI().between(rows, columns)

    method = wsdlib.Method(relation=Doubled())
    explorer = wsdlib.explore("他买了新鲜的菜", method=method)
    assert explorer.relation.label == "Your own"
    redrawn = eval(explorer.query.code(set()), {"wsdlib": wsdlib, "your_relation": method.relation})
    assert redrawn.picture == draw(explorer.result).picture
    assert explorer.result.scores.tolist() == disambiguate("他买了新鲜的菜", method=method).scores.tolist()


@pytest.mark.parametrize(("relation", "arrows"), [("cooc", False), ("mixed", True)])
def test_only_directed_weights_get_arrows(relation, arrows):
    result = disambiguate("他买了新鲜的菜", method=wsdlib.Method(relation=relation, similarity="vectors"))
    assert {line.arrow for line in draw(result).picture.lines} == {arrows}


def test_the_map_shows_the_winner_at_each_setting():
    result = disambiguate("软件公司简化了审批程序", "程序")
    html = display.map_panel(result.choices[0])
    for lam, window in itertools.product(display.panels.MAP_LAMBDAS, display.panels.MAP_WINDOWS):
        choice = result.but(lam=lam, window=window).choices[0]
        assert f'[{lam}, {window or "null"}]">{list(choice.scores).index(choice.sense) + 1}<' in html


def test_stepping_starts_from_equal_scores():
    explorer = wsdlib.explore(CREW, "机组")
    explorer.step.value = 0
    assert explorer.graph_view.picture.count("(tied)") == 2


def test_users_text_stays_text_in_the_panels():
    explorer = wsdlib.explore([ATTACK, "菜"], senses={"菜": {ATTACK: ["蔬菜"], "dish": [ATTACK]}})
    click(explorer, "word", 0)
    html = "".join(view.html for view in (explorer.message, explorer.details))
    assert "<img" not in html and "&lt;img" in html


def test_the_scoreboard_rescores_and_opens_mistakes():
    corpus = wsdlib.load_practice()
    board = display.scoreboard(corpus)
    board.window.value = 1
    expected = wsdlib.evaluate(corpus, wsdlib.Method(window=1))
    assert f"{expected.macro:.3f}" in board.board.html
    board._clicked("word", "带")
    first = expected.mistakes("带").index[0]
    assert board.explorer.result.choices[0].scores == pytest.approx(expected.result(first).choices[0].scores)


def test_live_follows_its_controls():
    control = display.window_slider()
    panel = display.live(lambda window: pd.Series({"size": window or 99}), window=control)
    assert ">99<" in panel.children[-1].html
    control.value = 12
    assert ">12<" in panel.children[-1].html and "image/png" in panel._repr_mimebundle_()[0]
