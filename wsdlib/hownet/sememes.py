"""The sememe trees, and how alike two items of a definition are."""

import numpy as np

from ..arrays import Floats, Ints

ALPHA = 1.6  # the path length at which two sememes are half alike
FAR = 20  # the path length between different trees
GAMMA = 0.2  # a sememe against a bracketed word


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
