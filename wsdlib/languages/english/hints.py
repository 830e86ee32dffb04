"""A hint of a word's part of speech, from its ending and the words beside it."""

from functools import cache

import numpy as np

from ...arrays import Floats
from ...corpora.files import unpack_words
from ...records import Sentence
from .reading import ARTICLES, has_content
from .wordnet import LETTERS, PARTS_OF_SPEECH, stored, wordnet

CLASSES = (*PARTS_OF_SPEECH, "function word")
_TAGS = "nvad"  # the first letters of the tags of nouns, verbs, adjectives and adverbs
_LEAST = 0.001  # so that the context can overrule a wrong hint


def pos_odds(sentence: Sentence, at: int) -> Floats:
    """How well each of `CLASSES` would fit here, up to 1. The token's own tag decides, if it has one."""
    if (tag := sentence[at].tag[0]) in _TAGS:
        return np.array([1 if tag == letter else _LEAST for letter in f"{_TAGS} "])
    rows, weights = _weights()
    fits = weights[[rows[clue] for clue in clues(sentence, at) if clue in rows]].sum(axis=0)
    return np.maximum(np.exp(fits - fits.max()), _LEAST)


def clues(sentence: Sentence, at: int) -> list[str]:
    words = (sentence[n].word if 0 <= n < len(sentence) else "" for n in range(at - 2, at + 3))
    far_left, left, itself, right, far_right = map(_kind, words)
    form = f"-{itself.partition('-')[2]}"
    return [
        *(f"{left} _", f"_ {right}", f"{left} _ {right}", f"{far_left} {left} _", f"_ {right} {far_right}"),
        *(form, f"{left} {form}", f"{form} {right}", f"{far_left} * {form}", f"{form} * {far_right}"),
    ]


@cache
def _kind(word: str) -> str:
    """A function word stands for itself. Any other is given by its likeliest part of speech and its ending."""
    if not has_content(word):
        return "9" if word.isdigit() else word or "."
    lemma, pos = wordnet().likeliest(word)
    first = word.partition(" ")[0]
    ending = next((end for end in ("ing", "s", "er", "est") if first.endswith(end)), "ed")
    return f"{LETTERS[pos]}-{'' if lemma == word else ending}"


def word_class(word: str) -> str:
    """As a companion names it: {noun}, {verb}, {adj}, {adv} or {num}. A function word is a class of its own."""
    if has_content(word):
        return ("{noun}", "{verb}", "{adj}", "{adv}")[wordnet().likeliest(word)[1]]
    return "{num}" if word.isdigit() else "{det}" if word in ARTICLES else f"{{{word}}}"


@cache
def _weights() -> tuple[dict[str, int], Floats]:
    """A logistic regression on the lexicon's examples, which data/rebuild_hints.py fits."""
    arrays = stored("hints")
    return {clue: row for row, clue in enumerate(unpack_words(arrays["clues"]))}, arrays["weights"]
