"""What the explorer is showing, as the arguments that reproduce it."""

import re
from dataclasses import dataclass

from ...disambiguation import Target, disambiguate
from ...languages import Text, Token
from ...methods import METHODS, Method
from ...results import Result
from ...senses import USER, GivenSenses, split_list


@dataclass(frozen=True)
class Query:
    text: Text
    target: Target = None
    senses: GivenSenses | None = None
    method: Method = METHODS["default"]

    def run(self) -> Result:
        return disambiguate(self.text, self.target, self.senses, self.method)

    def code(self, removed: set[int]) -> str:
        text = (
            self.text
            if isinstance(self.text, str)
            else [(t.text, t.tag) if isinstance(t, Token) else t for t in self.text]
        )
        given = {"target": self.target, "senses": self.senses}
        arguments = [repr(text), *(f"{name}={value!r}" for name, value in given.items() if value is not None)]
        if self.method != METHODS["default"]:
            method = f"method=wsdlib.{self.method!r}"
            is_own = not isinstance(self.method.relation, str)  # then only the user knows its name
            arguments.append(
                method.replace(repr(self.method.relation), "your_relation") if is_own else method
            )
        without = f".without({sorted(removed)})" if removed else ""
        return f"wsdlib.draw(wsdlib.disambiguate({', '.join(arguments)}){without})"


def query_of(result: Result) -> Query:
    graph = result.graph
    own = {
        graph.sentence[position].text: {s.label: list(s.stand_ins) if not s.mapping else [] for s in senses}
        for position, senses in graph.targets.items()
        if senses[0].source == USER
    }
    return Query(graph.sentence, list(graph.targets), own or None, result.method)


def senses_as_text(result: Result) -> str:
    by_word = {result.graph.sentence[choice.position].word: choice.senses for choice in result.choices}
    return "\n".join(
        f"{word} | {s.label} | {' '.join(s.stand_ins)}" for word, senses in by_word.items() for s in senses
    )


def senses_from_text(text: str) -> GivenSenses | None:
    senses: dict[str, dict[str, list[str]]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            word, label, *rest = [*(cell.strip() for cell in re.split("[|｜\t]", line)), ""]
            if not word or not label or len(rest) > 2:
                raise ValueError(f"Line {number} of the senses should read: word | label | stand-ins")
            if label in senses.setdefault(word, {}):
                raise ValueError(f"Line {number} of the senses repeats the label {label!r}.")
            senses[word][label] = split_list("".join(rest))
    return senses or None
