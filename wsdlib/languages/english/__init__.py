"""English: WordNet's senses and links, and vectors of its glosses. No data is loaded until it is needed.

Any other language with spaces comes here too, with its user's own senses and counts. So `cut` stays plain,
and WordNet's view of a sentence is taken only where the words are English.
"""

from collections.abc import Collection
from statistics import fmean
from typing import TYPE_CHECKING, ClassVar

from ...senses import Sense, Targets
from ..base import Language, no_senses
from ..tokens import Sentence, Token, has_han
from .lexicon import described, offered, with_priors
from .reading import joined, known_words
from .wordnet import LETTERS, NOUN, VERB, wordnet

if TYPE_CHECKING:
    from ...methods import Method


class English(Language):
    name = "English"
    relations: ClassVar[dict[str, str]] = {
        "default": "glosses",
        "lesk": "definitions",
        "neural": "minilm",
    }

    def find(self, sentence: Sentence, words: Collection[str]) -> dict[int, str]:
        """A word is found in its inflected forms too, if the rest of the sentence is English."""
        found = super().find(sentence, words)
        if all(map(has_han, words)):
            return found
        forms = {at: word for at, token in enumerate(sentence) for word in _lemmas(token) if word in words}
        known = known_words(tuple(token for at, token in enumerate(sentence) if at not in forms))
        return forms | found if fmean(known or [True]) > 1 / 2 else found

    def read(self, sentence: Sentence, words: Collection[str], is_raw: bool) -> Sentence:
        if words and all(map(has_han, words)):
            return sentence
        if len(known := known_words(sentence)) > 2 and fmean(known) < 1 / 3:
            raise ValueError(
                "The text does not look English, and the embedded edges know only English and Chinese. Count a "
                'corpus in your language: Method(relation=relations.PPMI(count_file("corpus.txt"))).'
            )
        return tuple(joined(sentence, self.find(sentence, words))) if is_raw else sentence

    def ambiguous(self, token: Token) -> tuple[Sense, ...]:
        found = offered(token.word) if token.is_content else ()
        return found if len(found) > 1 else ()

    def senses(self, token: Token) -> tuple[Sense, ...]:
        if found := offered(token.word):
            return found
        raise no_senses(token.word, "it is not in WordNet 3.0")

    def listed(self, word: str, labels: set[str], pos: str = "") -> tuple[Sense, ...]:
        """WordNet's senses, if the labels are their keys."""
        if not any("%" in label for label in labels):
            return ()
        numbers = wordnet().senses(
            word.replace("_", " "), LETTERS.index(pos.replace("j", "a")) if pos else None
        )
        return described(tuple(numbers.tolist()))

    def with_stand_ins(self, sentence: Sentence, targets: Targets, method: "Method") -> Targets:
        return {
            at: with_priors(sentence, at, rivals) if rivals[0].key else rivals
            for at, rivals in super().with_stand_ins(sentence, targets, method).items()
        }


def _lemmas(token: Token) -> list[str]:
    """The lemmas that a token stands for: "left" may be "leave", but "flower" is never "more flow"."""
    known, word = wordnet(), token.word
    if not (readings := known.readings(word)):
        return known.stems(word, NOUN) + known.stems(word, VERB)
    return [known.base(word), *(lemma for lemma, pos in readings if pos == NOUN or word not in known.index)]


LANGUAGE = English()
