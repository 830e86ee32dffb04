"""`explore`: one sentence, every setting, and the reasons for the answer."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from ...corpora.exports import save_table
from ...corpora.files import PathLike
from ...disambiguation import Result, disambiguate
from ...inventory.tables import senses_table
from ...languages import Text
from ...methods import RELATIONS, Method
from ...questions import Target
from ...senses import GivenSenses
from . import controls, panels, reasons
from .controls import MENUS, RELATION_NAMES
from .drawing import Drawing
from .edits import State, knows, state_of
from .markup import Html, render
from .views import GraphView, HtmlView, Panel, row

PAPER_SENTENCE = "程序设计表彰大会顺利召开"
GALLERY = {name: (entry["text"], entry.get("target")) for name, entry in MENUS["gallery"].items()}
_SETTINGS, _SLIDERS = ("model", "relation", "lam", "window", "damping"), ("lam", "window", "damping", "step")
_QUICK_MAP = 32  # with more nodes, the map's 63 runs wait until the damping slider rests
_EDITS: dict[str, Callable[[State, Any], State]] = {
    "sentence": State.on,
    "gallery": lambda state, example: replace(state, named=example[1] and example[1:]).on(example[0]),
    "tokens": State.recut,
    "target": State.at,
    "step": lambda state, step: replace(state, step=step),
    "setting": lambda state, cell: state.but(lam=cell[0], window=cell[1]),
    "focus": State.focused,
    "word": State.toggled,
    "sense": lambda state, row: state.with_sense(*row),
    "ours": State.with_our_senses,
    "reset": lambda _, first: first,
}


class Explorer(Panel):
    """Each action turns the state into another, and every part is drawn from that."""

    def __init__(self, state: State) -> None:
        self.state, self._history, self._drag, self._is_setting = state, list[State](), ("", 0), False
        self._first, method = state, state.result.method
        box = partial(ipywidgets.Text, continuous_update=False)
        self.sentence = box(description="sentence", placeholder="Type Chinese or English, then press Enter")
        self.tokens = box(description="words", placeholder="with spaces between")
        self.gallery = ipywidgets.Dropdown(options=GALLERY, description="examples")
        self.target, self.relation = controls.choose("target", [""]), controls.choose("relation", [""])
        self.model, self.damping = controls.model_menu(method.model), controls.damping_slider(method.damping)
        self.lam, self.window = controls.lam_slider(method.lam), controls.window_slider(method.window)
        self.step = controls.OpenSlider("steps", None, 0, 30)
        self.play = ipywidgets.Play(self.step.max, max=self.step.max, interval=350, show_repeat=False)
        ipywidgets.jslink((self.play, "value"), (self.step, "value"))
        for name in ("sentence", "tokens", "gallery", "target", "step", *_SETTINGS):
            getattr(self, name).observe(partial(self._changed, name), "value")
        self.undo_button = ipywidgets.Button(description="Undo")
        self.undo_button.on_click(lambda _: self.undo())
        self.reset_button = ipywidgets.Button(description="Reset")
        self.reset_button.on_click(lambda _: self.reset())
        self.view, self.senses = GraphView(self._act), HtmlView(self._act)
        self.message, self.senses_message = HtmlView().add_class("wsd-over"), HtmlView()
        corrections = ipywidgets.VBox([self.tokens, self.senses, self.senses_message])
        super().__init__([], lambda: self.state.drawing, (*Drawing.formats, "csv"))
        self.children = [
            row(self.sentence, self.gallery),
            row(self.target, self.model, self.relation),
            row(self.lam, self.window, self.damping),
            row(self.play, self.step, self.undo_button, self.reset_button, self.saver),
            self.message,
            self.view,
            ipywidgets.Accordion([corrections], titles=["Correct the segmentation or the senses"]),
        ]
        self._act("start")

    @property
    def result(self) -> Result:
        """What is on show."""
        return self.state.result

    @property
    def code(self) -> str:
        """One line of Python that draws what is on show."""
        return self.state.code

    def undo(self) -> None:
        """Take back the last action. One drag of a slider is one action."""
        self.state, self._drag = self._history.pop() if self._history else self.state, ("", 0)
        self._act("undo")

    def reset(self) -> None:
        """Go back to the first view. This can be undone too."""
        self._act("reset", self._first)

    def save(self, path: PathLike) -> Path:
        """Write the graph as .png, .svg, .pdf or .html; or, as .csv, your senses and those of the word in focus."""
        if Path(path).suffix.lower() != ".csv":
            return super().save(path)
        word, senses = self.state.senses_at(self.state.focus or 0)
        return save_table(senses_table({word: senses, **self.state.own}), path)

    def _changed(self, name: str, change: Any) -> None:
        if not self._is_setting:
            self._act(name, controls.setting(change["owner"]))

    def _act(self, action: str, value: Any = None) -> None:
        """Bad input becomes a message. The last good view stays, and so does what was typed."""
        before, error = self.state, ""
        try:
            after = before.but(**{action: value}) if action in _SETTINGS else before
            after = _EDITS[action](before, value) if action in _EDITS else after
            self._show(after, action, value)
            if (after.code, after.own, after.named) != (before.code, before.own, before.named):
                if action not in _SLIDERS or self._drag != (action, self.presses):
                    self._history.append(before)
                self.state, self._drag = after, (action, self.presses)
        except ValueError as raised:
            error = str(raised)
        self._is_setting = True
        self._set_controls(action, error)
        self._is_setting = False

    def _show(self, state: State, action: str, value: Any) -> None:
        drawing, details = state.drawing.html, Html()
        if state.focus is not None:
            choice = state.choice_at(state.focus)
            said, paths = reasons.of_change(self.state, state, choice), Html()
            said, paths = reasons.of_link(state, *value) if action == "link" else (said, paths)
            scores = panels.scores_panel(state.result, state.focus)
            later = action == "damping" and len(state.result.scores) > _QUICK_MAP
            why, winners = panels.why_panel(choice), panels.map_panel(choice, later)
            details = render("details", said, why, paths, scores, winners, panels.decay_panel(choice))
        self.view.html = render("explorer", drawing, details, state.code)

    def _set_controls(self, action: str, error: str) -> None:
        state, text = self.state, self.state.question.text
        targets = () if state.named is None else tuple(state.question.targets)
        if action not in _SLIDERS:
            self.target.options, self.relation.options = self._targets(targets), self._relations()
            self.senses.html = panels.senses_form(*state.senses_at(state.focus or 0), state.own)
        values = {name: getattr(state.result.method, name) for name in _SETTINGS}
        values |= {"target": targets, "step": state.step, "tokens": state.words}
        values["sentence"] = text if isinstance(text, str) else " ".join(state.result.tokens)
        values["gallery"] = next((example for example in GALLERY.values() if example[0] == text), None)
        for name, value in values.items():
            if not (error and name == action and name in ("sentence", "tokens")):
                controls.put(getattr(self, name), value)
        self.play.playing &= state.step is not None
        self.undo_button.disabled, self.reset_button.disabled = not self._history, state is self._first
        beside_box = action in ("sense", "tokens")
        self.senses_message.html = render("message", error if beside_box else "")
        self.message.html = render("message", "" if beside_box else error)

    def _targets(self, chosen: tuple[int, ...]) -> list[tuple[str, Any]]:
        options: dict[tuple[int, ...], str] = {chosen: "as given", (): "all ambiguous words"}
        for at, token in enumerate(self.state.question.sentence):
            _, senses = self.state.senses_at(at)
            is_telling = token.is_content or not token.text.isascii()  # WordNet's "its" are technologies
            if at in self.state.question.targets or (is_telling and len(senses) > 1):
                labels = textwrap.shorten(" / ".join(sense.gloss for sense in senses), 50, placeholder=" …")
                options[(at,)] = f"{at}: {panels.named(self.result, at)} ({labels})"
        return [(options[positions], positions) for positions in sorted(options)]

    def _relations(self) -> list[tuple[str, Any]]:
        """Only those that know the sentence's language."""
        language, method, own = self.state.question.language, self.result.method, self._first.result.method
        offered = [n for n in RELATIONS if n != "companions" or n == method.relation]
        options: list[tuple[str, Any]] = [(RELATION_NAMES.get(name, name.title()), name) for name in offered]
        options += [] if isinstance(own.relation, str) else [(controls.OWN, own.relation)]
        return [option for option in options if knows(method.but(relation=option[1]), language)]


def explore(
    text: Text | Result = PAPER_SENTENCE,
    target: Target = None,
    senses: GivenSenses | None = None,
    method: str | Method = "default",
    language: str | None = None,
) -> Explorer:
    """A panel for one sentence. It takes the arguments of `disambiguate`, or one of its results."""
    result = text if isinstance(text, Result) else disambiguate(text, target, senses, method, language)
    state = state_of(result)
    return Explorer(state.on(result.question.text) if senses and not result.choices else state)
