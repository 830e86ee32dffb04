"""Senses for any word: its CC-CEDICT definitions, with near-duplicates merged."""

import re
from functools import cache, lru_cache
from itertools import combinations, zip_longest
from typing import NamedTuple

import numpy as np

from ...corpora.files import embedded, write_text
from ...relations import neighbour_vectors
from ...senses import DICTIONARY, Sense, Senses
from ..tokens import has_han
from .dictionary import LONGEST_GLOSS, english_words, entries, phrases
from .mapping import STAND_INS, automatic_stand_ins

# Groups of definitions are one sense if their mean likeness reaches the first of these. A word that is
# asked for by name, and would be left with one sense, gets the next; the last merges nothing.
THRESHOLDS = (0.6, 0.8, 1.2, 9)
CLEARLY_APART = 0.3  # only words with two senses less alike than this are taken up unasked
RANK_DECAY = 0.1
_RARE_USE = re.compile(r"\((bound form|archaic|old|literary|dialect|classical|Cantonese|HK|suffix|prefix)\b")
_NEW_USE = re.compile(r"^\(|\((fig|slang|coll|Internet|loanword|computing|math|i\.e)")
_MENTION = re.compile(r"^abbr\. |radical in|^surname|^(a )?classifier", re.IGNORECASE)
_FILE = "data/dictionary_senses.tsv"


class _Definition(NamedTuple):
    label: str
    stand_ins: tuple[str, ...]
    run: int  # definitions in one run are listed as if they were synonyms


def dictionary_senses(word: str) -> tuple[Sense, ...]:
    """A word's senses, if the dictionary gives it two or more."""
    return common_senses().get(word) or next(filter(None, (_derive(word, t) for t in THRESHOLDS)), ())


def _definitions(word: str, rare_too: bool) -> list[_Definition]:
    found: dict[str, _Definition] = {}
    run = 0
    for entry in entries(word):
        # Revised entries put semicolons between synonyms and slashes between senses. Older ones use
        # slashes for both, so there only a remark such as (fig.) shows that a new sense begins.
        revised = any(len(phrases(text)) > 1 for text in entry.definitions)
        for number, text in enumerate(entry.definitions):
            run += revised or not number or bool(_NEW_USE.search(text))
            label, query = _label_and_query(text, is_name=entry.pinyin[0].isupper())
            usable = (
                label
                and not _MENTION.search(label)
                and (rare_too or not (entry.is_variant or _RARE_USE.search(text)))
            )
            if usable and (stand_ins := automatic_stand_ins(word, query)):
                found.setdefault(label, _Definition(label, stand_ins, run))
    return list(found.values())


def _label_and_query(definition: str, is_name: bool) -> tuple[str, str]:
    """A name's stand-ins are words for what it is: "Apple (American tech company)" is a company."""
    if is_name and (described := re.match(r"([^(,;]+?) ?[(,] ?([A-Za-z -]+)", definition)):
        kind = re.split(r" (?:in|of|on|for|from|founded)\b", described[2])[0].strip()
        if kind and kind.split()[-1].islower():
            return f"{described[1]} ({kind.split()[-1]})", f"{kind.split()[-1]}; {kind}"
    label = "; ".join(phrase for phrase in phrases(definition) if len(phrase) <= LONGEST_GLOSS)
    return label, label


@lru_cache(maxsize=1_000)
def _derive(word: str, threshold: float) -> tuple[Sense, ...]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if sum(len(entry.definitions) for entry in entries(word)) < 2:
        return ()
    definitions = _definitions(word, rare_too=threshold == THRESHOLDS[-1])
    if len(definitions) < 2:
        return ()
    distances = [10 - _likeness(a, b) for a, b in combinations(definitions, 2)]
    clusters = fcluster(linkage(np.array(distances), "average"), 10 - threshold, "distance").tolist()
    groups = [
        [d for d, c in zip(definitions, clusters, strict=True) if c == name]
        for name in dict.fromkeys(clusters)
    ]
    senses = dict(map(_joined, groups))
    return tuple(_sense(rank, *sense) for rank, sense in enumerate(senses.items())) if len(senses) > 1 else ()


def _likeness(a: _Definition, b: _Definition) -> float:
    """The cosine of the stand-ins, raised by shared stand-ins, shared English words and a shared run."""
    first, second = neighbour_vectors().of([a.stand_ins, b.stand_ins])[0]
    shared_stand_ins = len({*a.stand_ins} & {*b.stand_ins}) / min(len(a.stand_ins), len(b.stand_ins))
    stems = [{word[:4] for word in english_words(definition.label)} for definition in (a, b)]
    shared_stems = len(stems[0] & stems[1]) / max(1, min(map(len, stems)))
    if a.label.endswith(")") != b.label.endswith(")"):  # a name, and the thing that it is named after
        shared_stems = 0
    one_is_verb = a.label.startswith("to ") != b.label.startswith("to ")
    listing = -0.4 if a.run != b.run else -0.1 if one_is_verb else 0.3
    return float(first @ second) + shared_stand_ins / 3 + shared_stems * 0.8 + listing


def _sense(rank: int, label: str, stand_ins: tuple[str, ...]) -> Sense:
    """The dictionary tends to list common senses first, so each later one starts a little behind."""
    return Sense(label, stand_ins, DICTIONARY, (1 + rank) ** -RANK_DECAY)


def _joined(group: list[_Definition]) -> tuple[str, tuple[str, ...]]:
    wordings = list(
        dict.fromkeys(wording for definition in group for wording in definition.label.split("; "))
    )
    in_turn = (
        word for words in zip_longest(*(definition.stand_ins for definition in group)) for word in words
    )
    return "; ".join(wordings[:2]), tuple(dict.fromkeys(filter(None, in_turn)))[:STAND_INS]


@cache
def common_senses() -> Senses:
    """The clearly ambiguous words among the 50,000 commonest, worked out beforehand to save time."""
    senses: dict[str, tuple[Sense, ...]] = {}
    for line in embedded(_FILE).read_text(encoding="utf-8").splitlines()[1:]:
        word, label, stand_ins = line.split("\t")
        earlier = senses.get(word, ())
        senses[word] = (*earlier, _sense(len(earlier), label, tuple(stand_ins.split())))
    return senses


def rebuild_common_senses() -> None:
    clear = (word for word in neighbour_vectors().words if has_han(word) and _derive(word, CLEARLY_APART))
    senses = ((word, sense) for word in clear for sense in _derive(word, THRESHOLDS[0]))
    rows = (f"{word}\t{sense.label}\t{' '.join(sense.stand_ins)}\n" for word, sense in senses)
    write_text(embedded(_FILE), "word\tlabel\tstand-ins\n" + "".join(rows))
