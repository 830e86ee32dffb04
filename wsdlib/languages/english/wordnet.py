"""The embedded WordNet 3.0: its lemmas and their inflections, its senses, and its synsets.

A synset is a meaning, which its synonyms share. A sense is one lemma with one synset.
"""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from itertools import count
from operator import itemgetter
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
}
_RULES = [(pos, *rule.partition(":")[::2]) for pos, rules in _ENDINGS.items() for rule in rules.split()]
_BY_LAST_LETTER = {end[-1]: [rule for rule in _RULES if rule[1][-1] == end[-1]] for _, end, _ in _RULES}

Reading = tuple[str, int]  # a lemma and a part of speech


def stored(name: str) -> dict[str, Any]:
    """The arrays of one file in data/wordnet/."""
    arrays = load_arrays(embedded(f"data/wordnet/{name}.npz"), f"wsdlib {name}", FORMAT_VERSION)
    return {name: read_only(array) for name, array in arrays.items()}


class _Lines:
    """What `pack_words` stored. A sentence needs few of the lines, so each is decoded only when it is read."""

    def __init__(self, packed: Any) -> None:
        self._bytes, self._starts = packed.data, np.append(0, np.flatnonzero(packed == ord("\n")) + 1).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.text(number, number + 1)

    def text(self, first: int, stop: int) -> str:
        return str(self._bytes[self._starts[first] : self._starts[stop] - 1], "utf-8")


class WordNet:
    """Senses are numbered lemma by lemma, then by part of speech, then in WordNet's order."""

    def __init__(self) -> None:
        arrays = stored("lexicon")
        self.lemmas = unpack_words(arrays["lemmas"])
        self.index = dict(zip(self.lemmas, count()))
        self._alphabetical = tuple(sorted(self.lemmas))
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
        self._irregular: dict[str, dict[int, tuple[str, ...]]] = {}
        for pos, form, *bases in map(str.split, unpack_words(arrays["exceptions"])):
            self._irregular.setdefault(folded(form), {})[int(pos)] = tuple(map(folded, bases))
        self.readings = lru_cache(maxsize=200_000)(self._readings)
        self.base = cache(lambda word: self.likeliest(word)[0])  # the likeliest lemma
        self.number = cache(self._number)
        self._weights = np.bincount(4 * self.lemma + self.pos, self.count + 1, 4 * len(self.lemmas)).data

    def key(self, sense: int) -> str:
        return f"{self.lemmas[self.lemma[sense]].replace(' ', '_')}%{self._key_ends[sense]}"

    def _number(self, key: str) -> int:
        """The sense that has this key."""
        lemma, _, end = key.partition("%")
        own = self.senses(lemma.replace("_", " "))
        if own and end in (ends := self._key_ends.text(own[0], own[-1] + 1).split()):
            return own[ends.index(end)]
        raise ValueError(f"WordNet 3.0 has no sense with the key {key!r}. A key looks like 'bank%1:17:01::'.")

    def senses(self, lemma: str, pos: int | None = None) -> list[int]:
        number = self.index.get(lemma)
        found = () if number is None else range(*self.first_sense[number : number + 2].tolist())
        return [sense for sense in found if pos is None or pos == self.pos.item(sense)]

    def candidates(self, word: str) -> Ints:
        """Every sense of every reading, so that no tagging error can remove the right one."""
        return np.array([sense for reading in self.readings(word) for sense in self.senses(*reading)], int)

    def opening_with(self, word: str) -> tuple[str, ...]:
        """The lemmas that go on after this word with a sign or a space. Those all come before a."""
        return self._alphabetical[bisect(self._alphabetical, word) : bisect(self._alphabetical, f"{word}`")]

    def _stems(self, word: str) -> list[Reading]:
        """The word, and whatever it could be an inflection of, by part of speech."""
        found = [(word, NOUN), (word, VERB), (word, ADJECTIVE), (word, ADVERB)]
        if irregular := self._irregular.get(word, {}):
            found += [(base, pos) for pos, bases in irregular.items() for base in bases]
        for pos, end, new in _BY_LAST_LETTER.get(word[-1:], ()):
            if word.endswith(end) and pos not in irregular and not word.endswith("ss"):
                found.append((word.removesuffix(end) + new, pos))
        return sorted(found, key=itemgetter(1))

    def forms(self, word: str) -> tuple[Reading, ...]:
        """Every reading of which the word could be a form, whether or not WordNet has it."""
        found = self._stems(word := folded(word))
        if " " in word:  # "took off" and "points of view" inflect their first words
            first, rest = word.split(" ", 1)
            stems = self._stems(first)
            found += [(f"{stem} {rest}", pos) for own in (VERB, NOUN) for stem, pos in stems if pos == own]
        return tuple(dict.fromkeys(found))

    def _readings(self, word: str) -> tuple[Reading, ...]:
        """Those of the word's `forms` that WordNet has."""
        return tuple(filter(self.weight, self.forms(word)))

    def weight(self, reading: Reading) -> float:
        """How common a lemma is as one part of speech: the sum over its senses of 1 + their count."""
        number = self.index.get(reading[0])
        return 0 if number is None else self._weights[4 * number + reading[1]]

    def likeliest(self, word: str) -> Reading:
        best = max(self.forms(word), key=self.weight)  # not `readings`, whose cache companions would fill
        return best if self.weight(best) else (word, NOUN)


def folded(word: str) -> str:
    """As WordNet spells it: with no accents, and with spaces for underscores."""
    letters = word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return letters.replace("_", " ")


@cache
def wordnet() -> WordNet:
    return WordNet()
