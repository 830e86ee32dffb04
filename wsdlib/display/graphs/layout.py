"""Where each node stands, and what is written in it. This depends on the sentence alone, so nothing jumps."""

import math
import textwrap
from functools import lru_cache
from typing import NamedTuple

from ...graph import SENSE, TARGET, Node
from ...languages.chinese.glosses import gloss, pinyin
from ..style import text_width
from .subject import BYSTANDER

LINE_WIDTH = 1100  # the sentence wraps like text
LARGEST = 1.15  # a node grows up to this much with its score, and has room to
LEADING = 1.25
_GAP, _ARC_ROOM, _SENSE_LIFT = 9, 44, 66


class Place(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    lines: tuple[tuple[str, int], ...]  # text and font size


class Layout(NamedTuple):
    places: tuple[Place, ...]
    width: float
    height: float


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def short_gloss(word: str) -> str:
    """A Chinese word's gloss, cut between English words."""
    return textwrap.shorten(gloss(word).removeprefix("to "), 28, placeholder="…")


def _lines(node: Node) -> list[tuple[str, int]]:
    word = node.words[0] if node.words else ""
    if node.kind == SENSE and not pinyin(node.label):
        label = textwrap.wrap(node.label.replace("_", " "), 16, max_lines=3, placeholder="…")
        example = f"{_clipped(word, 6)} {_clipped(pinyin(word), 14)}" if pinyin(word) else ""
        return [*((line, 13) for line in label), (example, 11)]
    if node.kind == SENSE:
        word = node.label
    meaning = gloss(word).removeprefix("to ") if node.kind != TARGET else ""
    wrapped = [_clipped(line, 13) for line in textwrap.wrap(meaning, 12, break_long_words=False)]
    if len(wrapped) > 2:
        wrapped[1:] = [_clipped(wrapped[1] + "…", 13)]
    size = 16 if node.kind == BYSTANDER else 19
    return [
        (_clipped(node.label, 16), size),
        (_clipped(pinyin(word), 18), 11),
        *((line, 11) for line in wrapped),
    ]


def _sized(node: Node) -> Place:
    lines = tuple((text, size) for text, size in _lines(node) if text)
    width = max((text_width(text) * size for text, size in lines), default=0)
    height = sum(size for _, size in lines) * LEADING
    if node.kind == SENSE:  # room for the line with the score, and for the curve of the ellipse
        return Place(0, 0, max(width * 1.25 + 16, 92), height * 1.15 + 28, lines)
    if node.kind == TARGET:
        return Place(0, 0, width + 38, max(height + 16, 50), lines)
    return (
        Place(0, 0, width, height, lines)
        if node.kind == BYSTANDER
        else Place(0, 0, max(width + 12, 34), height + 9, lines)
    )


@lru_cache(maxsize=64)
def lay_out(nodes: tuple[Node, ...], in_order: bool) -> Layout:
    places = list(map(_sized, nodes))
    return _as_text(nodes, places) if in_order else _on_ring(places)


def _on_ring(places: list[Place]) -> Layout:
    cell = max(max(place.width, place.height) for place in places) * LARGEST
    radius = max(95, len(places) * (cell + 20) / (2 * math.pi))
    width, height = 3.2 * radius + cell + 60, 2 * radius + cell + 60
    angles = (2 * math.pi * i / len(places) for i in range(len(places)))
    ring = [
        place._replace(x=width / 2 - 1.6 * radius * math.cos(angle), y=height / 2 - radius * math.sin(angle))
        for place, angle in zip(places, angles, strict=True)
    ]
    return Layout(tuple(ring), width, height)


def _as_text(nodes: tuple[Node, ...], places: list[Place]) -> Layout:
    """Words from left to right, each with its senses in a grid above it."""
    senses: dict[float, list[int]] = {}
    words = sorted((n for n, node in enumerate(nodes) if node.kind != SENSE), key=lambda n: nodes[n].position)
    for number, node in enumerate(nodes):
        if node.kind == SENSE:
            senses.setdefault(node.position, []).append(number)
    lone = len(senses) == 1
    orphans = senses.keys() - {nodes[number].position for number in words}  # senses with no word node
    words = sorted(
        [*words, *(senses[position].pop() for position in orphans)], key=lambda n: nodes[n].position
    )

    gap = (
        _GAP + max(0, 9 - len(words) - sum(map(len, senses.values())) // 2) * 8
    )  # a short sentence has room to spare
    lines: list[list[int]] = [[]]
    word_edge = sense_edge = 0.0
    for number in words:
        own = senses.pop(nodes[number].position, [])
        per_tier = 4 if lone else 3 if len(own) == 3 else 2
        cell = max((places[n].width for n in own), default=0) * LARGEST + gap
        half_word, half_grid = (places[number].width * LARGEST + gap) / 2, cell * min(len(own), per_tier) / 2
        x = max(word_edge + half_word, sense_edge + half_grid if own else 0)
        if x + max(half_word, half_grid) > LINE_WIDTH and lines[-1]:
            lines.append([])
            x, sense_edge = max(half_word, half_grid), 0
        word_edge, sense_edge = x + half_word, x + half_grid if own else sense_edge
        places[number] = places[number]._replace(x=x)
        tier_height = max((places[n].height for n in own), default=0) * LARGEST + 4
        for rank, n in enumerate(own):
            tier, column = divmod(rank, per_tier)
            in_tier = min(per_tier, len(own) - tier * per_tier)
            y = -(32 + _SENSE_LIFT + (tier + 0.5) * tier_height)
            places[n] = places[n]._replace(x=x + (column - (in_tier - 1) / 2) * cell, y=y)
        lines[-1] += [number, *own]

    bottom = 0.0
    for line in lines:
        headroom = 34 if sum(nodes[n].kind == TARGET for n in line) > 1 else 6  # for arcs between senses
        baseline = bottom + headroom - min(places[n].y - places[n].height * LARGEST / 2 for n in line)
        bottom = baseline + max(places[n].height for n in line) * LARGEST / 2 + _ARC_ROOM
        for n in line:
            places[n] = places[n]._replace(x=places[n].x + 4, y=places[n].y + baseline)
    return Layout(tuple(places), max(place.x + place.width * LARGEST / 2 for place in places) + 8, bottom)
