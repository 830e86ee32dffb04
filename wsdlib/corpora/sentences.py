"""Senses and labelled sentences in a spreadsheet, and the two embedded sets."""

import re
from functools import cache
from pathlib import Path

from ..languages import Sentence, language_of, normalise, tokenize
from ..languages.text import around, format_of
from ..languages.tokens import has_han, simplified
from ..senses import defining_words, split_list
from .corpus import Corpus, Instance, Spellings
from .files import PathLike, embedded
from .tables import read_rows

WORD_HEADINGS = ("target", "词", "词语", "詞", "詞語")
LABEL_HEADINGS = ("sense", "词义", "詞義", "义项", "義項")
_COLUMNS = {
    "id": (),
    "word": WORD_HEADINGS,
    "label": (*LABEL_HEADINGS, "answer"),
    "sentence": ("text", "context", "句子"),
}
_MARK = re.compile(r"[\[［【]([^\[\]［］【】]+)[\]］】](?:/[A-Za-z]+)?")
_STAND_IN_HEADINGS = "stand-in stand-ins synonyms 替代词 替代詞 近义词 近義詞 同义词 同義詞".split()  # noqa: SIM905
_STAND_IN_COLUMNS = {  # "stand-ins", "stand-ins 1", "stand-ins 2", …
    f"stand-ins {number}".strip(): tuple(f"{heading} {number}" for heading in _STAND_IN_HEADINGS)
    for number in ("", *range(1, 51))
}


def read_senses(path: PathLike, encoding: str | None = None) -> dict[str, dict[str, list[str] | str]]:
    """Read a CSV, TSV or .xlsx file with the columns word, label, and stand-ins or definition, for `senses=`."""
    columns = {
        "word": WORD_HEADINGS,
        "label": LABEL_HEADINGS,
        "definition": ("gloss", "释义", "釋義"),
        **_STAND_IN_COLUMNS,
    }
    senses: dict[str, dict[str, list[str] | str]] = {}
    prose, foreign = ("stand-ins", "definition"), ("sentence", *_COLUMNS["sentence"])
    for place, row in read_rows(path, columns, ("word", "label"), encoding, prose, foreign):
        word, label = normalise(_without_punctuation(row["word"])), row["label"]
        _check_characters(place, row)
        listed = (
            item for name, cell in row.items() if name in _STAND_IN_COLUMNS for item in split_list(cell)
        )
        stand_ins = [bare for item in listed if (bare := _without_punctuation(item))]
        definition = "" if stand_ins else row.get("definition", "")
        if row.get("definition"):
            stand_ins += defining_words(row["definition"], word)
        if not word or not label:
            raise ValueError(f"{place}: the {'label' if word else 'word'} is empty.")
        # Words in the same script could be stand-ins, under a heading that we do not know.
        other = row.pop("", "")
        could_stand_in = any(map(str.isalpha, other)) and language_of(other) is language_of(word)
        if not stand_ins and (len(row) > 2 or could_stand_in):
            raise ValueError(
                f"{place}: {label!r} has no stand-ins. Fill a column named stand-ins or definition. "
                "To have them found from the labels, keep only the columns word and label."
            )
        # A Chinese label is fine, if the word and its stand-ins share a script.
        latin = [text for text in (word, "".join(stand_ins)) if text and not has_han(text)]
        if (
            not language_of(label).has_spaces
            and len(latin) == 1
            and latin[0].isascii()
            and latin[0].islower()
        ):
            raise ValueError(f"{place}: the columns look swapped, with {word!r} as word, {label!r} as label.")
        if label in senses.setdefault(word, {}):
            raise ValueError(f"{place}: {word} already has a sense {label!r}. Merge the two rows.")
        senses[word][label] = definition or stand_ins
    if not senses:
        raise ValueError(f"{path} has a header but no senses on the lines below it.")
    return senses


def _without_punctuation(item: str) -> str:
    item = item.strip("。．!！?？:：…“”‘’()（）「」《》")
    return item if re.fullmatch(r"(?:\w\.){2,}", item) else item.rstrip(".")  # U.S. keeps its stop


def _check_characters(place: str, row: dict[str, str]) -> None:
    """Excel's plain CSV has a ? for each character that the computer's own encoding lacks."""
    for name, cell in row.items():
        if name and re.fullmatch(r"#(?:N/A|[A-Z/0]{3,}[!?])", cell):
            raise ValueError(f"{place}: {cell} is what a spreadsheet leaves of a formula that failed.")
        lost = r"\?\?|\ufffd" + r"|(?<![^\s,;])\?|\?\w" * (name == "word" or name in _STAND_IN_COLUMNS)
        if name not in ("", "id", "sentence") and re.search(lost, cell):
            raise ValueError(
                f'{place}: characters were lost from {cell[:30]!r}. Save the workbook as .xlsx or "CSV UTF-8".'
            )


def read_sentences(path: PathLike, encoding: str | None = None, format: str | None = None) -> Corpus:
    """Read a CSV, TSV or .xlsx file with the columns word, label and sentence, and an id if you like.

    Where the word stands twice in a sentence, or is inflected, put [brackets] around the one you mean.
    """
    instances: list[Instance] = []
    spellings = Spellings()
    for place, row in read_rows(path, _COLUMNS, ("word", "label", "sentence"), encoding, ("sentence",)):
        _check_characters(place, row)
        word = normalise(_without_punctuation(row["word"]))
        spellings.check(place, word, row["label"])
        try:
            if empty := [name for name in ("word", "label", "sentence") if not row[name]]:
                raise ValueError(f"the {empty[0]} is empty.")
            sentence, position = _locate(row["sentence"], word, format)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
        id = row.get("id") or f"{row['word']}.{len(instances) + 1}"
        instances.append(Instance(id, word, sentence, position, (row["label"],)))
    return Corpus(instances, Path(path).name)


def _locate(text: str, word: str, format: str | None) -> tuple[Sentence, int]:
    brackets = list(_MARK.finditer(text))
    marked = [match for match in brackets if normalise(match[1]) == word]
    format = format_of(_MARK.sub(lambda mark: mark[0] if "/" in mark[0] else "", text), format)
    sentence, has_spaces = tokenize(text, words=[word], format=format), language_of(word).has_spaces
    positions = [position for position, token in enumerate(sentence) if token.word == word]
    if not marked and has_spaces:  # an inflected form, such as [banks] or [went]
        marked = [match for match in brackets if match[1].replace(" ", "").isalpha() and match[1] != "sic"]
        if alike := [match for match in marked if normalise(match[1]).startswith(word[:-1] or word)]:
            marked = alike
        elif marked and any(re.fullmatch(rf"{re.escape(word)}(?:e?[sd]|ing)?", t.word) for t in sentence):
            raise ValueError(f"is {word} meant, or {marked[0][0]}? Put [brackets] around that one alone.")
    if len(marked) == 1:
        return around(text[: marked[0].start()], marked[0][1].strip(), text[marked[0].end() :], format)
    # In raw Chinese, the word that is meant may be the one inside a compound.
    count = max(len(positions), normalise(text).count(word) * (not has_spaces and format == "raw"))
    if count == 1 and not positions and len(simplified(text).split(word)) == 2:
        start = simplified(text).index(word)  # the row says that it is meant, even inside a name
        return around(text[:start], text[start : start + len(word)], text[start + len(word) :])
    if count != 1 or not positions:
        raise ValueError(f"{word} stands {count} times in the sentence. Put [brackets] around one word.")
    return sentence, positions[0]


@cache
def load_practice() -> Corpus:
    """Three model-written, model-labelled sentences for each of SemEval's 120 senses."""
    return Corpus(read_sentences(embedded("data/practice.tsv")), "practice set (model-written)")


def load_everyday() -> tuple[Corpus, dict[str, dict[str, list[str] | str]]]:
    """Model-written sentences and senses for 30 words outside SemEval. No setting was chosen on them."""
    corpus = Corpus(read_sentences(embedded("data/everyday.tsv")), "everyday words (model-written)")
    return corpus, read_senses(embedded("data/everyday_senses.tsv"))
