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
    unclosed = [
        n for n, (line, after) in enumerate(pairwise(lines)) if line and after and not is_closed(line)
    ]
    if not unclosed:
        return lines
    full = _full_lines(lines, unclosed, len) or _full_lines(lines, unclosed, _columns)
    if not full or len(full) > _LINES_PER_SENTENCE * sum(map(text.count, f".．{_STOPS}")):
        return lines
    ends = [n + 1 for n in range(len(lines)) if n not in full]
    runs = (lines[start:end] for start, end in pairwise([0, *ends]))
    # A wrapped paragraph has a full stop somewhere, and a list of bare sentences has none.
    return [line for run in runs for line in ([joined(run, format)] if _is_prose(run) else run)]


def _is_prose(lines: list[str]) -> bool:
    return any(stop in line for line in lines for stop in ".．。｡।") or (
        len(lines) > 2 and is_closed(lines[-1])
    )


def _full_lines(lines: list[str], unclosed: list[int], width: Callable[[str], int]) -> set[int]:
    """The lines that had no room for the next word; or none, if the text has no right margin."""
    typical = sorted((lines[n] for n in unclosed), key=width)[3 * len(unclosed) // 4]
    margin, widths = width(typical), list(map(width, lines))
    if _columns(typical) not in _MARGINS or sum(w > 1.2 * margin for w in widths) > len(lines) / 50:
        return set()
    full = {
        n
        for n, after in enumerate(lines[1:])
        if widths[n] <= 1.2 * margin
        and (word := _FIRST_WORD.match(after))
        and widths[n] + width(word[0]) >= 0.9 * margin
    }
    broken = full.intersection(unclosed)
    # In wrapped text the margin and the sentences' ends seldom meet. A few lines may by chance, but they
    # still show a stop within a line, or a small letter after the break.
    runs_on = any("。" in lines[n] or (lines[n][0].isupper() and lines[n + 1][0].islower()) for n in broken)
    return full if 2 * len(broken) >= max(len(unclosed), 0 if runs_on else len(full)) else set()


def _columns(line: str) -> int:
    return len(line.encode("gbk", "replace"))  # two bytes for just those characters that are double width
