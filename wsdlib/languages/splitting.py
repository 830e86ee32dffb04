"""Where sentences end. Counting and disambiguating both ask here."""

import re
from collections.abc import Callable
from itertools import pairwise, product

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
_STOP_WITHIN, _SMALL_LETTER_FOLLOWS = re.compile(r"。.*\w"), re.compile(r".*[A-Z].*\n[a-z]")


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
    unclosed = [n for n, pair in enumerate(pairwise(lines)) if all(pair) and not is_closed(pair[0])]
    if not unclosed or len(unclosed) > _LINES_PER_SENTENCE * sum(map(text.count, f".．{_STOPS}")):
        return lines
    # Paragraphs from several sources each have a margin of their own.
    paragraphs = pairwise([0, *(n for n, line in enumerate(lines) if not line), len(lines)])
    full, left = set[int](), set(unclosed)
    for (start, end), width in product(dict.fromkeys([(0, len(lines)), *paragraphs]), (len, _columns)):
        if not left.isdisjoint(range(start, end)):
            found = {start + n for n in _full_lines(lines[start:end], width)}
            full |= found
            left -= found
    ends = [n + 1 for n in range(len(lines)) if n not in full]
    return [joined(lines[start:end], format) for start, end in pairwise([0, *ends])]


def _full_lines(lines: list[str], width: Callable[[str], int]) -> set[int]:
    """The lines that had no room for the next word; or none, if the text is not wrapped."""
    pairs = {n: pair for n, pair in enumerate(pairwise(lines)) if all(pair)}
    unclosed = {n: line for n, (line, _) in pairs.items() if not is_closed(line)}
    typical = sorted(unclosed.values(), key=width)[3 * len(unclosed) // 4] if unclosed else ""
    if _columns(typical) not in _MARGINS:
        return set()
    margin = width(typical)
    full = {
        n
        for n, (line, after) in pairs.items()
        if max(width(line), width(after)) <= 1.2 * margin
        and (width(line + _FIRST_WORD.findall(after[:30])[0]) >= 0.9 * margin or line.endswith("-"))
    }
    broken = ["\n".join(pairs[n]) for n in full.intersection(unclosed)]
    # A list has long lines with no stop too, so it takes one more sign.
    is_flush = sum(width(line) == margin for line in unclosed.values()) >= max(4, 2 * len(unclosed) / 3)
    is_paragraph = (
        is_closed(lines[-1] or lines[-2])
        and has_han(typical)
        and _columns(typical) >= 40
        and max(map(width, lines)) <= 1.1 * margin
        and (len(broken) == len(pairs) or any(map(_STOP_WITHIN.search, broken)))
    )
    runs_on = any(map(_SMALL_LETTER_FOLLOWS.match, broken))
    return full if len(broken) > 2 * len(unclosed) / 3 and (is_flush or is_paragraph or runs_on) else set()


def _columns(line: str) -> int:
    return len(line.encode("gbk", "replace"))  # two bytes for just those characters that are double width
