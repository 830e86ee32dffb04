"""From text to senses: one sentence, or many."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from .graph import SentenceGraph, Targets, build_graphs
from .methods import Method, as_method
from .progress import progress_bar
from .results import Result, scored
from .segmentation import Text, expose, looks_tagged, numbered_texts, split_sentences, tokenize
from .senses import GivenSenses, Senses, parse_senses
from .targets import (
    Target,
    find_targets,
    is_unusual,
    listed_targets,
    senses_of,
    targets_among,
    with_stand_ins,
)
from .text import Sentence, normalise

if TYPE_CHECKING:
    import pandas as pd

_SENTENCES_AT_ONCE = 500


def graphs_for(jobs: Sequence[tuple[Sentence, Targets]], method: Method) -> list[SentenceGraph]:
    mapped = [(sentence, with_stand_ins(sentence, targets, method)) for sentence, targets in jobs]
    return list(build_graphs(mapped, method.edges(), method.function_words, method.sense_link))


def _is_raw(text: Text) -> bool:
    return isinstance(text, str) and not looks_tagged(text)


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
    job = find_targets(tokenize(text), target, parse_senses(senses), _is_raw(text))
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

    `text` is each input's number, or its key in a Series or dict. `share` is the best sense's part of its
    word's scores. A target that is only a part of another dictionary word has no row.
    """
    import pandas as pd

    method, given = as_method(method), parse_senses(senses)
    if target is not None:
        if not (words := listed_targets(target)) or not all(isinstance(word, str) for word in words):
            raise ValueError(f"For many sentences, target is a word or a list of words, not {target!r}.")
        given = {word: senses_of(word, given) for word in map(normalise, words)}

    rows, stream = [], iter(progress_bar(_jobs(texts, given), "Disambiguating", progress))
    while chunk := list(islice(stream, _SENTENCES_AT_ONCE)):
        results = scored(graphs_for([job for _, _, job in chunk], method), method)
        for (key, text, _), result in zip(chunk, results, strict=True):
            for c in result.choices:
                share = max(c.scores.values()) / (sum(c.scores.values()) or float("nan"))
                rows.append((key, text, c.position, c.word, c.sense, share, c.senses[0].source))
    return pd.DataFrame(rows, columns=["text", "sentence", "position", "word", "sense", "share", "source"])


def _jobs(texts: object, given: Senses) -> Iterator[tuple[Hashable, str, tuple[Sentence, Targets]]]:
    """Each sentence that has a target: its text's key, how to show it, and the job."""
    unusual = list(filter(is_unusual, given))
    for key, whole in numbered_texts(texts):
        for text in split_sentences(whole) if isinstance(whole, str) else [whole]:
            try:
                sentence = expose(tokenize(text), unusual) if unusual and _is_raw(text) else tokenize(text)
            except ValueError as error:
                raise ValueError(f"Text {key}: {error}") from None
            if targets := targets_among(sentence, given):
                shown = text if isinstance(text, str) else " ".join(token.text for token in sentence)
                yield key, shown, (sentence, targets)
