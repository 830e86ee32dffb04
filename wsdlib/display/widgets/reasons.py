"""What the explorer says under its graph: what made a link, or what taking a word out did."""

from contextlib import suppress

from ...languages import ENGLISH
from ...results import Choice
from .drawing import draw_paths
from .edits import State
from .markup import Html, render
from .panels import named


def of_link(state: State, node: int, position: int) -> tuple[Html, Html]:
    """The signals in the link between a sense's node and a word; and, for English, the paths over WordNet."""
    graph, word = state.result.graph, named(state.result, position)
    choice = state.choice_at(graph.nodes[node].position)
    sense = choice.senses[node - graph.senses_at[choice.position].start]
    weight, paths = graph.weights[graph.positions == position, node].sum(), Html()
    with suppress(ValueError):  # WordNet has no path
        if state.question.language is ENGLISH:
            drawing = draw_paths(graph.sentence[position].word, sense, count=3)
            paths = render("paths", word, sense, drawing.html)
    signals = choice.signals(position)[sense.label]
    has_prior = state.result.method.edges(state.question.language).prior_in_links
    return render("link", word, sense, weight, signals, has_prior, bool(paths)), paths


def of_change(before: State, after: State, new: Choice) -> Html:
    changed = before.result.removed ^ after.result.removed
    if after.step is not None:
        return render("steps", after.step)
    if len(changed) != 1 or before.question.targets is not after.question.targets:
        return render("hint")
    word, old = after.result.tokens[min(changed)], before.choice_at(new.position)
    return render("change", word, changed <= after.result.removed, old, new)
