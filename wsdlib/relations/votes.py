"""Edges for English, in which each word votes among a neighbour's senses.

The link between a sense s and a context word c is exp(evidence(s, c) + evidence(s, passage)), and the graph multiplies
that by the prior of s. So once c's links are scaled to sum to 1, they are its vote by Bayes' rule. Model 2 adds the
votes, the nearer ones with more weight.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import chain
from numbers import Real
from typing import NamedTuple

import numpy as np

from .. import models
from ..arrays import Flags, Floats, unit
from ..graph import Scene
from ..languages.english.hints import word_class
from ..languages.english.reading import has_content
from ..languages.english.vectors import in_rows, lemma_row, sense_vectors, word_vector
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
        links = np.zeros((len(scene.positions),) * 2)
        links[scene.is_sense] = (_SCALE * np.exp(logs, dtype=float) * self.voters(scene))[:, scene.positions]
        # Between two senses the factors multiply, so that a sense votes among its neighbours as its word would.
        both = links * links.T
        return np.where(both > 0, both / _SCALE, links + links.T)

    def voters(self, scene: Scene) -> Flags:
        """[sense, token]: true for each content word that WordNet knows."""
        known = [token.is_content and bool(wordnet().readings(token.word)) for token in scene.sentence]
        return scene.other_words & known


def passage(scene: Scene) -> tuple[list[str], Flags]:
    """The sentence's words, then the content words around it. And [sense, word]: whether it tells of the topic."""
    own = [token.word for token in scene.sentence]
    around = [token.word for token in chain(*scene.around) if token.is_content]
    is_other = np.array(around, str) != np.array(own)[scene.sense_positions, None]
    return own + around, np.concatenate([scene.other_words & scene.is_content, is_other], axis=1)


def _check_senses(scene: Scene) -> None:
    for sense, at in zip(scene.senses, scene.sense_positions, strict=True):
        if not (sense.keys or sense.companions or any(map(wordnet().readings, sense.stand_ins))):
            raise ValueError(
                f"The sense {sense.label!r} of {scene.sentence[at].text} has no stand-in that WordNet knows. Check "
                "its spelling, or give it a common English word. For another language, count a corpus: "
                'Method(relation=relations.PPMI(count_file("corpus.txt"))).'
            )


@dataclass(frozen=True)
class GlossVectors(Votes):
    """The evidence is the cosine of a sense's vector with a word's, and with the sum of the passage's.

    `nouns` scales both for a word that is surely a noun, since the topic says more about nouns.
    """

    sharpness: float = 8.0
    topic: float = 5.0
    nouns: float = 1.4

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        return (self.links(scene, self.evidence(scene)) for scene in scenes)

    def evidence(self, scene: Scene) -> Evidence:
        return self._likeness(scene, sense_vectors(scene.senses))

    def _likeness(self, scene: Scene, senses: Floats) -> Evidence:
        words, is_topic = passage(scene)
        vectors = np.array(list(map(word_vector, words)))
        priors = np.array([sense.prior for sense in scene.senses])
        as_nouns = priors * [sense.pos == "noun" for sense in scene.senses]
        trust = 1 + (self.nouns - 1) * scene.per_word(np.add, as_nouns) / scene.per_word(np.add, priors)
        with_words = senses @ vectors[: len(scene.sentence)].T
        with_passage = np.vecdot(senses, unit(is_topic.astype(np.float32) @ vectors))
        return Evidence(trust[:, None] * self.sharpness * with_words, trust * self.topic * with_passage)


def _lemma(word: str) -> str:
    """A function word has no other form, unless it is a verb: "was" is "be", but "its" is not "it"."""
    lemma, pos = wordnet().likeliest(word)
    return "not" if word == "n't" else lemma if has_content(word) or pos == VERB else word


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'").replace("n't", " not"))


_number = cache(lambda word: lemma_row(_lemma(word)))
_class = cache(lambda word: word_class(_lemma(word)))
_READER = company.Reader(_number, in_rows, _words, lambda token: _class(token.word), _class)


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

    def voters(self, scene: Scene) -> Flags:
        return scene.other_words

    def signals(self, scene: Scene) -> dict[str, Floats]:
        return dict(zip(company.NAMES, self._weighed(scene)[0], strict=True))

    def _weighed(self, scene: Scene) -> tuple[list[Floats], Floats]:
        """Each signal at its weight, and the evidence from the passage's topic."""
        companies = company.companies_of(scene, _READER)
        usual = np.array([own.directions[company.ANYWHERE] for own in companies])
        likeness = self._likeness(scene, unit(sense_vectors(scene.senses) + usual))
        side, _, beside, listed, grammar = company.signals(scene, companies, _READER)
        distance, alike = models.distance(scene.offsets, 0), likeness.words * scene.is_content
        signals = side / distance, alike, beside / distance, listed, grammar
        weights = self.side, 1, self.beside, self.listed, self.grammar
        return [weight * signal for weight, signal in zip(weights, signals, strict=True)], likeness.whole

    def evidence(self, scene: Scene) -> Evidence:
        if not scene.targets:
            return super().evidence(scene)
        signals, topic = self._weighed(scene)
        words = np.sum(signals, axis=0)
        heard = words * scene.other_words * models.rate(models.distance(scene.offsets, 0), SENTENCE_LAM)
        return Evidence(words, topic + self.sentence * heard.sum(axis=1))
