"""Labelled sentences in a spreadsheet, and the two embedded sets."""

import re
from functools import cache
from pathlib import Path

from ..files import PathLike, embedded
from ..segmentation import around, expose, looks_tagged, tokenize
from ..senses import LABEL_HEADINGS, WORD_HEADINGS, read_senses
from ..tabular import read_rows
from ..text import Sentence, has_han, normalise
from .corpus import Corpus, Instance

_COLUMNS = {
    "id": (),
    "word": WORD_HEADINGS,
    "label": (*LABEL_HEADINGS, "answer"),
    "sentence": ("text", "context", "句子"),
}


def read_sentences(path: PathLike) -> Corpus:
    """Read a CSV or TSV file with the columns word, label and sentence, and an id if you like.

    Where the word stands twice in a sentence, or is inflected, put [brackets] around the one you mean.
    """
    instances: list[Instance] = []
    spellings: dict[tuple[str, str], str] = {}
    for place, row in read_rows(path, _COLUMNS, ("word", "label", "sentence")):
        try:
            if empty := [name for name in ("word", "label", "sentence") if not row[name]]:
                raise ValueError(f"the {empty[0]} is empty.")
            spelling = spellings.setdefault((normalise(row["word"]), row["label"].casefold()), row["label"])
            if spelling != row["label"]:
                raise ValueError(
                    f"the label {row['label']!r} is also spelled {spelling!r}. Use one spelling."
                )
            sentence, position = _locate(row["sentence"], normalise(row["word"]))
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
        id = row.get("id") or f"{row['word']}.{len(instances) + 1}"
        instances.append(Instance(id, normalise(row["word"]), sentence, position, (row["label"],)))
    return Corpus(instances, Path(path).name)


def _locate(text: str, word: str) -> tuple[Sentence, int]:
    brackets = list(re.finditer(r"[\[［【]([^\[\]［］【】]+)[\]］】](?:/[A-Za-z]+)?", text))
    marked = [match for match in brackets if normalise(match[1]) == word]
    sentence = expose(tokenize(text), [word])
    positions = [position for position, token in enumerate(sentence) if token.word == word]
    if not marked and not has_han(word):  # an inflected form, such as [banks] or [went]
        marked = [match for match in brackets if match[1].replace(" ", "").isalpha() and match[1] != "sic"]
        if alike := [match for match in marked if normalise(match[1]).startswith(word[:-1] or word)]:
            marked = alike
        elif marked and positions:
            raise ValueError(f"is {word} meant, or {marked[0][0]}? Put [brackets] around that one alone.")
    if len(marked) == 1:
        return around(
            text[: marked[0].start()], marked[0][1].strip(), text[marked[0].end() :], looks_tagged(text)
        )
    # In raw Chinese, the word that is meant may be the one inside a compound.
    count = max(len(positions), normalise(text).count(word) * (has_han(word) and not looks_tagged(text)))
    if count != 1 or not positions:
        raise ValueError(f"{word} stands {count} times in the sentence. Put [brackets] around one word.")
    return sentence, positions[0]


@cache
def load_practice() -> Corpus:
    """Three model-written, model-labelled sentences for each of SemEval's 120 senses."""
    return Corpus(read_sentences(embedded("data/practice.tsv")), "practice set (model-written)")


@cache
def load_everyday() -> tuple[Corpus, dict[str, dict[str, list[str]]]]:
    """Model-written sentences and senses for 30 words outside SemEval. No setting was chosen on them."""
    corpus = Corpus(read_sentences(embedded("data/everyday.tsv")), "everyday words (model-written)")
    return corpus, read_senses(embedded("data/everyday_senses.tsv"))
