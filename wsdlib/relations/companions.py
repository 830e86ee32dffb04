"""The default edges for Chinese: `Neighbours`, plus how like each word is to a sense's usual company."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..arrays import Floats, row_of
from ..graph import Scene
from ..languages import normalise
from ..records import Sense, Sentence
from . import company
from .neighbours import Neighbours
from .vectors import neighbour_vectors

# The classes that a companion may name, by the first letters of a tag
_CLASSES = {
    "nr": "{name}", "ns": "{place}", "vn": "{noun}", "s": "{place}", "t": "{time}", "n": "{noun}", "j": "{noun}",
    "v": "{verb}", "a": "{adj}", "z": "{adj}", "b": "{adj}", "d": "{adv}", "r": "{pron}", "m": "{num}",
    "q": "{measure}",
}  # fmt: skip
CLASSES = frozenset([*_CLASSES.values(), "{start}", "{end}"])
_REPEAT = re.compile(r"(\w{1,4})~\1")


def _words(text: str) -> list[str]:
    import rjieba  # the vectors need no tags and no finer cut, and this is ten times as fast

    return list(filter(str.isalnum, rjieba.cut(normalise(text))))


_READER = company.Reader(
    lambda word: row_of(word, neighbour_vectors().index),
    lambda numbers: neighbour_vectors().in_rows(numbers),
    _words,
    lambda token: _CLASSES.get(token.tag[:2]) or _CLASSES.get(token.tag[0], ""),
)


@dataclass(frozen=True, kw_only=True)
class Companions(Neighbours):
    """The signals of `company`, added to `Neighbours`. The weights were chosen on training and development data."""

    side: float = 1.6
    anywhere: float = 1.5
    exact: float = 0.8
    grammar: float = 0.8

    def fits(self, scenes: Sequence[Scene]) -> list[Floats]:
        # Beside companions, the two lesser signals of `Neighbours` add time and no accuracy.
        described = [all(sense.companions for sense in scene.senses) for scene in scenes]
        plain = iter(super().fits([scene for scene, has in zip(scenes, described, strict=True) if not has]))
        sides = iter(Neighbours(topic=0, phrases=0).fits(list(compress(scenes, described))))
        fits = [next(sides if has else plain) for has in described]

        for scene, fit in zip(scenes, fits, strict=True):
            if scene.targets:
                # What a word gives all the rivals alike is no evidence, and would only weaken its other links.
                total = np.sum(list(self._from_company(scene).values()), axis=0)
                fit[scene.is_sense] += total - scene.per_word(np.minimum, total)
        return fits

    def signals(self, scene: Scene) -> dict[str, Floats]:
        (sides,) = Neighbours(topic=0, phrases=0).fits([scene])
        return {"suits the stand-ins as their neighbour": sides[scene.is_sense], **self._from_company(scene)}

    def _from_company(self, scene: Scene) -> dict[str, Floats]:
        weights = self.side, self.anywhere, self.exact, self.exact, self.grammar
        signals = company.signals(scene, company.companies_of(scene, _READER), _READER)
        found = zip(company.NAMES, weights, signals, strict=True)
        places = sorted(scene.targets)
        fits = [[_fits_frame(sense, scene.sentence, at)] for at in places for sense in scene.targets[at]]
        return {name: weight * values * fits for name, weight, values in found}


def _fits_frame(sense: Sense, sentence: Sentence, at: int) -> bool:
    """A sense whose examples all repeat a word around it, as in 想一想 (think a moment), needs such a repeat."""
    if not sense.examples or not all(map(_REPEAT.search, sense.examples)):
        return True
    return at + 1 < len(sentence) and sentence[at + 1].word in [token.word for token in sentence[:at][-2:]]
