"""From text to senses: text → tokens → targets → graph → scores."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from .arrays import one_thread
from .batching import Batch
from .graph import Scene, SentenceGraph, build_graph
from .inventory import glosses, inventory_of
from .languages import CHINESE, Language, Text, normalise, tokenize
from .methods import Method, as_method
from .questions import Question, Target, ask, shown
from .records import Sense, Sentence
from .results import ScoredGraph
from .senses import GivenSenses, parse_senses

_ASKED = ("text", "target", "senses", "language", "format", "passage")
_TOKENS_AT_ONCE = 200  # so that even the longest sentence stays within a graph's limit


def disambiguate(
    text: Text,
    target: Target = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    language: str | Language | None = None,
    format: str | None = None,
    passage: Iterable[Text] = (),
) -> "Result":
    """Choose a sense for each ambiguous word of one sentence, in one graph. docs/methods.md explains each argument.

    >>> disambiguate("他买了新鲜的菜", target="菜").choices[0].sense
    'vegetable'
    """
    method = as_method(method)
    question = ask(text, target, parse_senses(senses), method, language, format)
    for word in question.target or ():
        if isinstance(word, str) and not question.language.find(question.sentence, [normalise(word)]):
            raise ValueError(f"The target {word!r} is not among the words: {shown(question.sentence)}")
    if all(token.tag == "w" for token in question.sentence):
        raise ValueError("The text has no words: it is empty, or only punctuation.")
    neighbours = tuple(map(tokenize, [passage] if isinstance(passage, str) else passage))
    return results_for([replace(question, passage=neighbours)], method)[0]


def results_for(questions: Sequence[Question], method: Method) -> list["Result"]:
    graphs = graphs_for(questions, method)
    scored = zip(graphs, Batch(graphs).scores(method), questions, strict=True)
    return [Result(graph, method, scores, question) for graph, scores, question in scored]


def graphs_for(questions: Sequence[Question], method: Method) -> list[SentenceGraph]:
    """Look the weights up, once for each sentence. A relation sees all the sentences of its language at once."""
    graphs = {}
    for language in dict.fromkeys(question.language for question in questions):
        own = [question for question in questions if question.language is language]
        relation, scenes = method.edges(language), [_scene(question, method) for question in own]
        links = method.sense_link, method.prior, relation.prior_in_links
        with one_thread():
            for question, scene, weights in zip(own, scenes, relation.all_weights(scenes), strict=True):
                graphs[question] = build_graph(scene, weights, *links)
    return [graphs[question] for question in questions]


def _scene(question: Question, method: Method) -> Scene:
    inventory, needs = inventory_of(question.language), method.needs(question.language)
    sentence = question.sentence
    targets = {at: inventory.prepared(senses, sentence, at, needs) for at, senses in question.targets.items()}
    return Scene(sentence, targets, method.function_words, question.passage, question.removed)


class Result(ScoredGraph):
    """A scored graph that can be asked again, with changes."""

    def but(self, **changes: Any) -> "Result":
        """The result with other settings, or other arguments of `disambiguate`. Only the needed steps are repeated."""
        asked = {name: changes.pop(name) for name in _ASKED if name in changes}
        method = as_method(changes.pop("method", self.method)).but(**changes)
        if asked or method.inventory != self.method.inventory:
            return self._asked_again(asked, method)
        if method.graph_settings() != self.method.graph_settings():
            return results_for([self.question], method)[0]
        return replace(self, method=method, scores=Batch([self.graph]).scores(method)[0])

    def without(self, positions: Iterable[int]) -> "Result":
        """The result with the words at these positions taken out of the graph. Distances stay as they were."""
        positions, held = list(positions), sorted({node.position for node in self.graph.nodes})
        if strangers := [position for position in positions if position not in held]:
            raise ValueError(f"The graph has no word at {strangers[0]!r}. Its words are at {held}.")
        removed = self.question.removed.union(positions)
        if removed >= self.question.targets.keys():
            raise ValueError("At least one ambiguous word has to stay.")
        question = replace(self.question, removed=removed)
        if self.method.edges(question.language).reads_passage:
            return results_for([question], self.method)[0]
        graph = replace(self.graph, reach=_scene(question, self.method).reach())
        return replace(self, graph=graph, question=question).but()

    @cached_property
    def glosses(self) -> tuple[tuple[str, str], ...]:
        if self.question.language is not CHINESE:
            return (("", ""),) * len(self.question.sentence)
        return glosses.in_context(self.question.sentence, every_winner(self.question.sentence), self.winners)

    def _asked_again(self, asked: dict[str, Any], method: Method) -> "Result":
        kept = ("target", "senses") if "text" in asked else _ASKED  # the rest belong to the old text
        result = disambiguate(**{name: getattr(self.question, name) for name in kept} | asked, method=method)
        removed = self.question.removed.intersection(result.graph.positions.tolist())
        return result.without(removed) if removed and result.tokens == self.tokens else result


@lru_cache(maxsize=200)
def every_winner(sentence: Sentence) -> dict[int, Sense]:
    """For glossing a Chinese sentence: by position, the sense that wins for each word of the lexicon."""
    winners: dict[int, Sense] = {}
    for start in range(0, len(sentence), _TOKENS_AT_ONCE):
        question = ask(sentence[start : start + _TOKENS_AT_ONCE], None, {}, Method(), CHINESE)
        winners |= {start + at: sense for at, sense in results_for([question], Method())[0].winners.items()}
    return winners
