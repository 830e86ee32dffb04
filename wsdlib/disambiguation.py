"""From text to senses: text → tokens → targets → graph → scores, for one sentence or many."""

import gc
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from . import limits
from .corpora.files import progress_bar
from .graph import Scene, SentenceGraph, build_graphs
from .languages import Language, Sentence, Text, language_of, normalise, tokenize
from .languages.text import format_of, numbered_texts, sentences_in
from .methods import Method, as_method
from .results import Result, scored
from .senses import GivenSenses, Senses, Targets, parse_senses

if TYPE_CHECKING:
    import pandas as pd

Target = str | int | Iterable[str | int] | None
_SENTENCES_AT_ONCE = 500
_EMPTY, _NO_TARGET, _INSIDE, _REFUSED = "empty", "no target", "only inside another word", "refused"


class Job(NamedTuple):
    language: Language
    sentence: Sentence
    targets: Targets
    around: tuple[Sentence, ...] = ()


class Skip(NamedTuple):
    """A sentence that gave no row."""

    text: Hashable
    sentence: str
    reason: str


class _Skips(tuple[Skip, ...]):
    def __deepcopy__(self, memo: object) -> "_Skips":
        return self  # pandas would copy it all at each step


def disambiguate(
    text: Text,
    target: Target = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    language: str | None = None,
    format: str | None = None,
) -> Result:
    """Choose a sense for each ambiguous word of one sentence, in one graph.

    `text` is raw text, `word/tag` text or a list of tokens. `target` is a word, a token's index or a list
    of them; by default the words in `senses` or, without those, every ambiguous word. `senses` maps a word
    to {label: stand-ins or a definition}, or to a list of English labels. `language`, "zh" or "en", is
    told from the script by default; and `format`, "raw", "segmented" or "tagged", from the text.

    >>> disambiguate("他买了新鲜的菜", target="菜").choices[0].sense
    'vegetable'
    """
    method = as_method(method)
    wanted, given = _listed(target), parse_senses(senses)
    job = _job(*_cut(text, wanted, given, method, language, format), wanted, given)
    shown = " ".join(token.text for token in job.sentence[:60])
    for word in wanted or ():
        if isinstance(word, str) and not job.language.find(job.sentence, [normalise(word)]):
            raise ValueError(f"The target {word!r} is not among the sentence's words: {shown}")
    if all(token.tag == "w" for token in job.sentence):
        raise ValueError("The text has no words: it is empty, or only punctuation.")
    return scored(graphs_for([job], method), method)[0]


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

    `text` is each input's number, or its key in a Series or dict. `share` is the best sense's part of its
    word's scores, and `guess` says that no other word spoke for any sense. Whatever gave no row is
    counted in a printed line, and listed with its reason in the table's `attrs["skipped"]`.
    """
    import pandas as pd

    method, words = as_method(method), _listed(target)
    if words is not None and not (words and all(isinstance(word, str) for word in words)):
        raise ValueError(f"For many sentences, target is a word or a list of words, not {target!r}.")
    skips: list[Skip] = []
    jobs = _jobs(texts, words, parse_senses(senses), method, language, format, skips)
    rows, stream = list[tuple[object, ...]](), iter(progress_bar(jobs, "Disambiguating", progress))
    while chunk := list(islice(stream, _SENTENCES_AT_ONCE)):
        rows += _rows(chunk, method)
    _report(skips, bool(rows), progress)
    columns = ["text", "sentence", "position", "word", "sense", "share", "source", "guess"]
    table = pd.DataFrame(rows, columns=columns)
    table.attrs["skipped"] = _Skips(skips)
    return table


def _rows(chunk: list[tuple[Hashable, str, Job]], method: Method) -> list[tuple[object, ...]]:
    # Graphs are many small objects with no cycles. Searching them for cycles would take a fifth of the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        results = scored(graphs_for([job for _, _, job in chunk], method), method)
        rows: list[tuple[object, ...]] = []
        for (key, text, _), result in zip(chunk, results, strict=True):
            for c in result.choices:
                share = max(c.scores.values()) / (sum(c.scores.values()) or float("nan"))
                rows.append((key, text, c.position, c.word, c.sense, share, c.senses[0].origin, c.is_guess))
        results.clear()
        return rows
    finally:
        if was_collecting:
            gc.enable()


def _report(skips: list[Skip], has_rows: bool, shown: bool) -> None:
    refused = [skip for skip in skips if skip.reason.startswith(_REFUSED)]
    if refused:
        first = f"Text {refused[0].text} was {refused[0].reason}"
        if not has_rows:
            raise ValueError(first)
        warnings.warn(f'{first} attrs["skipped"] lists all refusals: {len(refused):,}.', stacklevel=3)
    if skips and shown:
        reasons = Counter(skip.reason.partition(":")[0] for skip in skips)
        counted = ", ".join(f"{count:,} ({reason})" for reason, count in reasons.items())
        print(f'Sentences that gave no row: {counted}. The table\'s attrs["skipped"] lists them.')


def graphs_for(jobs: Sequence[Job], method: Method) -> list[SentenceGraph]:
    """Each job's graph. A relation sees all the sentences of its language at once."""
    graphs: dict[int, SentenceGraph] = {}
    for language in dict.fromkeys(job.language for job in jobs):
        relation, own = method.edges(language), {n: j for n, j in enumerate(jobs) if j.language is language}
        scenes = [
            Scene(
                language,
                sentence,
                language.with_stand_ins(sentence, targets, method),
                method.function_words,
                around,
            )
            for _, sentence, targets, around in own.values()
        ]
        graphs.update(zip(own, build_graphs(scenes, relation, method.sense_link, method.prior), strict=True))
    return [graphs[number] for number in range(len(jobs))]


def _listed(target: Target) -> list[object] | None:
    if target is None:
        return None
    return [target] if isinstance(target, str) or not isinstance(target, Iterable) else list(target)


def _jobs(
    texts: object,
    wanted: list[object] | None,
    given: Senses,
    method: Method,
    code: str | None,
    given_format: str | None,
    skips: list[Skip],
) -> Iterator[tuple[Hashable, str, Job]]:
    """Each sentence that has a target: its text's key, how to show it, and the job. The rest join `skips`."""
    words = _sought(wanted, given)
    for key, text, format in _sentences(texts, given_format, skips):
        shown = text if isinstance(text, str) else ""
        try:
            language, sentence = _cut(text, wanted, given, method, code, format)
        except ValueError as error:
            skips.append(Skip(key, shown, f"{_REFUSED}: {error}"))
            continue
        shown = shown or " ".join(token.text for token in sentence)
        job = _job(language, sentence, wanted, given)
        if len(sentence) + sum(map(len, job.targets.values())) > limits.DENSE_NODES:
            skips.append(Skip(key, shown, f"{_REFUSED}: it has too many senses for one graph. Split it."))
        elif job.targets:
            yield key, shown, job
        else:
            inside = (token.text for token in sentence if any(word in token.word for word in words))
            compounds = "" if language.has_spaces else " ".join(inside)
            skips.append(Skip(key, shown, f"{_INSIDE}: {compounds}" if compounds else _NO_TARGET))


def _sentences(
    texts: object, given_format: str | None, skips: list[Skip]
) -> Iterator[tuple[Hashable, Text, str | None]]:
    for key, whole in numbered_texts(texts):
        if not isinstance(whole, str):
            yield key, whole, None
            continue
        try:
            sentences, format = sentences_in(whole, given_format)
        except ValueError as error:
            skips.append(Skip(key, whole, f"{_REFUSED}: {error}"))
            continue
        if not sentences:
            skips.append(Skip(key, "", _EMPTY))
        yield from ((key, sentence, format) for sentence in sentences)


def _sought(wanted: list[object] | None, given: Senses) -> list[str]:
    return [normalise(item) for item in (given if wanted is None else wanted) if isinstance(item, str)]


def _cut(
    text: Text,
    wanted: list[object] | None,
    given: Senses,
    method: Method,
    code: str | None,
    format: str | None,
) -> tuple[Language, Sentence]:
    """Cut the sentence once, knowing which words to look for."""
    words = _sought(wanted, given)
    text = list(text) if isinstance(text, Iterator) else text
    language = language_of(text, code, words)
    # Cutting a word out of its compound would move the tokens that an index counts.
    has_index = not all(isinstance(item, str) for item in wanted or ())
    words = [] if has_index else words
    sentence = tokenize(text, language, words, format)
    if method.is_made_for(language):
        sentence = language.read(sentence, words, isinstance(text, str) and format_of(text, format) == "raw")
    return language, sentence


def _job(language: Language, sentence: Sentence, wanted: list[object] | None, given: Senses) -> Job:
    """Find the targets, and the senses of each."""
    if wanted is None and not given:
        found = {position: language.ambiguous(token) for position, token in enumerate(sentence)}
        return Job(language, sentence, {position: senses for position, senses in found.items() if senses})
    words, indices = _sought(wanted, given), [item for item in wanted or () if not isinstance(item, str)]
    positions = {*language.find(sentence, words), *(_position(index, sentence) for index in indices)}
    own = language.find(sentence, given)
    targets = {at: given[own[at]] if at in own else language.senses(sentence[at]) for at in sorted(positions)}
    return Job(language, sentence, targets)


def _position(index: object, sentence: Sentence) -> int:
    if not isinstance(index, Integral) or isinstance(index, bool):
        raise ValueError(f"A target is a word or a token's index, not {index!r}.")
    if not -len(sentence) <= int(index) < len(sentence):
        shown = " ".join(token.text for token in sentence[:60])
        raise ValueError(
            f"The target index {index} is outside the sentence's {len(sentence)} tokens: {shown}"
        )
    return int(index) % len(sentence)
