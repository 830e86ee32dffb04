"""Ways to look at a result. Each shows in a cell by itself, and the explorer shows them together."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...batching import Batch
from ...disambiguation import Result
from ...graph import SentenceGraph
from ...inventory.tables import EDITABLE, cells_of
from ...records import Sense, Senses
from ...results import Choice, ScoredGraph, leaders
from ...settings import USES_DISTANCE, Settings
from ..graphs.notation import about, answer_lines
from ..graphs.subject import call_of, calls_of
from .controls import MODEL_NAMES, OWN
from .markup import Html, joined, render

MAP_LAMBDAS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
MAP_WINDOWS = (1, 2, 3, 4, 6, 10, None)


def named(result: ScoredGraph, position: int) -> str:
    return f"{result.graph.sentence[position].text} {result.glosses[position][0]}".strip()


def answer_panel(result: ScoredGraph, focus: int | None) -> Html:
    """The sentence with each chosen sense, and how close the call was. Its size does not depend on the scores."""
    calls = calls_of(result)
    sentence = render("answer", result, calls, {at: answer_lines(call) for at, call in calls.items()}, focus)
    if focus is None:
        return joined([sentence, render("verdict")])
    described = about(calls[focus].senses[calls[focus].ranking[0]])
    return joined([sentence, render("verdict", named(result, focus), calls[focus], described)])


def scores_panel(result: Result, focus: int | None = None) -> Html:
    """Each sense's score under PageRank, Model 1 and Model 2, for the word at `focus` or for all."""
    chosen, parts = result.method.model, []
    models = "pagerank", "model1", "model2", chosen
    runs = {model: result if model == chosen else result.but(model=model) for model in models}
    names = {model: MODEL_NAMES.get(model, OWN) for model in runs}
    for position in result.graph.senses_at if focus is None else [focus]:
        calls = [call_of(run, position) for run in runs.values()]
        parts.append(render("scores", named(result, position), calls, names, chosen))
    return joined(parts)


def decay_panel(choice: Choice) -> Html:
    """Eq. 8's rate, laid over the sentence. It is empty under a model that ignores distance."""
    result, graph = choice.result, choice.result.graph
    if result.method.model not in USES_DISTANCE:
        return Html()
    inside = set(graph.positions[graph.within(result.method.window)].tolist())
    rates = result.method.rates(graph.token_distances(result.method.distance)[choice.position])
    return render("decay", choice, rates.tolist(), inside)


def why_panel(choice: Choice) -> Html:
    """What each word, the nearest first, gave each of the leading senses. A column adds up to its sense's score."""
    call, (given, remainder) = calls_of(choice.result)[choice.position], choice.contributions()
    rows = {at: given[at].tolist() for at in sorted(given, key=lambda at: abs(at - choice.position))}
    senses, prior = call.drawn(), choice.prior
    full = np.array([*given.values(), prior])[:, senses].max()
    return render("why", choice, call, senses, rows, prior, np.maximum(remainder - prior, 0), full)


@lru_cache(maxsize=16)
def _cells(graph: SentenceGraph, settings: Settings | None, position: int) -> tuple[Html, set[int]]:
    """The map's table, which is blank without settings; and the senses that win somewhere in it."""
    # Each window becomes a graph of its own, so that a column of the map is one batch.
    batch = Batch([replace(graph, reach=np.where(graph.within(window), 0, np.inf)) for window in MAP_WINDOWS])
    best: dict[tuple[float, int | None], list[int]] = {}
    for lam in MAP_LAMBDAS:
        column = batch.scores(replace(settings, lam=lam)) if settings else []
        for w, window in enumerate(MAP_WINDOWS):
            best[lam, window] = leaders(column[w][graph.senses_at[position]].tolist()) if settings else []
    winners = {own[0] for own in best.values() if len(own) == 1}
    return render("map_cells", MAP_LAMBDAS, MAP_WINDOWS, best), winners


def map_panel(choice: Choice, later: bool = False) -> Html:
    """Which sense wins at each λ and window. The pin stands at the exact setting, and shows its own winner.

    With `later` the cells are blank, and the view asks for them once the sliders rest.
    """
    result, call = choice.result, calls_of(choice.result)[choice.position]
    others = None if later else result.method.but(lam=1, window=None, relation="none")  # as a cache's key
    cells, winners = _cells(result.graph, others, choice.position)
    column = np.interp(math.log(result.method.lam), np.log(MAP_LAMBDAS), range(len(MAP_LAMBDAS)))
    row = np.interp(result.method.window or 17, [*MAP_WINDOWS[:-1], 17], range(len(MAP_WINDOWS)))
    return render("map", choice.word, call, cells, winners | {call.best[0]}, column, row, later)


def senses_form(word: str, senses: tuple[Sense, ...], own: Senses) -> Html:
    """A row of boxes for each sense, and a blank row. A change in a box reports its whole row."""
    rows = {number: [word, *cells_of(sense)] for number, sense in [*enumerate(senses), (-1, Sense(""))]}
    return render("senses_form", word, ("word", *EDITABLE), rows, word in own)
