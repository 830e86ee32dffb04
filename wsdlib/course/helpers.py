"""Small things that keep the lessons' cells short."""

from functools import cache
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from IPython.display import display

from ..corpora.corpus import Corpus
from ..corpora.downloads import DataUnavailableError, load_hownet
from ..corpora.senseval import load_semeval
from ..corpora.sentences import load_practice
from ..display.graphs.layout import short_gloss
from ..display.style import matplotlib_settings
from ..display.widgets.markup import tag
from ..display.widgets.views import HtmlView
from ..hownet import HowNet
from ..languages import Text, normalise, tokenize
from ..languages.chinese.dictionary import pinyin
from ..paper import Study

_HOW_TO_GET_IT = "With a network, run this lesson again after restarting the kernel."


def _show(thing: Any, raw: bool = False) -> None:
    display(thing, raw=raw)  # type: ignore[no-untyped-call]


def begin() -> None:
    """Give the page and your own plots a Chinese font, and keep printed numbers short."""
    matplotlib.rcParams.update(matplotlib_settings())
    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3)
    pd.set_option("display.max_colwidth", 90)
    _show(HtmlView())


def _banner(text: str) -> None:
    style = "padding:8px 12px;border-left:4px solid #e69f00;background:#e69f0026"
    _show({"text/html": tag("div", text, style=style), "text/plain": text}, raw=True)


@cache
def benchmark(split: str = "test") -> Corpus:
    """SemEval if it can be had; or else the practice set, with a banner that says so."""
    try:
        return load_semeval(split)
    except DataUnavailableError:
        _banner(
            f"SemEval's {split} split is not here, so this lesson runs on the model-written practice set. Its "
            f"figures are not comparable with the paper's, nor with those quoted in the text. {_HOW_TO_GET_IT}"
        )
        return load_practice()


@cache
def hownet() -> HowNet | None:
    """HowNet if it can be had; or else None, with a banner that says so."""
    try:
        return load_hownet()
    except DataUnavailableError:
        _banner(
            "HowNet is not here, so this lesson uses the embedded vector similarity instead. Its figures are "
            f"not comparable with the paper's, nor with those quoted in the text. {_HOW_TO_GET_IT}"
        )
        return None


def study() -> Study:
    """The paper's experiments, on whatever data is at hand. Its `label` names each substitute."""
    return Study(benchmark(), similarity="hownet" if hownet() else "vectors")


def captioned(table: pd.DataFrame, caption: str) -> None:
    """Show a table that says where its numbers come from."""
    shown = table.astype(object).map(
        lambda cell: "" if pd.isna(cell) else f"{cell:.3f}" if isinstance(cell, float) else cell
    )
    html = f"{tag('p', tag('b', caption))}{shown.to_html(border=0)}"
    _show({"text/html": html, "text/plain": f"{caption}\n{shown.to_string()}"}, raw=True)


def glossed(word: str) -> str:
    """A word with its pinyin and gloss.

    >>> glossed("蔬菜")
    '蔬菜 shūcài (vegetables)'
    """
    meaning = short_gloss(normalise(word)).strip("()")
    return f"{word} {pinyin(normalise(word))} ({meaning})" if meaning else word


def interlinear(text: Text) -> pd.DataFrame:
    """A sentence with a column for each position: the word, its pinyin and its first gloss."""
    columns = [(token.text, pinyin(token.word), short_gloss(token.word)) for token in tokenize(text)]
    return pd.DataFrame(columns, columns=["word", "pinyin", "gloss"]).T
