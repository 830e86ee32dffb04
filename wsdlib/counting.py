"""Making counts: from sentences, from a corpus file, or from SogouR's list of pairs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from numbers import Integral

import numpy as np

from . import conllu
from .arrays import Ints
from .counts import Counts, pair_keys
from .dictionary import is_headword
from .files import PathLike, read_lines
from .progress import progress_bar
from .segmentation import as_token, from_tagged, looks_tagged, numbered_texts, segment, split_sentences
from .text import HAN, Token, has_han, normalise

_CHUNK_PAIRS = 64_000_000  # sorted at once; this bounds the memory beside the counts themselves
_PUNCTUATION = -1
FORMATS = ("raw", "segmented", "tagged", "conllu")


class _Numbering(dict[str | Token, int]):
    """Numbers each word on first sight. Spellings of one word share a number; punctuation has none."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def __missing__(self, typed: str | Token) -> int:
        word = normalise(typed) if isinstance(typed, str) else as_token(typed).word
        is_word = any(map(str.isalnum, word))
        self[typed] = self.words.setdefault(word, len(self.words)) if is_word else _PUNCTUATION
        return self[typed]


def count_pairs(
    sentences: Iterable[str | Sequence[str] | Sequence[Token]], window: int = 5, progress: bool = True
) -> Counts:
    """Count the pairs of words at most `window` tokens apart in one sentence.

    Each sentence is raw text or a list of words, and they are read as a stream.
    Punctuation takes up a position but is not counted.

    >>> count_pairs(["The river bank.", "A bank by the river."])["bank", "river"]
    2
    """
    if not isinstance(window, Integral) or not 1 <= window <= 100:
        raise ValueError(f"window must be a whole number from 1 to 100, not {window!r}.")
    numbering, tallies = _Numbering(), list[tuple[Ints, Ints]]()
    stream = progress_bar((text for _, text in numbered_texts(sentences)), "Counting", progress)
    for chunk in _chunks(stream, numbering, window):
        tallies.append(_tally(chunk, window, len(numbering.words)))
        # Merging only when the newer tallies outweigh the first keeps the total time near linear.
        if sum(len(keys) for keys, _ in tallies[1:]) > len(tallies[0][0]):
            tallies = [_merge(tallies)]
    if not any(len(keys) for keys, _ in tallies):
        raise ValueError(
            "There are no pairs of words to count: the text is empty, only punctuation, or single words."
        )
    return Counts(tuple(numbering.words), *(_merge(tallies) if len(tallies) > 1 else tallies[0]))


def _chunks(
    sentences: Iterable[str | Sequence[str] | Sequence[Token]], numbering: _Numbering, window: int
) -> Iterator[Ints]:
    """Word numbers in long runs, with a gap after each sentence that no pair can span."""
    gap, numbers = [_PUNCTUATION] * window, list[int]()
    for item in sentences:
        for words in _split(item) if isinstance(item, str) else (item,):
            try:
                numbers += map(numbering.__getitem__, words)
            except TypeError:
                raise ValueError(
                    f"A sentence is a string, or a list of words or of (word, tag) tuples, not {item!r:.60}."
                ) from None
            numbers += gap
        if len(numbers) * window >= _CHUNK_PAIRS:
            yield np.fromiter(numbers, np.int32, len(numbers))
            numbers.clear()
    yield np.fromiter(numbers, np.int32, len(numbers))


def _split(text: str) -> Iterator[Iterable[Token]]:
    return map(from_tagged if looks_tagged(text) else segment, split_sentences(text))


def _tally(numbers: Ints, window: int, vocabulary: int) -> tuple[Ints, Ints]:
    # Sorting is most of the work, and is twice as fast while a pair fits in 32 bits.
    bits = 16 if vocabulary < 0xFFFF else 32
    kind = np.dtype(f"uint{2 * bits}").type
    mask = kind((1 << bits) - 1)
    ids = numbers.astype(kind) & mask  # punctuation becomes the largest number
    pairs = np.empty((window, max(0, len(ids) - window)), kind)  # the last gap starts no pair
    for distance, row in enumerate(pairs, 1):
        left, right = ids[: len(row)], ids[distance : distance + len(row)]
        larger = np.maximum(left, right)
        np.minimum(left, right, out=row)
        row[larger == mask] = mask  # which sorts the pairs with punctuation to the end
        row <<= kind(bits)
        row |= larger
    packed = pairs.reshape(-1)
    packed.sort()
    packed = packed[: np.searchsorted(packed, mask << kind(bits))]
    starts = _run_starts(packed)
    distinct, values = packed[starts], np.diff(starts, append=len(packed))
    del pairs, packed, starts
    keys = (distinct >> kind(bits)).astype(np.int64)
    keys <<= 32
    keys |= (distinct & mask).astype(np.uint32, copy=False)
    return keys, values


def _run_starts(ordered: Ints) -> Ints:
    changes = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return np.flatnonzero(changes)


def _merge(tallies: Sequence[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    keys, values = (np.concatenate(parts) for parts in zip(*tallies, strict=True))
    order = np.argsort(keys, kind="stable")  # a merge sort, which is quick on sorted runs
    keys = keys[order]
    starts = _run_starts(keys)
    return keys[starts], np.add.reduceat(values[order], starts)


def count_file(path: PathLike, window: int = 5, format: str | None = None, progress: bool = True) -> Counts:
    """`count_pairs` on a corpus file. Its format, one of `FORMATS`, is told from its first lines by default."""
    if format not in (None, *FORMATS):
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    lines = read_lines(path)
    head = list(islice(lines, 1000))
    format, lines = format or _format_of(head), chain(head, lines)
    if format == "conllu":
        return count_pairs(conllu.sentences(lines, conllu.separator_of(head) or "\t", path), window, progress)
    if format == "raw":
        return count_pairs(lines, window, progress)
    words = (line.split() if format == "segmented" else list(from_tagged(line)) for line in lines)
    return count_pairs(words, window, progress)


def _format_of(lines: list[str]) -> str:
    if conllu.separator_of(lines):
        return "conllu"
    if looks_tagged(" ".join(lines)):
        return "tagged"
    # Segmented Chinese is mostly dictionary words with spaces between, and its punctuation stands apart.
    items = [item for line in lines for item in line.split() if any(map(str.isalpha, item))]
    chinese = list(filter(has_han, items))
    is_spaced = len(chinese) > max(len(items) / 2, 1.5 * sum(map(has_han, lines)))
    is_segmented = is_spaced and sum(is_headword(normalise(item)) for item in chinese) > 0.6 * len(chinese)
    return "segmented" if is_segmented else "raw"


_COUNT = r"(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?:\.00?)?"
_SOGOU_LINE = re.compile(rf"\s*\"?(\S+?)-(\S+?)\"?\s*[\s,;]\s*\"?{_COUNT}\"?[\s,;]*")
_NO_TITLE = re.compile(rf"[{HAN}]+-|\S+-\S+[\t,;]\W*\d|.*\t\d+$")  # but a line of data that is spoiled


def read_sogou(path: PathLike, progress: bool = True) -> Counts:
    """Read SogouR, the paper's collocation library: lines of `word-word<TAB>count`. Both orders are added."""
    numbering = _Numbering()

    def cells() -> Iterator[int]:
        title_lines = 0
        for number, line in enumerate(progress_bar(read_lines(path), "Reading pairs", progress), 1):
            if match := _SOGOU_LINE.fullmatch(line[:1000]):
                yield from (numbering[match[1]], numbering[match[2]], int(match[3].replace(",", "")))
            elif line.strip("\n\t ,;") and (
                numbering or _NO_TITLE.match(line[:200]) or (title_lines := title_lines + 1) > 5
            ):
                raise ValueError(f"{path}, line {number}: {line.strip()[:40]!r} is not word-word<TAB>count.")

    rows = np.fromiter(cells(), np.int64).reshape(-1, 3)
    first, second, values = rows[(rows[:, :2] != _PUNCTUATION).all(axis=1)].T
    if not len(values):
        raise ValueError(f"{path} holds no lines of the form word-word<TAB>count.")
    return Counts(tuple(numbering.words), *_merge([(pair_keys(first, second), values)]))
