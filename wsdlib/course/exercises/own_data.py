"""Preparing senses and labelled sentences."""

import re

from numpy.random import Generator

from . import Case, exercise
from .cases import words


def _sentence(random: Generator, n: int) -> Case:
    word, *others = words(random, n)
    return " ".join(random.permutation([word, word, f"{word}s", *others])) + ".", word


@exercise(
    examples=[("The bank was shut.", "bank"), ("A banker left the bank.", "bank")],
    cases=_sentence,
    hint="In a regular expression, \\b matches the edge of a word, even beside punctuation.",
    slips={
        "Mark only a whole word, and only once.": lambda text, word: text.replace(word, f"[{word}]"),
        "That is part of a longer word.": lambda text, word: text.replace(word, f"[{word}]", 1),
        "Mark only the first place.": lambda text, word: re.sub(rf"\b{word}\b", f"[{word}]", text),
    },
)
def bracket(sentence: str, word: str) -> str:
    return re.sub(rf"\b({re.escape(word)})\b", r"[\1]", sentence, count=1)


@exercise(
    cases=lambda random, n: ({"first": words(random, n), "second": words(random, 2)}, words(random, 5)),
    hint="For each label: of its stand-ins, what share does the vocabulary have?",
    slips={
        "Those are counts. Give the share.": lambda senses, known: {
            label: len(set(stand_ins) & set(known)) for label, stand_ins in senses.items()
        }
    },
)
def coverage(stand_ins: dict[str, list[str]], vocabulary: list[str]) -> dict[str, float]:
    return {label: len(set(own) & set(vocabulary)) / len(own) for label, own in stand_ins.items()}
