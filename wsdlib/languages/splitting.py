"""Where sentences end. Counting and disambiguating both ask here."""

import re
from collections.abc import Callable
from itertools import pairwise

from .tokens import HAN, has_han

_CLOSERS = "”’」』）)\"'"
_STOPS = "。｡！？!?।؟"
_NO_ABBREVIATION = r"(?<!\b[A-Z])(?<!\.[a-z])(?<!\b(?i:mr|ms|dr|st|vs))(?<!\bNo)(?<!\bMrs)(?<!\bProf)"
_ENDS = (
    rf"[{_STOPS}]+(?!(?<=[!?])\w+=)",  # but not the ? of a URL
    rf"(?<=[{HAN}{_CLOSERS}])[.．](?![.．A-Za-z])",  # a Western stop in Chinese needs no space
    rf"(?<=[A-Za-z]{{2}})[.．](?=[{HAN}])",
    rf"{_NO_ABBREVIATION}[.．](?=[{_CLOSERS}]*\s+[“‘„«¿¡(\"']?(?P<next>[^\W\d]))",
)
_RAW_END = re.compile(rf"(?=[.．{_STOPS}])(?:{'|'.join(_ENDS)})[{_CLOSERS}]*")
_TAGGED_END = re.compile(rf"(?<!\S)[.．{_STOPS}]+[/_#|]\S+(?:\s+[{_CLOSERS}]+[/_#|]\S+)*(?P<next>)")
_CLOSED = re.compile(rf"[.．{_STOPS}](?:[/_#|]\S+)?(?:\s*[{_CLOSERS}](?:[/_#|]\S+)?)*$")
_FIRST_WORD = re.compile(r"[!-~]+|.\S*(?= )|.")
_MARGINS = range(30, 161)  # the columns at which people wrap prose
_LINES_PER_SENTENCE = 8  # with fewer stops than this allows, the line breaks are doing their work
_RUNS_ON = re.compile(
    r"。.*\w|\A[A-Z].*\n[a-z]"
)  # a sentence ends within a line, or goes on in small letters


def split_sentences(text: str, format: str = "raw") -> list[str]:
    """Cut a text after each sentence's closing punctuation, and at line breaks that are not mere wrapping.

    >>> split_sentences("我们买青菜.他们写程序.")
    ['我们买青菜.', '他们写程序.']
    """
    pattern, parts = _TAGGED_END if format == "tagged" else _RAW_END, []
    for line in _unwrapped(text, format):
        # A small letter after a full stop shows an abbreviation, unless the text has no capitals at all.
        uncased = line.islower()
        ends = [m.end() for m in pattern.finditer(line) if uncased or not (m["next"] or "").islower()]
        parts += [line[start:end] for start, end in pairwise([0, *ends, len(line)])]
    return [sentence for part in parts if (sentence := part.strip())]


def is_closed(line: str) -> bool:
    """Whether a line ends as a sentence does."""
    return _CLOSED.search(line.rstrip()[-20:]) is not None


def joined(lines: list[str], format: str = "raw") -> str:
    """Wrapped lines as one. Raw Chinese is wrapped anywhere, and other text at spaces and hyphens."""
    parts = lines[:1]
    for line, following in pairwise(lines):
        if line.endswith("-") and line[-2:-1].isalnum():
            is_tight = True
        elif (line[-1:] + following[:1]).isascii():
            is_tight = has_han(line) and " " not in line + following
        else:
            is_tight = has_han(line[-3:] + following[:3])
        parts += ["" if is_tight and format == "raw" else " ", following]
    return "".join(parts)


def _unwrapped(text: str, format: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines()]
    full = _full_lines(lines, len) | _full_lines(lines, _columns) if lines[1:] else set()
    if len(full) > _LINES_PER_SENTENCE * sum(map(text.count, f".．{_STOPS}")):
        return lines
    ends = [n + 1 for n in range(len(lines)) if n not in full]
    return [joined(lines[start:end], format) for start, end in pairwise([0, *ends])]


def _full_lines(lines: list[str], width: Callable[[str], int]) -> set[int]:
    """The lines that had no room for the next word; or none, if the text is not wrapped."""
    longest = sorted(lines, key=width)[49 * len(lines) // 50]  # but for the odd URL
    margin, pairs = width(longest), {n: pair for n, pair in enumerate(pairwise(lines)) if all(pair)}
    unclosed = {n for n, (line, _) in pairs.items() if not is_closed(line)}
    if not unclosed or _columns(longest) not in _MARGINS:
        return set()
    reach = {n: width(line + _FIRST_WORD.findall(after[:30])[0]) for n, (line, after) in pairs.items()}
    full = {n for n in pairs if reach[n] >= 0.9 * margin or lines[n].endswith("-")}
    broken = [pairs[n] for n in full & unclosed]
    # A list has long lines with no stop too, so it takes one of three more signs.
    runs_on = any(_RUNS_ON.search("\n".join(pair)) for pair in broken)
    is_flush = sum(width(line) == margin for line, _ in broken) >= 3
    is_one_sentence = len(broken) == len(lines) - 1 and sum(_columns(line) for line, _ in broken) >= 60
    return full if len(broken) > len(unclosed) / 2 and (runs_on or is_flush or is_one_sentence) else set()


def _columns(line: str) -> int:
    return len(line.encode("gbk", "replace"))  # two bytes for just those characters that are double width
