"""The one table format for senses: our lexicons', and a user's own. docs/own-data.md describes it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ..corpora.files import PathLike
from ..corpora.tables import NamedRow, Row, Sheet, read_sheets
from ..languages import language_of, normalise
from ..languages.tokens import has_han
from ..lazy import pd
from ..records import USER, USUAL_FREQUENCY, Sense, Senses
from ..senses import Description, defining_words, parse_senses, split_list

EDITABLE = ("label", "frequency", "stand-ins", "companions")  # the columns that the explorer shows
WORD_HEADINGS = ("target", "词", "词语", "詞", "詞語")
LABEL_HEADINGS = ("sense", "词义", "詞義", "义项", "義項")
SENTENCE_HEADINGS = ("sentence", "text", "context", "句子")
_STAND_IN_HEADINGS = "stand-in stand-ins synonyms 替代词 替代詞 近义词 近義詞 同义词 同義詞".split()  # noqa: SIM905
_STAND_IN_COLUMNS = {  # "stand-ins", "stand-ins 1", "stand-ins 2", …
    f"stand-ins {number}".strip(): tuple(f"{heading} {number}" for heading in _STAND_IN_HEADINGS)
    for number in ("", *range(1, 51))
}
_SIGN_OF_LOSS = re.compile("[#?\ufffd]")
_COLUMNS = {
    "word": WORD_HEADINGS,
    "label": LABEL_HEADINGS,
    "definition": ("gloss", "释义", "釋義"),
    **_STAND_IN_COLUMNS,
    **dict.fromkeys(("pinyin", "pos", "frequency", "wordnet", "companions", "scoring only"), ()),
    **dict.fromkeys(("example", "translation", "more examples"), ()),
}


class SenseTable(Mapping[str, tuple[Sense, ...]]):
    """A table's senses, by word. A word's rows are made into senses only when it is first looked up."""

    def __init__(self, path: PathLike, source: str = USER, encoding: str | None = None) -> None:
        self._source, self._senses = source, dict[str, tuple[Sense, ...]]()
        self._rows = defaultdict[str, list[tuple[Sheet, list[Row]]]](list)
        for sheet in read_sheets(path, _COLUMNS, ("word", "label"), encoding, foreign=SENTENCE_HEADINGS):
            for cell, rows in sheet.grouped_by("word"):
                self._rows[normalise(without_punctuation(cell.strip()))].append((sheet, list(rows)))
        if not any(map(self.rows, self._rows)):
            raise ValueError(f"{path} has a header but no senses on the lines below it.")

    def rows(self, word: str) -> list[NamedRow]:
        return [named for sheet, rows in self._rows.get(word, ()) for named in sheet.named(rows)]

    def __iter__(self) -> Iterator[str]:
        return filter(self.rows, self._rows)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, word: str) -> tuple[Sense, ...]:
        if word not in self._senses:
            if not (written := self.as_written(word)):
                raise KeyError(word)
            (self._senses[word],) = parse_senses({word: written}).values()
        return self._senses[word]

    def __delitem__(self, word: str) -> None:
        del self._rows[word]

    def as_written(self, word: str) -> list[Sense]:
        senses: dict[str, Sense] = {}
        for place, row in self.rows(word):
            sense = _sense(place, word, row, self._source)
            if senses.setdefault(sense.label, sense) is not sense:
                raise ValueError(f"{place}: {word} already has a sense {sense.label!r}. Merge the two rows.")
        return list(senses.values())


def read_senses(path: PathLike, encoding: str | None = None) -> dict[str, dict[str, Description]]:
    """Read a CSV, TSV or .xlsx table of senses, for `senses=`: {word: {label: description}}.

    A description is a list of stand-ins or a definition if the row has nothing else, and otherwise a `Sense`.
    """
    table = SenseTable(path, encoding=encoding)
    return {word: {sense.label: _briefly(sense) for sense in table.as_written(word)} for word in table}


def senses_table(senses: Senses) -> "pd.DataFrame":
    """A row for each sense, for `save_table`. `read_senses` opens it again."""
    rows = [
        {
            "word": word,
            **dict(zip(EDITABLE, cells_of(sense), strict=True)),
            "pinyin": sense.pinyin,
            "pos": sense.pos,
            "definition": sense.definition,
            "wordnet": " ".join(sense.keys),
            "example": "".join(sense.examples[:1]),
            "translation": sense.translation,
            "more examples": "|".join(sense.examples[1:]),
        }
        for word, rivals in senses.items()
        for sense in rivals
    ]
    return pd.DataFrame(rows)


def cells_of(sense: Sense) -> list[str]:
    """The sense's `EDITABLE` columns."""
    stand_ins = ", ".join(sense.stand_ins)
    if len(sense.stand_ins) == 1 and " " in stand_ins:  # without a comma, its space would split it
        stand_ins += ","
    return [sense.label, f"{sense.frequency:.12g}", stand_ins, " ".join(sense.companions)]


def edited(sense: Sense, cells: Iterable[str]) -> Sense:
    """The sense with those of its `EDITABLE` columns that differ, and all else as it was."""
    label, frequency, stand_ins, companions = (" ".join(cell.split()) for cell in cells)
    if [label, frequency, stand_ins, companions] == cells_of(sense):
        return sense
    if stand_ins != cells_of(sense)[2]:  # a method may replace our stand-ins, but never a user's
        sense = sense._replace(stand_ins=tuple(split_list(stand_ins)), source=USER)
    return sense._replace(
        label=label,
        frequency=_frequency(label, {"frequency": frequency, "companions": companions}),
        companions=_companions(companions),
        mapping="" if sense.source == USER else "edited by you",
    )


def _companions(cell: str) -> tuple[str, ...]:
    return tuple(re.sub("[,;，；、]", " ", cell).split())


def _briefly(sense: Sense) -> Description:
    if sense != Sense(sense.label, sense.stand_ins, definition=sense.definition):
        return sense
    return list(sense.stand_ins) or sense.definition or []


def _sense(place: str, word: str, row: dict[str, str], source: str) -> Sense:
    check_characters(place, row)
    listed = (item for name, cell in row.items() if name in _STAND_IN_COLUMNS for item in split_list(cell))
    stand_ins = tuple(filter(None, map(without_punctuation, listed)))
    definition, example = row.get("definition", ""), row.get("example", "")
    if stand_ins and not row.get("companions"):
        stand_ins += defining_words(definition, word)
    # Chinese has no spaces within a sentence, so spaces may separate its examples.
    examples = re.split(r"[|\s]" if has_han(word) else r"\|", f"{example}|{row.get('more examples', '')}")
    sense = Sense(
        row["label"],
        stand_ins,
        _frequency(place, row),
        companions=_companions(row.get("companions", "")),
        examples=tuple(filter(None, map(str.strip, examples))),
        definition=definition,
        keys=tuple(row.get("wordnet", "").split()),
        pinyin=row.get("pinyin", ""),
        pos=row.get("pos", ""),
        example=re.sub(r"[\[\]]", "", example).replace("~", row["word"]),
        translation=row.get("translation", ""),
        source=source,
    )
    _check(place, word, sense, row)
    return sense


def _frequency(place: str, row: dict[str, str]) -> float:
    written = normalise(row.get("frequency", "")).rstrip("% ")
    is_ambiguous = re.fullmatch(r"[1-9]\d{0,2},\d{3}", written)  # 1,200 may be 1200 or 1.2
    with suppress(ValueError):
        if 0 < (frequency := float(written.replace(",", "."))) < math.inf and not is_ambiguous:
            return frequency
    if is_ambiguous or (written and "companions" in row):  # version 1 left this column's name to the user
        advice = "Write it like 1200 or 1.2."
        raise ValueError(
            f"{place}: the frequency should be a number above 0, not {row['frequency']!r}. {advice}"
        )
    return USUAL_FREQUENCY


def _check(place: str, word: str, sense: Sense, row: dict[str, str]) -> None:
    if not word or not sense.label:
        raise ValueError(f"{place}: the {'label' if word else 'word'} is empty.")
    if not (sense.stand_ins or sense.definition or sense.companions or sense.keys):
        # Words in the same script could be stand-ins, under a heading that we do not know.
        other = row.get("", "")
        could_stand_in = any(map(str.isalpha, other)) and language_of(other) is language_of(word)
        if could_stand_in or not row.keys().isdisjoint(["definition", *_STAND_IN_COLUMNS]):
            raise ValueError(
                f"{place}: {sense.label!r} has no stand-ins. Fill a column named stand-ins or definition. "
                "To have them found from the labels, keep only the columns word and label."
            )
    # A Chinese label is fine, if the word and its stand-ins share a script.
    described = "".join(sense.stand_ins) or sense.definition
    latin = [text for text in (word, described) if text and not has_han(text)]
    if len(latin) == 1 and latin[0].isascii() and latin[0].islower() and has_han(sense.label):
        raise ValueError(f"{place}: the columns look swapped, with {sense.label!r} as the label of {word}.")


def without_punctuation(item: str) -> str:
    item = item.strip("。．!！?？:：…“”‘’()（）「」《》")
    return item if re.fullmatch(r"(?:\w\.){2,}", item) else item.rstrip(".")  # U.S. keeps its stop


def check_characters(place: str, row: dict[str, str]) -> None:
    """Excel's plain CSV has a ? for each character that the computer's own encoding lacks."""
    if not _SIGN_OF_LOSS.search("".join(row.values())):
        return
    for name, cell in row.items():
        if name and re.fullmatch(r"#(?:N/A|[A-Z/0]{3,}[!?])", cell):
            raise ValueError(f"{place}: {cell} is what a spreadsheet leaves of a formula that failed.")
        is_words = name == "word" or name in _STAND_IN_COLUMNS
        lost = r"\?\?|\ufffd|(?<![^\s,;])\?|\?\w" if is_words else r"\?\?|\ufffd"
        if name not in ("", "id", "sentence") and re.search(lost, cell):
            raise ValueError(
                f'{place}: characters were lost from {cell[:30]!r}. Save the workbook as .xlsx or "CSV UTF-8".'
            )
