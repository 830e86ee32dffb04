"""`scoreboard`: a whole corpus, scored again at each move of a slider."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import ipywidgets
import pandas as pd

from ...experiments.corpus import Corpus
from ...experiments.evaluation import graph_scores
from ...inventory import glosses
from ...iteration import ConvergenceError
from ...methods import Method, as_method
from ...senses import GivenSenses
from ..charts import Chart
from ..graphs.plots import bar_chart
from . import controls
from .drawing import draw
from .explorer import Explorer, explore
from .markup import joined, render
from .views import GraphView, Panel, row

_MOST_WORDS = 60
_MOST_AHEAD = 3_000  # instances; scoring more at every stop would keep the kernel busy for too long


class Scoreboard(Panel):
    """A panel whose sliders score the whole corpus again. A click on a word lists its mistakes, and draws one."""

    def __init__(self, corpus: Corpus, method: str | Method = "default", senses: GivenSenses | None = None):
        method = as_method(method)
        self.scores = graph_scores(corpus, method, senses)
        self._scored = lru_cache(maxsize=64)(self.scores.but)
        self.word: str | None = None
        self.opened: int | None = None  # the number of the mistake that is drawn
        self.explorer: Explorer | None = None
        counts = Counter(instance.word for instance in self.scores.corpus)
        self._pinyin = {word: glosses.pinyin(word) for word, _ in sorted(counts.most_common(_MOST_WORDS))}
        self.lam, self.window = controls.lam_slider(method.lam), controls.window_slider(method.window)
        self.model = controls.model_menu(method.model)
        self._ahead, self._moved = list[dict[str, Any]](), self.model
        for name in ("lam", "window", "model"):
            getattr(self, name).observe(self._rescore, "value")
        self.view, self._drawer = GraphView(self._clicked), ipywidgets.VBox()
        children = row(self.lam, self.window, self.model), self.view, self._drawer
        super().__init__(children, self._chart, Chart.formats)
        self._show()

    def _settings(self) -> dict[str, Any]:
        return {name: controls.setting(getattr(self, name)) for name in ("lam", "window", "model")}

    def _rescore(self, change: Any) -> None:
        self.scores, self._ahead, self._moved = self._scored(**self._settings()), [], change["owner"]
        self._show()

    def _score_ahead(self, is_first: bool) -> None:
        """In a pause, score the last slider's other stops. One for each message, so that a move need not wait."""
        now, scored = self._settings(), self._scored.cache_info().misses
        if is_first and len(self.scores.corpus) <= _MOST_AHEAD and not callable(now["model"]):
            names = [name for name in ("lam", "window") if self._moved in (getattr(self, name), self.model)]
            self._ahead = [now | {n: stop} for n in names for stop in controls.stops(getattr(self, n))]
        while self._ahead and self._scored.cache_info().misses == scored:
            with suppress(ConvergenceError):
                self._scored(**self._ahead.pop())
        if self._ahead:
            self.view.send({"type": "echo", "action": "ahead"})

    def _clicked(self, action: str, value: Any) -> None:
        if action in ("rest", "ahead"):
            self._score_ahead(action == "rest")
        elif action == "explore" and self.opened is not None:
            self.explorer = explore(self.scores.result(self.opened))
            self._drawer.children = [self.explorer]
        elif action in ("list", "open"):
            self.word, self.opened = (value, None) if action == "list" else (self.word, value)
            self._show()

    def _headline(self) -> str:
        scores = self.scores
        accuracies = f"macro accuracy {scores.macro:.3f}, micro {scores.micro:.3f}"
        return f"{scores.corpus.name}: {accuracies}, ties {scores.ties:.1%}"

    def _show(self) -> None:
        scores, self.explorer, self._drawer.children = self.scores, None, []  # it has sliders of its own
        parts = [render("scoreboard", self._headline(), scores, self._pinyin, self.word)]
        wrong = [n for n, item in enumerate(scores.corpus) if item.word == self.word and scores.credit[n] < 1]
        self.opened = self.opened if self.opened in wrong else next(iter(wrong), None)
        drawn = None
        if self.opened is not None:
            drawn = replace(draw(scores.result(self.opened)), wanted=scores.corpus[self.opened].answers).html
        if self.word:
            parts.append(render("mistakes", self.word, scores, wrong, self.opened, drawn))
        self.view.html = joined(parts)

    def _chart(self) -> Chart:
        accuracy = {f"{word} {pinyin}": self.scores.accuracy[word] for word, pinyin in self._pinyin.items()}
        chart = bar_chart(pd.Series(accuracy).sort_values(ascending=False), self._headline())
        chart.description = self._headline()
        return chart


scoreboard = Scoreboard
