"""Where each node stands in a given width. No score is looked at, so nothing jumps as a slider moves."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..style import text_width

Point = tuple[float, float]
_GAP, _MARGIN, _ARC_ROOM, _SENSE_LIFT = 4, 4, 26, 44


class Cell(NamedTuple):
    """The room that a node needs at its largest."""

    node: int
    width: float
    height: float


class Word(NamedTuple):
    cell: Cell
    senses: Sequence[Cell] = ()  # stand above it
    minor: Sequence[Cell] = ()  # stand above those


class Layout(NamedTuple):
    places: dict[int, Point]  # each node's centre
    width: float
    height: float


@lru_cache(maxsize=20_000)
def wrapped(text: str, size: float, width: float, most: int = 1) -> tuple[str, ...]:
    """At most this many lines that fit the width. What is left out becomes an ellipsis."""
    lines: list[str] = []
    for word in text[:200].split():
        if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}") * size <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for n in range(len(lines)):
        while text_width(lines[n]) * size > width:
            lines[n] = lines[n].removesuffix("…")[:-1].rstrip() + "…"
    return tuple(lines)


def on_ring(cells: Sequence[Cell], width: float) -> Layout:
    """Evenly around an ellipse. One too large to read in this width becomes a wider circle."""
    wide, tall = max(cell.width for cell in cells), max(cell.height for cell in cells)
    radius = max(85, len(cells) * (math.hypot(wide, tall) + _GAP) / (2 * math.pi))
    across = max(min(1.7 * radius, (width - wide) / 2 - _MARGIN), radius / 2)
    down = max(2 * radius - across, 85, radius * 0.7)
    angles = np.linspace(0, 2 * math.pi, 720)
    points = np.array([-across * np.cos(angles), -down * np.sin(angles)])
    along = np.append(0, np.hypot(*np.diff(points)).cumsum())
    stops = np.linspace(0, along[-1], len(cells), endpoint=False)
    width, height = max(width, 2 * (across + _MARGIN) + wide), 2 * (down + _ARC_ROOM) + tall
    xs, ys = (np.interp(stops, along, axis).tolist() for axis in points)
    places = {c.node: (x + width / 2, y + height / 2) for c, x, y in zip(cells, xs, ys, strict=True)}
    return Layout(places, width, height)


def as_text(words: Sequence[Word], width: float) -> Layout:
    """Words wrap like text, and each line's senses stand in a band above it."""
    places: dict[int, Point] = {}
    by_node, top = {word.cell.node: word for word in words}, float(_MARGIN)
    lines = list(_rows([word.cell for word in words], width))
    for line in lines:
        spare = width - 2 * _MARGIN - sum(cell.width + _GAP for cell in line)
        gap = _GAP + min(spare / len(line), 48 if len(lines) == 1 else 14)
        # A single line is centred. Several start at the margin, as text does.
        left = (width - sum(cell.width + gap for cell in line)) / 2 if len(lines) == 1 else _MARGIN
        edges = np.cumsum([cell.width + gap for cell in line]).tolist()
        xs = {cell.node: left + edge - (cell.width + gap) / 2 for cell, edge in zip(line, edges, strict=True)}

        owners = [by_node[cell.node] for cell in line if by_node[cell.node].senses]
        top += _ARC_ROOM * (len(owners) > 1)  # for arcs between senses
        for groups in ([word.minor for word in owners], [word.senses for word in owners]):
            wanted = {c.node: xs[w.cell.node] for w, group in zip(owners, groups, strict=True) for c in group}
            for tier in _rows([cell for group in groups for cell in group], width):
                top = _settle(tier, _near(tier, wanted, width), top, places) + _GAP
        top = _settle(line, list(xs.values()), top + _SENSE_LIFT * bool(owners), places) + _ARC_ROOM
    return Layout(places, width, top + _ARC_ROOM / 2)


def _rows(cells: Sequence[Cell], width: float) -> Iterator[list[Cell]]:
    row: list[Cell] = []
    for cell in cells:
        if row and sum(c.width + _GAP for c in (*row, cell)) > width - 2 * _MARGIN:
            yield row
            row = []
        row.append(cell)
    if row:
        yield row


def _near(row: Sequence[Cell], wanted: dict[int, float], width: float) -> list[float]:
    """Centres near those wanted, in order, with no overlap and within the margins."""
    widths = np.array([cell.width + _GAP for cell in row])
    packed = widths.cumsum() - widths / 2
    shifts = [wanted[cell.node] for cell in row] - packed
    # Halfway between pushing neighbours to the right and pushing them to the left
    shifts = (np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]) / 2
    return (packed + shifts.clip(_MARGIN, width - _MARGIN - widths.sum())).tolist()


def _settle(row: Sequence[Cell], xs: Sequence[float], top: float, places: dict[int, Point]) -> float:
    """Place a row below `top`, and return its bottom."""
    height = max(cell.height for cell in row)
    places.update({cell.node: (x, top + height / 2) for cell, x in zip(row, xs, strict=True)})
    return top + height
