"""`disambiguate_many`: long texts, or many of them, as one table."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from . import limits
from .arrays import chunks
from .corpora.files import progress_bar
from .disambiguation import Result, results_for
from .languages import Text
from .languages.splitting import Splitter, joined
from .languages.text import format_of, numbered_texts
from .lazy import pd
from .methods import Method, as_method
from .questions import Question, Target, ask, listed, sought
from .records import Senses
from .senses import GivenSenses, parse_senses
from .sharing import shared

COLUMNS = "text sentence position word sense share source guess lemma key definition start end".split()  # noqa: SIM905
_WORTH_SHARING = 500  # sentences; a second process takes half a second to start
_AT_ONCE, _SHARED_AT_ONCE = 500, 25


class Skip(NamedTuple):
    """A sentence that gave no row."""

    text: Hashable
    sentence: str
    reason: str


class _Uncopied(tuple[Skip, ...]):
    def __deepcopy__(self, memo: object) -> "_Uncopied":
        return self  # pandas would copy it all at each step


class _Piece(NamedTuple):
    """One sentence of the input, and what became of it."""

    text: Text
    shown: str = ""
    start: int = 0  # its place in its text
    format: str | None = None
    reason: tuple[str, ...] = ()  # why it gives no row: the kind, and any detail
    rows: Sequence[tuple[object, ...]] = ()


def disambiguate_many(
    texts: str | Iterable[Text],
    target: str | Iterable[str] | None = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    progress: bool = True,
    language: str | None = None,
    format: str | None = None,
) -> "pd.DataFrame":
    """`disambiguate` for a long text or many texts, each split into sentences: a row for each ambiguous word.

    docs/own-data.md explains the columns. Whatever gave no row is counted in a printed line, and listed with
    its reason in the table's `attrs["skipped"]`.
    """
    method, words, given = as_method(method), listed(target), parse_senses(senses)
    if words is not None and not (words and all(isinstance(word, str) for word in words)):
        raise ValueError(f"For many sentences, target is a word or a list of words, not {target!r}.")
    split, rows, skips = Splitter(), list[tuple[object, ...]](), list[tuple[str, Skip]]()
    keyed = [(key, piece) for key, whole in numbered_texts(texts) for piece in _pieces(whole, format, split)]
    # A user's own relation may keep state, their senses may be slow to send, and an encoder uses both cores.
    is_shared = len(keyed) >= _WORTH_SHARING and method == Method() and not given
    parts = chunks([piece for _, piece in keyed], _SHARED_AT_ONCE if is_shared else _AT_ONCE)
    done = (shared if is_shared else map)(partial(_answers, words, given, method, language), parts)
    counted = progress_bar(keyed, "Disambiguating", progress)
    for (key, _), answer in zip(counted, chain.from_iterable(done), strict=True):
        rows += ((key, answer.shown, *row) for row in answer.rows)
        if answer.reason:
            skips.append((answer.reason[0], Skip(key, answer.shown, ": ".join(answer.reason))))
    _report(skips, bool(rows), progress)
    table = pd.DataFrame(rows, columns=COLUMNS)
    table.attrs["skipped"] = _Uncopied(skip for _, skip in skips)
    return table


def _pieces(whole: Text, given_format: str | None, split: Splitter) -> list[_Piece]:
    if not isinstance(whole, str):  # tokens, which their source may reuse or drop once we move on
        return [_Piece(list(whole) if isinstance(whole, Iterator | list) else whole)]
    if not whole.strip():
        return [_Piece(whole, reason=("empty",))]
    try:
        format = format_of(whole, given_format)
    except ValueError as error:
        return [_Piece(whole, whole, reason=("refused", str(error)))]
    return [_Piece(sentence, joined(sentence), start, format) for start, sentence in split(whole, format)]


def _answers(
    words: Target, given: Senses, method: Method, language: str | None, pieces: Sequence[_Piece]
) -> list[_Piece]:
    """The pieces, each with its rows or with the reason why it has none."""

    def asked(piece: _Piece) -> tuple[_Piece, Question | None]:
        try:
            question = ask(piece.text, words, given, method, language, piece.format)
            nodes = len(question.sentence) + sum(map(len, question.targets.values()))
            limits.check(nodes, limits.DENSE_NODES, "nodes", "It has too many senses. Split it.")
        except ValueError as error:
            return piece._replace(reason=("refused", str(error))), None
        shown = piece.shown or " ".join(token.text for token in question.sentence)
        reason = () if question.targets else _why_no_target(question)
        return piece._replace(shown=shown, reason=reason), None if reason else question

    pairs = [(piece, None) if piece.reason else asked(piece) for piece in pieces]
    results = iter(results_for([question for _, question in pairs if question], method))
    return [piece if piece.reason else _with_rows(piece, next(results)) for piece, _ in pairs]


def _why_no_target(question: Question) -> tuple[str, ...]:
    words = sought(question.target, question.senses)
    compounds = [token.text for token in question.sentence if any(word in token.word for word in words)]
    if compounds and not question.language.has_spaces:
        return "only inside another word", " ".join(compounds)
    return ("no target",)


def _report(skips: list[tuple[str, Skip]], has_rows: bool, is_shown: bool) -> None:
    kinds = Counter(kind for kind, _ in skips)
    if refused := [skip for kind, skip in skips if kind == "refused"]:
        message = f"Text {refused[0].text} was {refused[0].reason}"
        if not has_rows and kinds.keys() <= {"refused", "empty"}:
            raise ValueError(message)
        warnings.warn(f'{message} attrs["skipped"] lists all refusals: {len(refused):,}.', stacklevel=3)
    if skips and is_shown:
        counted = ", ".join(f"{count:,} ({kind})" for kind, count in kinds.items())
        print(f'Sentences that gave no row: {counted}. The table\'s attrs["skipped"] lists them.')


def _with_rows(piece: _Piece, result: Result) -> _Piece:
    question, start, rows = result.question, piece.start, []
    given = question.language.find(question.sentence, question.senses)
    for choice in result.choices:
        token, best = question.sentence[choice.position], choice.best
        share = max(choice.scores.values()) / (sum(choice.scores.values()) or float("nan"))
        label, key, definition = (best.label, best.key, best.definition) if best else (None, "", "")
        lemma = given.get(choice.position) or key.partition("%")[0].replace("_", " ") or token.word
        answer = label, share, choice.senses[0].origin, choice.is_guess, lemma, key, definition
        rows.append((choice.position, choice.word, *answer, start + token.start, start + token.end))
    return piece._replace(rows=rows)
