"""Edges for English, in which each word votes among a neighbour's senses.

The link between a sense s and a context word c is exp(evidence(s, c) + evidence(s, passage)), and the graph multiplies
that by the prior of s. So once c's links are scaled to sum to 1, they are its vote by Bayes' rule. Model 2 adds the
votes, the nearer ones with more weight.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import chain
from numbers import Real
from typing import NamedTuple

import numpy as np

from .. import models
from ..arrays import Flags, Floats, distinct, unit
from ..graph import Scene
from ..languages.english.hints import word_class
from ..languages.english.reading import has_content
from ..languages.english.vectors import lemma_vectors, sense_vectors, word_vector
from ..languages.english.wordnet import VERB, wordnet
from . import company
from .base import ENGLISH, BatchRelation

_SCALE = 1000  # of a link to a context word, against that between an ambiguous word and its sense
_MOST_WEIGHT = 50  # the exponentials stay finite
_WORD = re.compile(r"'[a-z]+|\w+")
SENTENCE_LAM = 4  # with which the other words of the sentence fade, in what they tell each voter


class Evidence(NamedTuple):
    """The logarithms of the factors in the links of a sentence's senses."""

    words: Floats  # [sense, token]
    whole: Floats  # [sense]: from the passage as a whole


class Votes(BatchRelation):
    language = ENGLISH
    prior_in_links = reads_passage = True

    def __post_init__(self) -> None:
        for field in fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            if field.type is float and not (isinstance(value, Real) and 0 <= float(value) <= _MOST_WEIGHT):
                raise ValueError(f"{field.name} is a number from 0 to {_MOST_WEIGHT}, not {value!r}.")

    def links(self, scene: Scene, evidence: Evidence) -> Floats:
        _check_senses(scene)
        whole = evidence.whole - scene.per_word(np.maximum, evidence.whole)
        logs = (evidence.words + whole[:, None]).clip(-150, 150)
        links = no_links(scene)
        links[scene.is_sense] = (_SCALE * np.exp(logs, dtype=float) * self.voters(scene))[:, scene.positions]
        # Between two senses the factors multiply, so that a sense votes among its neighbours as its word would.
        both = links * links.T
        return np.where(both > 0, both / _SCALE, links + links.T)

    def voters(self, scene: Scene) -> Flags:
        """[sense, token]: true for each content word that WordNet knows."""
        known = [token.is_content and bool(wordnet().readings(token.word)) for token in scene.sentence]
        return other_words(scene) & known


def no_links(scene: Scene) -> Floats:
    return np.zeros((len(scene.positions),) * 2)


def other_words(scene: Scene) -> Flags:
    """[sense, token]: true for each token that has not been taken out. A word is no evidence about itself."""
    _, words = distinct(token.word for token in scene.sentence)
    is_kept = [at not in scene.removed for at in range(len(words))]
    return (words != words[scene.sense_positions, None]) & is_kept


def passage(scene: Scene, at: int) -> list[str]:
    """The content words of the sentence and of those around it, without the ambiguous word."""
    own = (token for position, token in enumerate(scene.sentence) if position not in scene.removed)
    word = scene.sentence[at].word
    return [token.word for token in chain(own, *scene.around) if token.is_content and token.word != word]


def _check_senses(scene: Scene) -> None:
    for sense, at in zip(scene.senses, scene.sense_positions, strict=True):
        if not (sense.keys or sense.companions or any(map(wordnet().readings, sense.stand_ins))):
            raise ValueError(
                f"The sense {sense.label!r} of {scene.sentence[at].text} has no stand-in that WordNet knows. Check "
                "its spelling, or give it a common English word. For another language, count a corpus: "
                'Method(relation=relations.PPMI(count_file("corpus.txt"))).'
            )


def _cosines(scene: Scene, senses: Floats) -> Evidence:
    """Each sense's cosine with each word, and with the sum of the passage's words."""
    words = np.array([word_vector(token.word) for token in scene.sentence])
    around = [token.word for token in chain(*scene.around) if token.is_content]
    sums = (other_words(scene) * [token.is_content for token in scene.sentence]).astype(np.float32) @ words
    if around:
        targets = np.array([token.word for token in scene.sentence])[scene.sense_positions, None]
        sums += (np.array(around) != targets) @ np.array(list(map(word_vector, around)))
    return Evidence(senses @ words.T, np.einsum("ij,ij->i", senses, unit(sums)))


@dataclass(frozen=True)
class GlossVectors(Votes):
    """The evidence is the cosine of a sense's vector with a word's, and with the sum of the passage's.

    `nouns` scales both for a word that is surely a noun, since the topic says more about nouns.
    """

    sharpness: float = 8.0
    topic: float = 5.0
    nouns: float = 1.4

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for scene in scenes:
            yield self.links(scene, self.evidence(scene)) if scene.targets else no_links(scene)

    def evidence(self, scene: Scene) -> Evidence:
        cosines, priors = _cosines(scene, self.vectors(scene)), np.array([s.prior for s in scene.senses])
        as_nouns = priors * [sense.pos == "noun" for sense in scene.senses]
        trust = 1 + (self.nouns - 1) * scene.per_word(np.add, as_nouns) / scene.per_word(np.add, priors)
        return Evidence(trust[:, None] * self.sharpness * cosines.words, trust * self.topic * cosines.whole)

    def vectors(self, scene: Scene) -> Floats:
        return sense_vectors(scene.senses)


@lru_cache(maxsize=200_000)
def _lemma(word: str) -> str:
    """A function word has no other form, unless it is a verb: "was" is "be", but "its" is not "it"."""
    lemma, pos = wordnet().likeliest(word)
    return "not" if word == "n't" else lemma if has_content(word) or pos == VERB else word


def _lemmas(text: str) -> list[str]:
    return list(map(_lemma, _WORD.findall(text.lower().replace("’", "'").replace("n't", " not"))))


_READER = company.Reader(
    lemma_vectors, _lemma, _lemmas, lambda token: word_class(_lemma(token.word)), word_class
)


@dataclass(frozen=True)
class CompanionVotes(GlossVectors):
    """The default for English: `GlossVectors`, plus the signals of `company`, with these weights.

    `sentence` is how much of the other words' evidence each word takes into account in its vote.
    """

    sharpness: float = 2.0
    topic: float = 2.5
    side: float = 1.2
    beside: float = 0.45
    listed: float = 0.7
    grammar: float = 0.28
    sentence: float = 0.8

    reads_companions = True

    def vectors(self, scene: Scene) -> Floats:
        companies = (company.company(sense.companions, sense.examples, _READER) for sense in scene.senses)
        usual = np.array([own.directions[company.ANYWHERE] for own in companies])
        return unit(super().vectors(scene) + usual)

    def voters(self, scene: Scene) -> Flags:
        return other_words(scene)

    def signals(self, scene: Scene) -> dict[str, Floats]:
        return self._signals(scene, super().evidence(scene).words)

    def _signals(self, scene: Scene, likeness: Floats) -> dict[str, Floats]:
        found, distance = company.signals(scene, _READER), _distances(scene)
        weighed = (
            self.side * found.side / distance,
            likeness * [token.is_content for token in scene.sentence],
            self.beside * found.beside / distance,
            self.listed * found.listed,
            self.grammar * found.grammar,
        )
        return dict(zip(company.NAMES, weighed, strict=True))

    def evidence(self, scene: Scene) -> Evidence:
        likeness, whole = super().evidence(scene)
        words = np.sum(list(self._signals(scene, likeness).values()), axis=0)
        heard = words * other_words(scene) * models.rate(_distances(scene), SENTENCE_LAM)
        return Evidence(words, whole + self.sentence * heard.sum(axis=1))


def _distances(scene: Scene) -> Floats:
    """[sense, token]"""
    return models.distance(scene.sense_positions[:, None], np.arange(len(scene.sentence)))
