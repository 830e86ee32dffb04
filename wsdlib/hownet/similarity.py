"""Liu and Li's formula, from sememes up to definitions. Each function compares many pairs at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Floats, Ints, distinct
from .concepts import Part, parse

ALPHA = 1.6  # the path length at which two sememes are half alike
FAR = 20  # the path length between different trees
GAMMA = 0.2  # a sememe against a bracketed word
BETA = (0.5, 0.2, 0.17, 0.13)  # the weights of the four parts
DELTA = 0.2  # something against nothing
NOTHING = -1  # pads short sets, so that all fit in one array


class Sememes:
    """Numbers every item: sememes by their line in the tree file, then words as they turn up."""

    def __init__(self, text: str) -> None:
        lines = [line.split() for line in text.splitlines() if line.strip()]
        line_of = {fields[0]: i for i, fields in enumerate(lines)}
        if not lines or any(len(fields) != 3 or fields[2] not in line_of for fields in lines):
            raise ValueError("Each line of the sememe tree needs an id, a sememe and the id of its parent.")
        self._count = n = len(lines)
        self._words: dict[str, int] = {}
        self._numbers: dict[str, int] = {}
        paths = [[i] for i in range(n)]
        under = np.zeros((n, n), dtype=np.int16)  # under[a, b]: a is on b's path to its root
        for i, path in enumerate(paths):
            while (parent := line_of[lines[path[-1]][2]]) not in path:
                path.append(parent)
            under[path, i] = 1
            for name in (lines[i][1], *lines[i][1].split("|")):
                self._numbers.setdefault(name, i)  # of a sememe listed twice, the first counts
        depth = under.sum(axis=0)
        self._table = np.full((n + 1, n + 1), GAMMA)  # the last row and column stand for every word
        self._table[n, n] = 0.0
        for i, path in enumerate(paths):
            shared = under[path].sum(axis=0)
            self._table[i, :n] = ALPHA / (np.where(shared, depth[i] + depth - 2 * shared, FAR) + ALPHA)

    def number(self, item: str) -> int:
        """Either half of ``English|Chinese`` finds a sememe, as the two files spell a few differently."""
        for name in (item, *item.split("|")):
            if name in self._numbers:
                return self._numbers[name]
        return self._words.setdefault(item, self._count + len(self._words))

    def similarity(self, a: Ints, b: Ints) -> Floats:
        """α / (path length + α) for two sememes, γ for a sememe and a word, 1 or 0 for two words."""
        return np.where(a == b, 1.0, self._table[np.minimum(a, self._count), np.minimum(b, self._count)])


def encode(sememes: Sememes, sets: Sequence[Sequence[str]]) -> Ints:
    """A row of item numbers for each set."""
    width = max([1, *map(len, sets)])
    rows = [[*map(sememes.number, items)] + [NOTHING] * (width - len(items)) for items in sets]
    return np.array(rows, dtype=np.intp).reshape(-1, width)


def pair_up(sememes: Sememes, a: Ints, b: Ints) -> Iterator[tuple[Ints, Ints, Ints, Floats]]:
    """Pair the items of set a[k] with those of b[k], best first. Each round yields k, i, j, similarity."""
    k = np.arange(len(a))
    rounds = np.minimum((a != NOTHING).sum(axis=1), (b != NOTHING).sum(axis=1))
    left, right = a[:, :, None].copy(), b[:, None, :].copy()
    for done in range(rounds.max(initial=0)):
        k = k[rounds[k] > done]
        x, y = left[k], right[k]
        scores = np.where((x == NOTHING) | (y == NOTHING), -1.0, sememes.similarity(x, y))
        i, j = np.divmod(scores.reshape(len(k), -1).argmax(axis=1), b.shape[1])
        yield k, i, j, scores[np.arange(len(k)), i, j]
        left[k, i, 0] = right[k, 0, j] = NOTHING  # an item is paired only once


def set_similarity(sememes: Sememes, a: Ints, b: Ints) -> Floats:
    """The mean over the pairs, where an item left over scores δ. Two empty sets score 1."""
    m, n = (a != NOTHING).sum(axis=1), (b != NOTHING).sum(axis=1)
    total = DELTA * np.abs(m - n)
    for k, _, _, scores in pair_up(sememes, a, b):
        total[k] += scores
    return np.where(m + n > 0, total / np.maximum(np.maximum(m, n), 1), 1.0)


def _sets(sememes: Sememes, parts: Sequence[Part]) -> tuple[Ints, np.ndarray, Ints]:
    """Every set in these parts: which part owns it, its name, and its items."""
    owners = np.array([i for i, part in enumerate(parts) for _ in part], dtype=np.intp)
    names = np.array([name for part in parts for name, _ in part], dtype=str)
    return owners, names, encode(sememes, [items for part in parts for _, items in part])


def part_similarity(sememes: Sememes, rows: Sequence[Part], columns: Sequence[Part]) -> Floats:
    """Sim_j: the product over the names that both parts have; δ if they have only different names."""
    (rows, down), (columns, across) = distinct(rows), distinct(columns)
    (owner_a, name_a, a), (owner_b, name_b, b) = _sets(sememes, rows), _sets(sememes, columns)
    i, j = np.nonzero(name_a[:, None] == name_b)
    # An empty part costs nothing. The article's text says δ, but its table and its program say 1.
    result = np.ones((len(rows), len(columns)))
    result[np.ix_(owner_a, owner_b)] = DELTA
    result[owner_a[i], owner_b[j]] = 1.0
    np.multiply.at(result, (owner_a[i], owner_b[j]), set_similarity(sememes, a[i], b[j]))
    return result[down][:, across]


def terms(sememes: Sememes, rows: Sequence[str], columns: Sequence[str]) -> Iterator[tuple[Floats, Floats]]:
    """For each part i, Sim_i and the term β_i · Π_{j≤i} Sim_j, between all these definitions."""
    a, b = [*map(parse, rows)], [*map(parse, columns)]
    # A function concept, written in braces, has nothing in common with a content concept.
    product = np.equal.outer([d.startswith("{") for d in rows], [d.startswith("{") for d in columns])
    for i, beta in enumerate(BETA):
        sim = part_similarity(sememes, [parts[i] for parts in a], [parts[i] for parts in b])
        product = product * sim
        yield sim, beta * product
