"""Shapes and lines, in the paper's notation. The pyvis network and the matplotlib figure both show this."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...graph import CONTEXT, SENSE, TARGET
from ...languages.chinese.glosses import gloss, pinyin
from ...scoring import USES_DISTANCE
from ..style import INK, MUTED, RIVAL, WINNER
from .layout import LARGEST, LEADING, Place, lay_out
from .subject import BYSTANDER, Diagram

_LOOK = {  # outline, fill, border
    CONTEXT: ("box", "#f1f3f5", "#8d96a0"),
    TARGET: ("hexagon", "#e9e2f8", "#7655b5"),
    SENSE: ("ellipse", "#e4f0fa", RIVAL),
    BYSTANDER: ("text", "#ffffff00", "#ffffff00"),
}
Point = tuple[float, float]
_SMALLEST = 0.88
_FEW_LINKS = 24  # up to this many, all are drawn


class Shape(NamedTuple):
    id: int
    position: float
    outline: str
    x: float
    y: float
    width: float
    height: float
    fill: str
    border: str
    border_width: float
    ink: str
    texts: list[tuple[str, float, float]]  # text, font size, and offset from the centre downwards
    tooltip: str


class Line(NamedTuple):
    start: int
    end: int
    bends: tuple[Point, Point]  # the control points of a cubic Bézier curve
    width: float
    colour: str
    opacity: float
    dashed: bool
    arrow: bool
    tooltip: str


class Picture(NamedTuple):
    shapes: list[Shape]
    lines: list[Line]
    width: float
    height: float
    summary: str  # for a screen reader


def picture_of(diagram: Diagram) -> Picture:
    layout, winners = lay_out(diagram.nodes, diagram.in_order), diagram.winners()
    scores = [*diagram.scores.tolist(), *[0.0] * (len(diagram.nodes) - len(diagram.scores))]
    top = max(scores) or 1
    shapes = [
        _shape(diagram, n, place, scores[n], top, winners.get(n, "")) for n, place in enumerate(layout.places)
    ]
    leading = ", ".join(diagram.nodes[n].label + " (tied)" * (mark == "=") for n, mark in winners.items())
    summary = f"A graph of {sum(diagram.present)} nodes." + (f" Leading: {leading}." if leading else "")
    return Picture(
        shapes, list(_lines(diagram, layout.places, winners)), layout.width, layout.height, summary
    )


def _shape(diagram: Diagram, number: int, place: Place, score: float, top: float, mark: str) -> Shape:
    node, present = diagram.nodes[number], diagram.present[number]
    outline, fill, border = _LOOK[node.kind]
    if mark == "★":
        fill, border = "#ffedc9", WINNER
    elif not present and node.kind != BYSTANDER:
        fill, border = "#80889114", "#80889155"
    scale = 1 if node.kind == BYSTANDER else _SMALLEST + (LARGEST - _SMALLEST) * score / top
    lines = [*place.lines, (f"{mark} {score:.4f}".strip(), 11)] if node.kind == SENSE else place.lines
    texts, offset = [], -sum(size for _, size in lines) * LEADING * scale / 2
    for text, size in lines:
        texts.append((text, round(size * scale, 1), round(offset + size * LEADING * scale / 2, 1)))
        offset += size * LEADING * scale
    words = (f"{word} {pinyin(word)} {gloss(word)[:50]}".strip() for word in node.words[:8])
    tooltip = "\n".join([node.label, f"score {score:.4f}" if present else "not in the graph", *words])
    width, height = round(place.width * scale, 1), round(place.height * scale, 1)
    look = fill, border, 3.5 if mark == "★" else 1.2, INK if present else MUTED
    return Shape(
        number,
        node.position,
        outline,
        round(place.x, 1),
        round(place.y, 1),
        width,
        height,
        *look,
        texts,
        tooltip,
    )


def _chosen_links(diagram: Diagram) -> list[tuple[int, int, float, bool]]:
    """(from, to, flow, is a word's link to its own sense), weakest first. A busy graph shows its strongest."""
    size = len(diagram.weights)
    flows = diagram.flows if diagram.flows.any() else diagram.weights  # a user's model has no flows
    flows = flows if diagram.directed else np.triu(flows + np.triu(flows.T, 1))
    weights = diagram.weights if diagram.directed else np.triu(diagram.weights + diagram.weights.T)
    positions, present = (
        np.array([node.position for node in diagram.nodes[:size]]),
        np.array(diagram.present[:size]),
    )
    is_sense = np.array([node.kind == SENSE for node in diagram.nodes[:size]])
    linked = (weights > 0) & present & present[:, None]
    own = linked & (positions == positions[:, None]) & (is_sense != is_sense[:, None])
    to_sense = linked & ~own & (is_sense | is_sense[:, None])
    between_words = linked & ~own & ~to_sense

    links = [(j, i, flows[j, i], True) for j, i in np.argwhere(own).tolist()]
    budgets = (between_words, int((present & ~is_sense).sum())), (to_sense, 12 + 2 * int(is_sense.sum()))
    for kind, budget in budgets:
        pairs = np.argwhere(kind)[np.argsort(flows[kind], kind="stable")]
        shown = pairs if linked.sum() <= _FEW_LINKS else pairs[-budget * (1 if is_sense.any() else 3) :]
        links += [(j, i, flows[j, i], False) for j, i in shown.tolist()]
    return links


def _lines(diagram: Diagram, places: tuple[Place, ...], winners: dict[int, str]) -> Iterator[Line]:
    links, rates = _chosen_links(diagram), diagram.walk.rates(diagram.distances)
    most = max((flow for *_, flow, own in links if not own), default=0) or 1
    for j, i, flow, own in links:
        a, b, strength = diagram.nodes[j], diagram.nodes[i], min(1, float(flow / most))
        tooltip = (
            f"{a.label} {'→' if diagram.directed else '–'} {b.label}\nweight {diagram.weights[j, i]:.3g}"
        )
        if diagram.in_order:
            apart = diagram.distances[j, i]
            unused = "" if diagram.walk.model in USES_DISTANCE else " (this model ignores it)"
            tooltip += f"\ndistance {apart:g}\nrate {rates[j, i]:.3g}{unused}"
        colour = (
            WINNER
            if "★" in (winners.get(i), winners.get(j))
            else RIVAL
            if SENSE in (a.kind, b.kind)
            else MUTED
        )
        bends = _bends(places[j], places[i], own, diagram, senses=(a.kind, b.kind).count(SENSE))
        look = (1.6, _LOOK[TARGET][2], 0.9) if own else (0.6 + 5.4 * strength, colour, 0.3 + 0.55 * strength)
        yield Line(
            j,
            i,
            bends,
            *look,
            own,
            diagram.directed,
            tooltip + f"\nflow {flow:.4f}" * bool(diagram.flows.any()),
        )


def _bends(a: Place, b: Place, straight: bool, diagram: Diagram, senses: int) -> tuple[Point, Point]:
    dx, dy = b.x - a.x, b.y - a.y
    if diagram.directed or not diagram.in_order:  # to the left, so that two opposite arrows stay apart
        sideways, down = 0.1 * dy, -0.1 * dx - 30 * diagram.in_order * math.copysign(abs(dy) < 25, dx)
    elif straight:
        sideways = down = 0
    elif abs(dy) < 25:  # on one line: an arc that clears the nodes between, above senses and below words
        depth = 0.7 * max(a.height, b.height) + 48 * math.tanh(abs(dx) / 260)
        y = max(a.y - depth, -a.y / 4) if senses else a.y + depth
        return (a.x + dx / 8, y), (b.x - dx / 8, y)
    else:  # out of one line, along the gap, and into the other
        reach = math.copysign(min(0.85 * abs(dy), 150), dy)
        return (a.x, a.y + reach), (b.x, b.y - reach)
    return (a.x + dx / 3 + sideways, a.y + dy / 3 + down), (b.x - dx / 3 + sideways, b.y - dy / 3 + down)
