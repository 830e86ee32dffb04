"""From text to senses: one sentence, or many."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from .graph import SentenceGraph, Targets, build_graphs
from .methods import Method, as_method
from .progress import progress_bar
from .results import Result, scored
from .segmentation import Text, looks_tagged, split_sentences, tokenize
from .senses import GivenSenses, Senses, parse_senses
from .targets import Target, find_targets, senses_of, with_stand_ins
from .text import Sentence, normalise

if TYPE_CHECKING:
    import pandas as pd

_SENTENCES_AT_ONCE = 500


def graphs_for(jobs: Sequence[tuple[Sentence, Targets]], method: Method) -> list[SentenceGraph]:
    mapped = [(sentence, with_stand_ins(sentence, targets, method)) for sentence, targets in jobs]
    return list(build_graphs(mapped, method.edges(), method.function_words, method.sense_link))


def _job(text: Text, target: Target, given: Senses) -> tuple[Sentence, Targets]:
    return find_targets(tokenize(text), target, given, raw=isinstance(text, str) and not looks_tagged(text))


def disambiguate(
    text: Text, target: Target = None, senses: GivenSenses | None = None, method: str | Method = "default"
) -> Result:
    """Choose a sense for each ambiguous word of one sentence, in one graph.

    `text` is raw text, `word/tag` text or a list of tokens. `target` is a word, a token's index or a list
    of them; by default the words in `senses` or, without those, every ambiguous word. `senses` maps a word
    to {label: stand-ins or a definition}, or to a list of English labels.

    >>> disambiguate("他买了新鲜的菜", target="菜").choices[0].sense
    'vegetable'
    """
    method = as_method(method)
    job = _job(text, target, parse_senses(senses))
    if not any(token.tag != "w" for token in job[0]):
        raise ValueError("The text has no words: it is empty, or only punctuation.")
    return scored(graphs_for([job], method), method)[0]


def disambiguate_many(
    texts: str | Iterable[Text],
    target: str | Iterable[str] | None = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    progress: bool = True,
) -> "pd.DataFrame":
    """`disambiguate` for a long text or many texts, each split into sentences: a row for each ambiguous word.

    `text` numbers the inputs from 0. `share` is the best sense's part of its word's scores.
    A sentence without the target has no row.
    """
    import pandas as pd

    method, given = as_method(method), parse_senses(senses)
    if target is not None:
        words = list(target) if isinstance(target, Iterable) and not isinstance(target, str) else [target]
        if not words or not all(isinstance(word, str) for word in words):
            raise ValueError(f"For many sentences, target is a word or a list of words, not {target!r}.")
        given = {word: senses_of(word, given) for word in map(normalise, words)}

    rows = []
    stream = _sentences(
        progress_bar([texts] if isinstance(texts, str) else texts, "Disambiguating", progress)
    )
    while chunk := list(islice(stream, _SENTENCES_AT_ONCE)):
        jobs = [
            (number, text, job) for number, text in chunk if (job := _numbered_job(number, text, given))[1]
        ]
        results = scored(graphs_for([job for _, _, job in jobs], method), method)
        for (number, text, _), result in zip(jobs, results, strict=True):
            shown = text if isinstance(text, str) else " ".join(result.tokens)
            for choice in result.choices:
                share = max(choice.scores.values()) / (sum(choice.scores.values()) or float("nan"))
                rows.append(
                    (
                        number,
                        shown,
                        choice.position,
                        choice.word,
                        choice.sense,
                        share,
                        choice.senses[0].source,
                    )
                )
    return pd.DataFrame(rows, columns=["text", "sentence", "position", "word", "sense", "share", "source"])


def _sentences(texts: Iterable[Text]) -> Iterator[tuple[int, Text]]:
    for number, text in enumerate(texts):
        for sentence in split_sentences(text) if isinstance(text, str) else [text]:
            yield number, sentence


def _numbered_job(number: int, text: Text, given: Senses) -> tuple[Sentence, Targets]:
    try:
        return _job(text, None, given)
    except ValueError as error:
        raise ValueError(f"Text {number}: {error}") from None
