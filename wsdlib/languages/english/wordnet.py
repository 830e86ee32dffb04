"""The embedded WordNet 3.0: its lemmas and their inflections, its senses, and its synsets.

A synset is a meaning, which its synonyms share. A sense is one lemma with one synset.
"""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...arrays import Ints, read_only
from ...corpora.files import embedded, load_arrays, unpack_words

FORMAT_VERSION = 1
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
LETTERS = "nvar"  # WordNet's for those four
_ENDINGS = {  # WordNet's own rules, from its program morphy
    NOUN: "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    VERB: "s: ies:y es:e es: ed:e ed: ing:e ing:",
    ADJECTIVE: "er: est: er:e est:e",
    ADVERB: "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_ANY_ENDING = {pos: tuple(end for end, _ in rules) for pos, rules in _RULES.items()}


def stored(name: str) -> dict[str, Any]:
    """The arrays of one file in data/wordnet/."""
    arrays = load_arrays(embedded(f"data/wordnet/{name}.npz"), f"wsdlib {name}", FORMAT_VERSION)
    return {name: read_only(array) for name, array in arrays.items()}


class _Lines:
    """What `pack_words` stored. A sentence needs few of the lines, so each is decoded only when it is read."""

    def __init__(self, packed: Any) -> None:
        self._bytes, self._starts = packed.data, np.append(0, np.flatnonzero(packed == ord("\n")) + 1)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._bytes[self._starts.item(number) : self._starts.item(number + 1) - 1], "utf-8")


class WordNet:
    """Senses are numbered lemma by lemma, then by part of speech, then in WordNet's order."""

    def __init__(self) -> None:
        arrays = stored("lexicon")
        self.lemmas = unpack_words(arrays["lemmas"])
        self.index = {lemma: number for number, lemma in enumerate(self.lemmas)}
        self.first_sense = np.append(0, np.cumsum(arrays["sense_totals"], dtype=int))
        # By sense
        self.lemma = np.repeat(np.arange(len(self.lemmas)), arrays["sense_totals"])
        self.synset = arrays["synset"]
        self.is_name, self.is_offensive = arrays["is_name"], arrays["is_offensive"]
        self.count = arrays["count"].astype(int)  # how often SemCor's annotators chose it
        self.pos = arrays["synset_pos"][self.synset]
        self._key_ends = _Lines(arrays["key_ends"])
        # By synset: its definition; its first example, if it has one; and its synonyms, with commas between
        self.definitions, self.examples = _Lines(arrays["definitions"]), _Lines(arrays["examples"])
        self.names = _Lines(arrays["names"])
        self._irregular: list[dict[str, tuple[str, ...]]] = [{} for _ in PARTS_OF_SPEECH]
        for pos, form, *bases in map(str.split, unpack_words(arrays["exceptions"])):
            self._irregular[int(pos)][folded(form)] = tuple(map(folded, bases))
        self.readings = lru_cache(maxsize=200_000)(self._readings)
        self.base = lru_cache(maxsize=200_000)(self._base)
        self.forms = lru_cache(maxsize=200_000)(self._forms)
        self.number = cache(self._number)
        self._weights = np.bincount(4 * self.lemma + self.pos, self.count + 1, 4 * len(self.lemmas))

    def key(self, sense: int) -> str:
        return f"{_underscored(self.lemmas[self.lemma[sense]])}%{self._key_ends[sense]}"

    def _number(self, key: str) -> int:
        """The sense that has this key."""
        lemma, _, end = key.partition("%")
        for sense in self.senses(lemma.replace("_", " ")):
            if self._key_ends[sense] == end:
                return sense
        raise ValueError(f"WordNet 3.0 has no sense with the key {key!r}. A key looks like 'bank%1:17:01::'.")

    def senses(self, lemma: str, pos: int | None = None) -> list[int]:
        number = self.index.get(lemma)
        found = () if number is None else range(self.first_sense[number], self.first_sense[number + 1])
        return [sense for sense in found if pos in (None, self.pos.item(sense))]

    def candidates(self, word: str) -> Ints:
        """Every sense of every reading, so that no tagging error can remove the right one."""
        return np.array([sense for reading in self.readings(word) for sense in self.senses(*reading)], int)

    def opening_with(self, word: str) -> tuple[str, ...]:
        """The lemmas that go on after this word. They are sorted with _ for a space, and all signs come before a."""
        first, last = (bisect(self.lemmas, end, key=_underscored) for end in (word, f"{word}`"))
        return self.lemmas[first:last]

    def stems(self, word: str, pos: int) -> list[str]:
        """The word, and whatever it could be an inflection of, whether or not WordNet has that."""
        if bases := self._irregular[pos].get(word):
            return [word, *bases]
        if not word.endswith(_ANY_ENDING[pos]) or word.endswith("ss"):
            return [word]
        return [word, *(word.removesuffix(end) + new for end, new in _RULES[pos] if word.endswith(end))]

    def _forms(self, word: str) -> tuple[tuple[str, int], ...]:
        """Every (lemma, part of speech) of which the word could be a form, whether or not WordNet has it."""
        word = folded(word)
        found = [(stem, pos) for pos in _RULES for stem in self.stems(word, pos)]
        first, space, rest = word.partition(" ")
        if space:  # "took off" and "points of view" inflect their first words
            found += [(f"{stem} {rest}", pos) for pos in (VERB, NOUN) for stem in self.stems(first, pos)]
        return tuple(dict.fromkeys(found))

    def _readings(self, word: str) -> tuple[tuple[str, int], ...]:
        """Those of the word's `forms` that WordNet has."""
        return tuple(form for form in self._forms(word) if form[0] in self.index and self.weight(form))

    def weight(self, reading: tuple[str, int]) -> float:
        """How common a lemma is as one part of speech: the sum over its senses of 1 + their count."""
        return self._weights.item(4 * self.index[reading[0]] + reading[1])

    def likeliest(self, word: str) -> tuple[str, int]:
        return max(self.readings(word), key=self.weight, default=(word, NOUN))

    def _base(self, word: str) -> str:
        """The word's likeliest lemma."""
        return self.likeliest(word)[0]


def _underscored(lemma: str) -> str:
    return lemma.replace(" ", "_")


def folded(word: str) -> str:
    """As WordNet spells it: with no accents, and with spaces for underscores."""
    letters = word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return letters.replace("_", " ")


@cache
def wordnet() -> WordNet:
    return WordNet()
