"""The explorer's whole state, as the arguments that reproduce it; and the edits that lead from one to the next."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...disambiguation import Target, disambiguate
from ...languages import Language, Text, Token, language_of, normalise, tokenize
from ...methods import Method
from ...results import Result
from ...senses import USER, GivenSenses, Sense, parse_senses, split_list

Lines = dict[str, dict[str, list[str]]]  # word, label, stand-ins


@dataclass(frozen=True)
class Query:
    text: Text
    target: Target = None
    senses: GivenSenses = field(default_factory=dict)  # the user's own, kept from one sentence to the next
    method: Method = field(default_factory=Method)
    language: str | None = None
    removed: frozenset[int] = frozenset()
    focus: int | None = None
    step: int | None = None
    given: Result | None = None  # a result that these arguments cannot rebuild, such as one with a passage

    def graph_inputs(self) -> tuple[Any, ...]:
        return self.text, self.target, self.senses, self.method.graph_settings(), self.language, self.given

    def run(self) -> Result:
        """With every word in. The user's senses play no part in a sentence that lacks their words."""
        if self.given and self.given.method.graph_settings() == self.method.graph_settings():
            return self.given
        result = disambiguate(self.text, self.target, self.senses or None, self.method, self.language)
        return result if result.choices or not self.senses else replace(self, senses={}).run()

    def code(self, whole: Result) -> str:
        """One line of Python that draws this view. `whole` is what `run` gave."""
        result = self._call(whole) + f".without({sorted(self.removed)})" * bool(self.removed)
        options = {"focus": self.focus, "step": self.step}
        return f"wsdlib.draw({', '.join([result, *_keywords(options)])})"

    def _call(self, whole: Result) -> str:
        if whole is self.given:
            changed = (
                name for name, value in vars(whole.method).items() if value != getattr(self.method, name)
            )
            return (
                f"your_result.but({', '.join(f'{name}={getattr(self.method, name)!r}' for name in changed)})"
            )
        text = self.text if isinstance(self.text, str) else list(map(_plain, self.text))
        senses = self.senses if any(own[0].source == USER for own in whole.graph.targets.values()) else None
        arguments = [
            repr(text),
            *_keywords({"target": self.target, "senses": senses, "language": self.language}),
        ]
        if self.method != Method():
            method = repr(self.method).replace("lam=inf", "lam=float('inf')")
            if not isinstance(self.method.relation, str):  # only the user knows its name
                method = method.replace(repr(self.method.relation), "your_relation")
            arguments.append(f"method=wsdlib.{method}")
        return f"wsdlib.disambiguate({', '.join(arguments)})"

    def on(self, text: Text, target: Target = None) -> "Query":
        """Another sentence. A relation that does not know its language gives way to the default."""
        method = self.method if knows(self.method, language_of(text)) else self.method.but(relation="default")
        return Query(text, target, self.senses, method)

    def at(self, whole: Result, positions: int | list[int] | None) -> "Query":
        """These tokens as targets. They are spelled out if the plain text would be cut in another way."""
        sentence, language = whole.graph.sentence, whole.graph.language
        spelled = re.sub(r" (?=[,.;:!?])", "", (" " * language.has_spaces).join(whole.tokens))
        typed = self.text if isinstance(self.text, str) else spelled
        try:
            cut = tokenize(typed, language)
            cut = language.read(cut, (), is_raw=True) if self.method.is_made_for(language) else cut
        except ValueError:
            cut = ()
        text: Text = typed if cut == sentence else sentence
        code = next(code for code in (None, "zh", "en") if language_of(text, code) is language)
        return replace(self, text=text, target=positions, language=code, step=None, given=None)

    def among(self, whole: Result, positions: list[int]) -> "Query":
        """`at`, with the targets named as briefly as they can be."""
        graph = whole.graph
        if not self.senses and positions == [
            at for at, t in enumerate(graph.sentence) if graph.language.ambiguous(t)
        ]:
            return self.at(whole, None)
        return self.at(whole, positions[0] if len(positions) == 1 else positions or None)

    def senses_text(self, whole: Result, focus: int | None) -> str:
        """The senses of the word in focus, and all the user's own."""
        listed: dict[str, Iterable[Sense]] = dict(parse_senses(self.senses))
        if focus is not None and whole.graph.targets[focus][0].source != USER:
            listed = {whole.graph.sentence[focus].word: whole.graph.targets[focus]} | listed
        return "\n".join(
            f"{word} | {sense.label.replace('|', '/')} | {', '.join(sense.stand_ins)}"
            for word, senses in listed.items()
            for sense in senses
        )

    def with_senses(self, whole: Result, shown: str, typed: str) -> "Query":
        """A word whose lines were edited gets those senses, and one whose lines were deleted gets ours back."""
        before, after = _read(shown), _read(typed)
        if before == after:
            return self
        edited = {word: senses for word, senses in after.items() if senses != before.get(word)}
        sentence, language = whole.graph.sentence, whole.graph.language
        found = language.find(sentence, edited)
        if strangers := edited.keys() - found.values():
            words = " ".join(token.word for token in sentence)
            raise ValueError(f"{min(strangers)} is not among the sentence's words: {words}. Correct either.")
        own = {word: senses for word, senses in self.senses.items() if normalise(word) in after} | edited
        positions = [
            at
            for at, token in enumerate(sentence)
            if at in found or (at in whole.graph.targets and senses_of(token, own, language))
        ]
        focus = min(found, default=self.focus)
        return replace(
            replace(self, senses=own).among(whole, positions), focus=focus, removed=self.removed - {focus}
        )


def query_of(result: Result) -> Query:
    """The user's senses come with the stand-ins that were found for them, so the weights stay the same."""
    graph = result.graph
    own = {
        graph.sentence[at].word: {sense.label: list(sense.stand_ins) for sense in senses}
        for at, senses in graph.targets.items()
        if senses[0].source == USER
    }
    query = Query(graph.sentence, senses=own, method=result.method, removed=frozenset(result.removed))
    query = query.among(result, list(graph.targets))
    with suppress(ValueError):
        rebuilt = query.run()
        rebuilt = rebuilt.without(query.removed) if query.removed else rebuilt
        if rebuilt.graph.nodes == graph.nodes and np.allclose(rebuilt.graph.weights, graph.weights, atol=0):
            return query
    return replace(query, given=result, removed=frozenset())


def knows(method: Method, language: Language) -> bool:
    try:
        method.edges(language)
    except ValueError:
        return False
    return True


def senses_of(token: Token, own: GivenSenses, language: Language) -> tuple[Sense, ...]:
    """The senses that the token would have as a target, or none if it cannot be one."""
    for word in language.find((token,), own).values():
        return parse_senses(own)[word]
    try:
        return language.senses(token)
    except ValueError:
        return ()


def _keywords(values: dict[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in values.items() if value is not None]


def _plain(item: Any) -> Any:
    return (item.text, item.tag) if isinstance(item, Token) else item


def _read(text: str) -> Lines:
    senses: Lines = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            word, label, *rest = [*(cell.strip() for cell in re.split("[|｜\t]", line)), ""]
            if not word or not label or len(rest) > 2:
                raise ValueError(f"Line {number} should read: word | label | stand-ins")
            if label in senses.setdefault(normalise(word), {}):
                raise ValueError(f"Line {number} repeats the label {label!r}.")
            senses[normalise(word)][label] = split_list("".join(rest))
    return senses
