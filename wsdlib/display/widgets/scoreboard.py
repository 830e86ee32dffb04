"""`scoreboard`: a whole corpus, scored again at each move of a slider."""

from typing import Any

import ipywidgets

from ...corpora.corpus import Corpus
from ...experiments.evaluation import graph_scores
from ...languages.chinese.glosses import pinyin
from ...methods import Method, as_method
from ...senses import GivenSenses
from ..charts import Chart, styled
from ..style import printable
from . import controls
from .explorer import Explorer, explore
from .markup import bar, colour_of, joined, note, tag, title
from .views import HtmlView, Panel, row


class Scoreboard(Panel):
    """`scores` is what is on show. A click on a word lists its mistakes, and opens one in an explorer."""

    def __init__(self, corpus: Corpus, method: Method, senses: GivenSenses | None) -> None:
        self.scores = graph_scores(corpus, method, senses)
        self._word: str | None = None
        self.lam, self.window = controls.lam_slider(method.lam), controls.window_slider(method.window)
        self.model = controls.menu("model", controls.MODEL_NAMES, method.model)
        self.board, self.opened = HtmlView(self._clicked), ipywidgets.VBox()
        self.explorer: Explorer | None = None
        self.mistakes = ipywidgets.Dropdown(description="mistakes", layout={"width": "auto"})
        for name in ("lam", "window", "model"):
            getattr(self, name).observe(
                lambda change, name=name: self._rescore(name, change["owner"]), "value"
            )
        self.mistakes.observe(lambda change: self._open(change["new"]), "value")
        super().__init__([row(self.lam, self.window, self.model), self.board, self.opened], self._chart)
        self._show()

    def _rescore(self, name: str, control: Any) -> None:
        self.scores = self.scores.but(**{name: controls.setting(control)})
        self._show()

    def _headline(self) -> str:
        scores = self.scores
        accuracies = f"macro accuracy {scores.macro:.3f}, micro {scores.micro:.3f}"
        return f"{scores.corpus.name}: {accuracies}, ties {scores.ties:.1%}"

    def _show(self) -> None:
        words = (
            tag(
                "button",
                tag("span", word, " ", note(pinyin(word)), css="wsd-on" * (word == self._word)),
                bar(accuracy, 1, colour_of(0), f"{accuracy:.3f}"),
                click=("word", word),
            )
            for word, accuracy in self.scores.accuracy.items()
        )
        remark = f"all {len(self.scores.corpus):,} instances; click a word to open its mistakes"
        self.board.html = joined([title(self._headline(), remark), tag("div", *words, css="wsd-words")])

    def _clicked(self, _action: str, word: str) -> None:
        self._word, self.mistakes.options = word, []
        rows = self.scores.mistakes(word).iterrows()
        self.mistakes.options = [
            (f"{r['id']}: should be {r['label']}, got {r['answer']}", n) for n, r in rows
        ]
        if self.mistakes.options:
            self.mistakes.index = 0
        else:
            self.opened.children = [ipywidgets.Label("No mistakes with this word.")]
        self._show()

    def _open(self, number: int | None) -> None:
        if number is not None:
            self.explorer = explore(self.scores.result(number))
            self.opened.children = [self.mistakes, self.explorer]

    def _chart(self) -> Chart:
        accuracy = dict(sorted(self.scores.accuracy.items(), key=lambda item: -item[1]))
        with styled(9.5, 3.8, self._headline()) as (chart, axes):
            chart.description = self._headline()
            axes.bar([printable(f"{word} {pinyin(word)}") for word in accuracy], list(accuracy.values()))
            axes.tick_params(axis="x", labelrotation=90, labelsize=9)
            axes.set(ylim=(0, 1), ylabel="accuracy", xmargin=0.01)
        return chart


def scoreboard(
    corpus: Corpus, method: str | Method = "default", senses: GivenSenses | None = None
) -> Scoreboard:
    """A panel whose λ and window sliders score the whole corpus again."""
    return Scoreboard(corpus, as_method(method), senses)
