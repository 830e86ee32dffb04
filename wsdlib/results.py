"""Reading a scored graph: the chosen senses, with their evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape

import numpy as np

from . import models
from .arrays import Floats, read_only, shares
from .batching import Stack
from .graph import Scene, SentenceGraph
from .inventory.glosses import in_context
from .lazy import nx, pd
from .methods import Method
from .questions import Question
from .records import Sense
from .relations.votes import SENTENCE_LAM

_TIE = 1e-9  # relative; well above the iteration's own error


def leaders(scores: Sequence[float]) -> list[int]:
    """The indices of the best score: more than one if there is a tie."""
    bar = max(scores) * (1 - _TIE)
    return [index for index, score in enumerate(scores) if score >= bar]


def lead_of(scores: Floats, flows: Floats) -> float:
    """`Choice.lead`, from the rivals' scores and a column of incoming flows for each."""
    two = np.argsort(-scores)[:2]
    return min(1, float(np.ptp(scores[two]) / (flows[:, two].sum() or scores[two].sum() or 1)))


@dataclass(frozen=True)
class Choice:
    """One ambiguous word. `sense` is None when the best scores are tied."""

    word: str
    position: int
    scores: dict[str, float]
    result: "ScoredGraph" = field(repr=False, compare=False)

    @property
    def best(self) -> Sense | None:
        """The winning sense, or None in a tie."""
        first, *others = leaders(list(self.scores.values()))
        return None if others else self.senses[first]

    @property
    def sense(self) -> str | None:
        """The winning sense's label."""
        return best.label if (best := self.best) else None

    @property
    def senses(self) -> tuple[Sense, ...]:
        """Each sense with the stand-ins that were used, and where it came from."""
        return self.result.graph.targets[self.position]

    @property
    def lead(self) -> float:
        """How far the best sense is ahead of the next, as a share of what their links brought them: 0 to 1."""
        own = self.result.graph.senses_at[self.position]
        return lead_of(self.result.scores[own], self.result.flows[:, own])

    @property
    def is_guess(self) -> bool:
        """Whether no other word is linked to any of the senses, so that only the prior decides."""
        return not any(self.result.has_evidence[self.result.graph.senses_at[self.position]])

    @property
    def prior(self) -> Floats:
        """What each sense got for being common: from its own word, and in the votes that `contributions` trims."""
        own = self.result.graph.senses_at[self.position]
        return self.result.flows[own.start - 1, own] + self._brought()[1].sum(axis=0)

    def _brought(self) -> tuple[Floats, Floats]:
        """[position, sense]: what came from each other word; and how much of that the prior alone would have sent."""
        graph = self.result.graph
        own, given = graph.senses_at[self.position], np.zeros((len(graph.sentence), len(self.scores)))
        np.add.at(given, graph.positions, self.result.flows[:, own])
        given[self.position] = 0
        return given, np.minimum(given, given.sum(axis=1, keepdims=True) * graph.prior_shares[own])

    def contributions(self) -> tuple[dict[int, Floats], Floats]:
        """What each other word, by position, gave each sense; and the remainder of each score.

        The remainder came by random jumps and from the prior. In English, every word's vote also carries the prior
        and the other words' evidence. So what a sense got beyond its prior is shared by each word's own evidence.
        """
        graph = self.result.graph
        own, given = graph.senses_at[self.position], np.subtract(*self._brought())
        others = sorted({node.position for node in graph.nodes} - {self.position})
        if graph.prior_shares[own].any() and self._signals:
            evidence = np.sum(list(self._signals.values()), axis=0)[:, others]
            favour = np.maximum(evidence - graph.prior_shares[own] @ evidence, 0)
            nearness = models.rate(abs(np.array(others) - self.position), SENTENCE_LAM)
            favour *= given[others].any(axis=1) * nearness
            given[others] = np.where(favour.any(axis=1), shares(favour).T * given.sum(axis=0), given[others])
        return {position: given[position] for position in others}, self.result.scores[own] - given.sum(axis=0)

    @cached_property
    def _signals(self) -> dict[str, Floats]:
        graph, method = self.result.graph, self.result.method
        scene = Scene(graph.sentence, {self.position: self.senses}, method.function_words)
        return method.edges(self.result.question.language).signals(scene)

    def signals(self, position: int) -> dict[str, dict[str, float]]:
        """For each sense, the signals that made its link to the word at `position`. Simple relations have none."""
        at = {name: values[:, position].tolist() for name, values in self._signals.items()}
        return {label: {key: at[key][n] for key in at if at[key][n]} for n, label in enumerate(self.scores)}

    @property
    def support(self) -> "pd.DataFrame":
        """`contributions` as a table, in which each sense's column adds up to its score."""
        given, remainder = self.contributions()
        rows = [(self.result.tokens[position], *self.result.glosses[position]) for position in given]
        rows += [("(prior)", "", ""), ("(baseline)", "", "")]
        index = pd.MultiIndex.from_tuples(rows, names=["word", "pinyin", "gloss"])
        return pd.DataFrame([*given.values(), self.prior, remainder - self.prior], index, list(self.scores))

    def __repr__(self) -> str:
        scores = ", ".join(f"{label} {score:.4f}" for label, score in self.scores.items())
        _, remark = _verdict(self)
        return f"{self.word} at {self.position}: {self.sense or 'undecided'}{remark} ({scores})"

    def _repr_html_(self) -> str:
        return f"<p>{escape(repr(self))}</p>{_html(self.support)}"


@dataclass(frozen=True, eq=False, repr=False)
class ScoredGraph:
    """A sentence's graph, the method that was run on it, each node's score, and what was asked."""

    graph: SentenceGraph
    method: Method
    scores: Floats
    question: Question

    @property  # not cached: a choice points back here, and such cycles keep a bulk run's graphs alive
    def choices(self) -> list[Choice]:
        """One for each ambiguous word, in sentence order."""
        choices = []
        for at, own in self.graph.senses_at.items():
            labels = (sense.label for sense in self.graph.targets[at])
            scores = dict(zip(labels, self.scores[own].tolist(), strict=True))
            choices.append(Choice(self.graph.sentence[at].text, at, scores, self))
        return choices

    @property
    def tokens(self) -> list[str]:
        return [token.text for token in self.graph.sentence]

    @cached_property
    def glosses(self) -> tuple[tuple[str, str], ...]:
        """Each token's pinyin and English meaning in this sentence."""
        return in_context(self.graph.sentence, self.winners)

    @cached_property
    def has_evidence(self) -> tuple[bool, ...]:
        """For each node, whether another word in the window is linked to it."""
        positions, within = self.graph.positions[:, None], self.graph.within(self.method.window)[:, None]
        return tuple(((self.graph.weights > 0) & within & (positions != positions.T)).any(axis=0).tolist())

    @property
    def winners(self) -> dict[int, Sense]:
        """By position, the sense of each ambiguous word that is not undecided."""
        return {choice.position: best for choice in self.choices if (best := choice.best)}

    @property
    def removed(self) -> set[int]:
        """The positions that `without` took out."""
        return set(self.graph.positions[~self.graph.within(None)].tolist())

    @cached_property
    def flows(self) -> Floats:
        """[j, i]: the part of node i's score that came along the link from node j."""
        return read_only(Stack([self.graph]).flows(self.method, self.scores[None])[0])

    def steps(self, count: int = 30) -> Floats:
        """[step, node]: the iteration, from equal scores onwards."""
        return Stack([self.graph]).steps(self.method, count)[:, 0]

    def to_networkx(self) -> "nx.Graph[int]":
        """The graph that was walked, for `rank` or networkx."""
        return self.graph.to_networkx(self.method.window)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each sense of each ambiguous word."""
        rows = [
            {
                "position": choice.position,
                "word": f"{choice.word} {self.glosses[choice.position][0]}".strip(),
                "sense": sense.label,
                "score": choice.scores[sense.label],
                "chosen": _verdict(choice)[0] if number in leaders(list(choice.scores.values())) else "",
                **_described(sense),
                "source": sense.origin,
            }
            for choice in self.choices
            for number, sense in enumerate(choice.senses)
        ]
        table = pd.DataFrame(rows).fillna("")
        return table.set_index(["position", "word", "sense"]) if rows else table

    def __repr__(self) -> str:
        return "\n".join([" ".join(self.tokens), *(map(repr, self.choices) if self.choices else [_NOTHING])])

    def _repr_html_(self) -> str:
        return f"<p>{escape(' '.join(self.tokens))}</p>{_html(self.to_frame()) if self.choices else _NOTHING}"


_NOTHING = "No ambiguous word. Name a target, or give senses."


def _described(sense: Sense) -> dict[str, str]:
    if sense.key:
        return {"definition": sense.definition}
    shown = [*sense.stand_ins[:5], "…"] if len(sense.stand_ins) > 5 else sense.stand_ins
    return {"stand-ins": " ".join(shown) or "(none found)"}


def _verdict(choice: Choice) -> tuple[str, str]:
    """A mark for the table, and a remark for the printed line."""
    if len(choice.scores) == 1:
        return "only", ", its only sense"
    if not choice.sense:
        return "tied", ""
    return ("guess", ", a guess with no evidence") if choice.is_guess else ("★", "")


def _html(table: "pd.DataFrame") -> str:
    # The class stops MathJax from reading a user's $ signs as mathematics.
    return table.to_html(float_format="{:.4f}".format, border=0, classes="tex2jax_ignore mathjax_ignore")
