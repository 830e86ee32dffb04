"""`explore`: one sentence, every setting, and the reasons for the answer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets

from ...disambiguation import Target
from ...languages import Text, normalise
from ...languages.chinese.glosses import pinyin
from ...methods import Method, as_method
from ...results import Choice, Result
from ...senses import USER, GivenSenses, parse_senses
from ..graphs.drawing import draw
from ..graphs.network import payload
from . import controls, markup, panels
from .query import Query, query_of, senses_as_text, senses_from_text
from .views import HtmlView, NetworkView, Panel, row

PAPER_SENTENCE = "程序设计表彰大会顺利召开"
GALLERY: dict[str, tuple[str, str | None]] = {  # model-written, except the first
    "The paper's sentence": (PAPER_SENTENCE, None),
    "One clue: fresh vegetables": ("他买了新鲜的菜", "菜"),
    "A trap: the software firm's procedure": ("软件公司简化了审批程序", "程序"),
    "λ decides: the crew at the power plant": ("航班机组参观了发电厂和锅炉", "机组"),
    "Twice: the medicine and its doctor": ("中医学院的老中医", "中医"),
    "Any word: spring fields, full of life": ("春天的田野充满生气", "生气"),
    "A failure: the farmer cooks a dish": ("农民在地里忙完回家炒菜", "菜"),
    "Long news: a team of technicians": (
        "为了保障春节期间的市场供应，市政府有关部门组织了一支由两百多名技术人员组成的队伍，"
        "深入郊区各个蔬菜生产基地，帮助农民解决大棚种植中遇到的实际问题。",
        "队伍",
    ),
}
RELATION_NAMES = {
    "default": "Default",
    "neighbours": "Neighbours",
    "cooc": "Raw counts (paper)",
    "ppmi": "PPMI",
    "simi": "HowNet (paper; download)",
    "vectors": "Vector similarity",
    "mixed": "HowNet + counts (download)",
    "lesk": "Gloss overlap",
    "neural": "BERT (extra; slow at first)",
}
_ALL_WORDS, _AS_GIVEN, _LAST_STEP = "all", "given", 30


class Explorer(Panel):
    """`result` is what is on show. All state is in the instance, so two explorers never interfere."""

    def __init__(self, query: Query, removed: Iterable[int] = ()) -> None:
        self.query = query
        self.result: Result | None = None
        self._whole: Result | None = None  # before any word was taken out
        self._own_senses: GivenSenses = {}
        self._focus, self._busy = -1, False
        self._make_controls(query.method)
        self.graph_view = NetworkView(self._clicked)
        self.message, self.details = HtmlView(), HtmlView(self._clicked)
        corrections = ipywidgets.VBox([self.tokens, self.senses, self.use_senses])
        children = [
            row(self.sentence, self.gallery),
            row(self.target, self.model, self.relation),
            row(self.lam, self.window, self.damping),
            self.message,
            self.graph_view,
            row(self.play, self.step, self.step_note),
            self.details,
            ipywidgets.Accordion([corrections], titles=["Correct the segmentation or the senses"]),
        ]
        super().__init__(children, lambda: draw(self.result or Query(PAPER_SENTENCE).run()).figure())
        with self._guarded():
            self.sentence.value = query.text if isinstance(query.text, str) else ""
            self._ask(query)
            if removed and self._whole:
                self._show(self._whole.without(removed))

    def _make_controls(self, method: Method) -> None:
        def wide(**traits: Any) -> dict[str, Any]:
            layout = {"flex": "2 1 auto", "width": "auto"}
            return {
                "style": {"description_width": "initial"},
                "layout": layout,
                "continuous_update": False,
                **traits,
            }

        self.sentence = ipywidgets.Text(
            **wide(description="sentence", placeholder="Type Chinese, then press Enter")
        )
        self.gallery = controls.choose("examples", ["", *GALLERY])
        self.target = controls.choose("target", {_ALL_WORDS: "all ambiguous words"})
        self.model = controls.menu("model", controls.MODEL_NAMES, method.model)
        self.relation = controls.menu("relation", RELATION_NAMES, method.relation)
        self.lam, self.window = controls.lam_slider(method.lam), controls.window_slider(method.window)
        self.damping = controls.damping_slider(method.damping)
        self.play = ipywidgets.Play(_LAST_STEP, max=_LAST_STEP, interval=350, show_repeat=False)
        self.step, self.step_note = controls.slider("step", _LAST_STEP, 0, _LAST_STEP), ipywidgets.Label()
        self.step.readout = False
        ipywidgets.jslink((self.play, "value"), (self.step, "value"))
        self.tokens = ipywidgets.Text(**wide(description="words, with spaces between"))
        self.senses = ipywidgets.Textarea(**wide(description="word | label | stand-ins", rows=6))
        self.use_senses = ipywidgets.Button(description="Use these senses")

        self._on(self.sentence, lambda text: self._ask(replace(self.query, text=text, target=None)))
        self._on(
            self.gallery,
            lambda name: self._ask(Query(*GALLERY[name], method=self.query.method)) if name else None,
        )
        self._on(
            self.tokens,
            lambda text: self._ask(replace(self.query, text=text.split(), target=self._target_words())),
        )
        self._on(self.target, self._retarget)
        self._on(
            self.relation,
            lambda name: self._ask(replace(self.query, method=self.query.method.but(relation=name))),
        )
        self._on(self.step, self._show_step)
        for name in ("model", "lam", "window", "damping"):
            self._on(getattr(self, name), lambda value, name=name: self._adjust(**{name: value}))  # type: ignore[misc]
        self.use_senses.on_click(lambda _: self._clicked("senses", self.senses.value))

    def _on(self, control: Any, action: Callable[[Any], object]) -> None:
        def changed(_change: Any) -> None:
            if not self._busy:  # or else we set the control ourselves
                with self._guarded():
                    action(controls.setting(control))

        control.observe(changed, "value")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Bad input becomes a message, and the last good view stays."""
        self._busy, self.message.html = True, ""
        try:
            yield
        except ValueError as error:
            self.message.html = markup.message(error)
            self.relation.value = self.query.method.relation
            self._list_targets()
        finally:
            self._busy = False

    def _ask(self, query: Query) -> None:
        """Build a new graph. The user's senses are kept, and used whenever the sentence has their words."""
        parse_senses(query.senses)  # checks them
        known = {
            **self._own_senses,
            **{normalise(word): senses for word, senses in (query.senses or {}).items()},
        }
        result = (query := replace(query, senses=known or None)).run()
        if not any(choice.senses[0].source == USER for choice in result.choices) and known:
            result = (query := replace(query, senses=None)).run()
        self._own_senses = known
        self.query, self._whole = query, result
        self.sentence.value = query.text if isinstance(query.text, str) else " ".join(result.tokens)
        self.gallery.value = next((name for name, (text, _) in GALLERY.items() if text == query.text), "")
        self.tokens.value, self.senses.value = " ".join(result.tokens), senses_as_text(result)
        self._list_targets()
        self._show(result)
        if not result.choices:
            self.message.html = markup.message(
                "No word here is clearly ambiguous. Choose a target, or give senses below."
            )

    def _list_targets(self) -> None:
        if self._whole:
            tokens = enumerate(self._whole.graph.sentence)
            words = [(f"{t.text} {pinyin(t.word)} (token {at})", at) for at, t in tokens if t.tag != "w"]
            chosen = [choice.position for choice in self._whole.choices]
            several = self.query.target is not None and len(chosen) != 1
            self.target.options = [
                ("all words with your senses" if self.query.senses else "all ambiguous words", _ALL_WORDS),
                *[("as given", _AS_GIVEN)] * several,
                *words,
            ]
            self.target.value = (
                _ALL_WORDS if self.query.target is None else _AS_GIVEN if several else chosen[0]
            )

    def _target_words(self) -> Target:
        """The targets by name, for when their positions are about to change."""
        named = self._whole and self.query.target is not None
        words = [c.word for c in self._whole.choices if c.word in self.tokens.value.split()] if named else []  # type: ignore[union-attr]
        return words or None

    def _retarget(self, target: int | str) -> None:
        if self._whole and target != _AS_GIVEN:
            # An index counts the tokens on show, which a named target may have cut differently.
            recut = self.query.target is not None or self.query.senses
            text = self._whole.graph.sentence if recut and target != _ALL_WORDS else self.query.text
            self._ask(replace(self.query, text=text, target=None if target == _ALL_WORDS else target))

    def _adjust(self, **settings: Any) -> None:
        """Walk the same graph differently."""
        self.query = replace(self.query, method=self.query.method.but(**settings))
        if self.result:
            self._show(self.result.but(**settings))

    def _clicked(self, action: str, value: Any) -> None:
        with self._guarded():
            if action == "senses":
                self._ask(replace(self.query, senses=senses_from_text(value)))
            elif action == "setting":
                self.lam.value, self.window.value = value[0], value[1] or self.window.max
                self._adjust(lam=value[0], window=value[1])
            elif action == "focus" and self.result:
                self._focus = value
                self._show(self.result)
            elif value != self._focus and self._whole and value in self._whole.graph.positions:
                self._toggle(self._whole, value)

    def _toggle(self, whole: Result, position: int) -> None:
        before, removed = self._choice(), (self.result or whole).removed ^ {position}
        self._show(replace(whole, method=self.query.method).without(removed))
        if before and (after := self._choice()):
            moves = "; ".join(
                f"{label} {before.scores[label]:.4f} → {score:.4f}" for label, score in after.scores.items()
            )
            verdict = f"{'stays' if after.sense == before.sense else 'becomes'} {after.sense or 'undecided'}"
            change = f"{'Without' if position in removed else 'With'} {whole.tokens[position]}, {after.word} {verdict}"
            self.message.html = markup.message(f"{change}: {moves}")

    def _choice(self) -> Choice | None:
        choices = self.result.choices if self.result else []
        return next(
            (choice for choice in choices if choice.position == self._focus), next(iter(choices), None)
        )

    def _show(self, result: Result) -> None:
        self.result = result
        self.play.playing, self.step.value = False, _LAST_STEP
        self._show_step(_LAST_STEP)
        parts = [
            markup.title("This view in Python"),
            markup.tag("div", self.query.code(result.removed), css="wsd-code"),
        ]
        if choice := self._choice():
            self._focus = choice.position
            side_by_side = markup.columns(panels.scores_panel(result, self._focus), panels.map_panel(choice))
            parts = [side_by_side, panels.why_panel(choice), panels.decay_panel(choice), *parts]
        self.details.html = markup.joined(parts)

    def _show_step(self, step: int) -> None:
        if self.result:
            settled = step == _LAST_STEP
            shown = self.result if settled else replace(self.result, scores=self.result.steps(step)[-1])
            self.graph_view.picture = payload(draw(shown).picture)
            self.step_note.value = (
                "settled: press play to watch it settle" if settled else f"after {step} steps"
            )


def explore(
    text: Text | Result = PAPER_SENTENCE,
    target: Target = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
) -> Explorer:
    """A panel for one sentence. It takes the arguments of `disambiguate`, or one of its results."""
    if isinstance(text, Result):
        return Explorer(query_of(text), text.removed)
    if isinstance(text, Iterable) and not isinstance(text, str):
        text = list(text)
    return Explorer(Query(text, target, senses, as_method(method)))
