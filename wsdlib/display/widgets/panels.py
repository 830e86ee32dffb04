"""Four ways to look at a result. Each shows in a cell by itself, and the explorer shows them together."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...graph import SentenceGraph
from ...languages import Token
from ...languages.chinese.glosses import pinyin
from ...results import Choice, Result, leaders
from ...scoring import Batch, Walk
from ..graphs.layout import short_gloss
from ..style import MUTED, PALETTE, RIVAL, WINNER
from .controls import MODEL_NAMES, OWN
from .markup import Html, bar, colour_of, joined, key, note, table, tag, title

MAP_LAMBDAS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
MAP_WINDOWS = (1, 2, 3, 4, 6, 10, None)
_WHY_ROWS = 8


def _glossed(token: Token) -> Html:
    return joined([token.text, " ", note(f"{pinyin(token.word)} {short_gloss(token.word)}")])


def _spaced(label: str) -> str:
    return label.replace("_", " ")


def _colour(choice: Choice, label: str) -> str:
    return WINNER if label == choice.sense else RIVAL  # as in the graph


def scores_panel(result: Result, focus: int | None = None) -> Html:
    """Each sense's score under PageRank, Model 1 and Model 2, side by side."""
    models = list(dict.fromkeys(["pagerank", "model1", "model2", result.method.model]))
    runs = [result if model == result.method.model else result.but(model=model) for model in models]
    rows = []
    for choices in zip(*(run.choices for run in runs), strict=True):
        first = choices[0]
        word = f"{first.word} {pinyin(result.graph.sentence[first.position].word)} "
        button = tag(
            "button", word, note(f"senses: {first.senses[0].origin}"), click=("focus", first.position)
        )
        rows.append(
            tag("tr", tag("th", button, colspan=len(models) + 1, css="wsd-on" * (first.position == focus)))
        )
        full = max(max(choice.scores.values()) for choice in choices)
        for label in first.scores:
            marks = (" ★" if c.sense == label else " =" * (label in c.best) for c in choices)
            cells = (
                bar(c.scores[label], full, _colour(c, label), f"{c.scores[label]:.4f}{m}")
                for c, m in zip(choices, marks, strict=True)
            )
            rows.append(
                tag(
                    "tr",
                    tag("th", _spaced(label), style="padding-left:10px"),
                    *(tag("td", cell) for cell in cells),
                )
            )
    head = (
        tag("th", MODEL_NAMES.get(model, OWN), css="wsd-on" * (model == result.method.model))
        for model in models
    )
    remark = "★ wins, = is a tie" + "; click a word to look into it" * (len(result.choices) > 1)
    return joined([title("Scores", remark), table([tag("th", style="width:36%"), *head], rows)])


def decay_panel(choice: Choice) -> Html:
    """Eq. 8's rate, laid over the sentence."""
    result = choice.result
    graph, removed = result.graph, result.removed
    inside = set(graph.positions[graph.within(result.method.window)].tolist())
    middles = result.method.rates(graph.token_distances(result.method.distance)[choice.position])
    # Three points for each token: its left edge, its middle and its right edge.
    places = np.arange(len(middles))
    rates = np.interp(places[:, None] + [-0.5, 0, 0.5], places, middles)
    cells = []
    for position, (token, (left, middle, right)) in enumerate(
        zip(graph.sentence, rates.tolist(), strict=True)
    ):
        curve = f"M0 {50 - 36 * left:.1f}L35 {50 - 36 * middle:.1f}L70 {50 - 36 * right:.1f}"
        colour = PALETTE[0] if position in inside else MUTED
        drawing = Html(
            f'<svg width="70" height="51"><path d="{curve}V50H0Z" fill="{colour}33"/><path d="{curve}" fill="none" '
            f'stroke="{colour}"/><text x="35" y="{46 - 36 * middle:.0f}" text-anchor="middle">{middle:.2f}</text></svg>'
        )
        state = "wsd-on" if position == choice.position else "wsd-removed" if position in removed else ""
        words = (
            tag("div", text)
            for text in (tag("span", token.text, css="wsd-word"), pinyin(token.word), short_gloss(token.word))
        )
        cells.append(
            tag(
                "div",
                drawing,
                *words,
                css=state or "wsd-off" * (position not in inside),
                click=("word", position),
            )
        )
    remark = f"the rate at each word's distance from {choice.word}; pale words are not in the graph"
    return joined([title("Decay", remark), tag("div", *cells, css="wsd-strip")])


def why_panel(choice: Choice) -> Html:
    """What each word gave each sense. A column adds up to its sense's score."""
    (given, baseline), removed = choice.contributions(), choice.result.removed
    telling = sorted((p for p in given if given[p].any()), key=lambda p: -np.ptp(given[p]))
    shown, rest = sorted([*telling[:_WHY_ROWS], *removed]), telling[_WHY_ROWS:]
    full = max((given[p].max() for p in telling), default=0)

    def numbers(name: str, values: list[float], css: str = "") -> Html:
        cells = (tag("td", bar(0, 0, MUTED, f"{value:.4f}"), css=css) for value in values)
        return tag("tr", tag("th", name, css=css), *cells)

    rows = []
    for position in shown:
        word = tag(
            "button",
            _glossed(choice.result.graph.sentence[position]),
            css="wsd-removed" * (position in removed),
        )
        cells = (
            tag("td", bar(v, full, _colour(choice, label), f"{v:.4f}"))
            for label, v in zip(choice.scores, given[position].tolist(), strict=True)
        )
        rows.append(tag("tr", tag("th", word), *cells, click=("word", position)))
    if rest:
        rows.append(numbers(f"{len(rest)} other words", np.sum([given[p] for p in rest], axis=0).tolist()))
    rows.append(numbers(f"jumps, and {choice.word} itself", baseline.tolist()))
    head = [tag("th", style="width:26%"), *(tag("th", _spaced(label)) for label in choice.scores)]
    heading = f"Why “{_spaced(choice.sense)}” won" if choice.sense else "Why it is undecided"
    foot = [numbers("score", list(choice.scores.values()), "wsd-on")]
    return joined(
        [
            title(f"{heading} for {choice.word}", "click a word to take it out, or put it back"),
            table(head, rows, foot),
        ]
    )


@lru_cache(maxsize=16)
def _grid(graph: SentenceGraph, walk: Walk) -> list[list[list[float]]]:
    """[λ][window][node]. Each window becomes a graph of its own, so that a row of the map is one batch."""
    batch = Batch([replace(graph, reach=np.where(graph.within(window), 0, np.inf)) for window in MAP_WINDOWS])
    return [[scores.tolist() for scores in batch.scores(replace(walk, lam=lam))] for lam in MAP_LAMBDAS]


def map_panel(choice: Choice) -> Html:
    """Which sense wins at each λ and window, with the setting nearest to the current one marked."""
    graph, method = choice.result.graph, choice.result.method
    walk = Walk(method.model, damping=method.damping, decay=method.decay, distance=method.distance)
    grid, own = _grid(graph, walk), graph.senses_at[choice.position]
    marked = (
        min(MAP_LAMBDAS, key=lambda lam: abs(math.log(lam / min(method.lam, 1e6)))),
        min(MAP_WINDOWS, key=lambda window: abs((window or 17) - (method.window or 17))),
    )
    rows = []
    for w, window in enumerate(MAP_WINDOWS):
        cells = []
        for lam, by_window in zip(MAP_LAMBDAS, grid, strict=True):
            best = leaders(by_window[w][own])
            text, colour = (
                (best[0] + 1, colour_of(best[0] + 2) + "66") if len(best) == 1 else ("=", MUTED + "22")
            )
            cells.append(
                tag(
                    "td",
                    text,
                    style=f"background:{colour}",
                    css="wsd-on" * ((lam, window) == marked),
                    click=("setting", [lam, window]),
                )
            )
        rows.append(tag("tr", tag("th", window or "all"), *cells))
    head = [tag("th", "λ →"), *(tag("th", lam) for lam in MAP_LAMBDAS)]
    legend = tag(
        "div", *(key(f"{k + 1} {_spaced(label)}", colour_of(k + 2)) for k, label in enumerate(choice.scores))
    )
    return joined(
        [
            title(f"Winner for {choice.word}", "by λ and window (down); click a cell"),
            table(head, rows, css="wsd-map"),
            legend,
        ]
    )
