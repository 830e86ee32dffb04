"""From text to senses: text → tokens → targets → graph → scores, for one sentence or many."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from .corpora.files import progress_bar
from .graph import Scene, SentenceGraph, build_graphs
from .languages import Language, Sentence, Text, language_of, normalise, tokenize
from .languages.text import numbered_texts, split_sentences
from .methods import Method, as_method
from .results import Result, scored
from .senses import GivenSenses, Senses, Targets, parse_senses

if TYPE_CHECKING:
    import pandas as pd

Target = str | int | Iterable[str | int] | None
_SENTENCES_AT_ONCE = 500


class Job(NamedTuple):
    language: Language
    sentence: Sentence
    targets: Targets


def disambiguate(
    text: Text,
    target: Target = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    language: str | None = None,
) -> Result:
    """Choose a sense for each ambiguous word of one sentence, in one graph.

    `text` is raw text, `word/tag` text or a list of tokens. `target` is a word, a token's index or a list
    of them; by default the words in `senses` or, without those, every ambiguous word. `senses` maps a word
    to {label: stand-ins or a definition}, or to a list of English labels. `language`, "zh" or "en", is
    told from the script by default.

    >>> disambiguate("他买了新鲜的菜", target="菜").choices[0].sense
    'vegetable'
    """
    method = as_method(method)
    job = _job(text, _listed(target), parse_senses(senses), language, inside_words=True)
    shown = " ".join(token.text for token in job.sentence[:60])
    found = {job.sentence[position].word for position in job.targets}
    for word in _listed(target) or ():
        if isinstance(word, str) and normalise(word) not in found:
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
) -> "pd.DataFrame":
    """`disambiguate` for a long text or many texts, each split into sentences: a row for each ambiguous word.

    `text` is each input's number, or its key in a Series or dict. `share` is the best sense's part of its
    word's scores. A target that is only a part of another dictionary word has no row.
    """
    import pandas as pd

    method, words = as_method(method), _listed(target)
    if words is not None and not (words and all(isinstance(word, str) for word in words)):
        raise ValueError(f"For many sentences, target is a word or a list of words, not {target!r}.")
    jobs = _jobs(texts, words, parse_senses(senses), language)
    rows, stream = [], iter(progress_bar(jobs, "Disambiguating", progress))
    while chunk := list(islice(stream, _SENTENCES_AT_ONCE)):
        results = scored(graphs_for([job for _, _, job in chunk], method), method)
        for (key, text, _), result in zip(chunk, results, strict=True):
            for c in result.choices:
                share = max(c.scores.values()) / (sum(c.scores.values()) or float("nan"))
                rows.append((key, text, c.position, c.word, c.sense, share, c.senses[0].origin))
    return pd.DataFrame(rows, columns=["text", "sentence", "position", "word", "sense", "share", "source"])


def graphs_for(jobs: Sequence[Job], method: Method) -> list[SentenceGraph]:
    """Each job's graph. A relation sees all the sentences of its language at once."""
    graphs: dict[int, SentenceGraph] = {}
    for language in dict.fromkeys(job.language for job in jobs):
        relation, own = method.edges(language), {n: j for n, j in enumerate(jobs) if j.language is language}
        scenes = [
            Scene(
                language, sentence, language.with_stand_ins(sentence, targets, method), method.function_words
            )
            for _, sentence, targets in own.values()
        ]
        graphs.update(zip(own, build_graphs(scenes, relation, method.sense_link, method.prior), strict=True))
    return [graphs[number] for number in range(len(jobs))]


def _listed(target: Target) -> list[object] | None:
    if target is None:
        return None
    return [target] if isinstance(target, str) or not isinstance(target, Iterable) else list(target)


def _jobs(
    texts: object, words: list[object] | None, given: Senses, code: str | None
) -> Iterator[tuple[Hashable, str, Job]]:
    """Each sentence that has a target: its text's key, how to show it, and the job."""
    for key, whole in numbered_texts(texts):
        for text in split_sentences(whole) if isinstance(whole, str) else [whole]:
            try:
                job = _job(text, words, given, code, inside_words=False)
            except ValueError as error:
                raise ValueError(f"Text {key}: {error}") from None
            if job.targets:
                yield key, text if isinstance(text, str) else " ".join(t.text for t in job.sentence), job


def _job(text: Text, wanted: list[object] | None, given: Senses, code: str | None, inside_words: bool) -> Job:
    """Cut the sentence once, knowing which words to look for; and find the senses of each target."""
    words = [normalise(item) for item in (given if wanted is None else wanted) if isinstance(item, str)]
    indices = [item for item in wanted or () if not isinstance(item, str)]
    text = list(text) if isinstance(text, Iterator) else text
    language = language_of(text, code, words)
    # Cutting a word out of its compound would move the tokens that an index counts.
    sentence = tokenize(text, language, () if indices else words, inside_words)
    if wanted is None and not given:
        found = {position: language.ambiguous(token) for position, token in enumerate(sentence)}
        return Job(language, sentence, {position: senses for position, senses in found.items() if senses})
    positions = {at for at, token in enumerate(sentence) if token.word in words}
    positions |= {_position(index, sentence) for index in indices}
    targets = {at: given.get(sentence[at].word) or language.senses(sentence[at]) for at in sorted(positions)}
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
