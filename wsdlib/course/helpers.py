"""Small things that keep the lessons' cells short."""

from collections.abc import Callable
from html import escape
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from IPython.display import display

from ..corpora.files import embedded_module
from ..disambiguation import every_winner
from ..display.style import matplotlib_settings
from ..display.widgets.views import HtmlView
from ..experiments.corpus import Corpus
from ..glossing import gloss, pinyin
from ..hownet import HowNet
from ..inventory.glosses import in_context
from ..languages import Text, tokenize
from ..paper import Study


def begin() -> None:
    """Give the page and your own plots a Chinese font, and keep printed numbers short."""
    matplotlib.rcParams.update(matplotlib_settings())
    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3)
    pd.set_option("display.max_colwidth", 90)
    display(HtmlView())  # type: ignore[no-untyped-call]


def recorded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Run the function; or if it lacks downloaded data, give its recorded result under a banner that says so."""
    return embedded_module("notebooks.fallbacks.recording").recorded(function)


def benchmark(split: str = "test") -> Corpus:
    """SemEval if it can be had; or else the practice set, with a banner that says so."""
    return embedded_module("notebooks.fallbacks.substitutes").benchmark(split)


def hownet() -> HowNet | None:
    """HowNet if it can be had; or else None, with a banner that says so."""
    return embedded_module("notebooks.fallbacks.substitutes").hownet()


def study() -> Study:
    """The paper's experiments, on whatever data is at hand. Its `label` names each substitute."""
    return Study(benchmark(), similarity="hownet" if hownet() else "vectors")


def captioned(table: pd.DataFrame, caption: str) -> None:
    """Show a table that says where its numbers come from."""
    shown = table.astype(object).map(
        lambda x: "" if pd.isna(x) else f"{x:.3f}" if isinstance(x, float) else x
    )
    html = f"<p><b>{escape(caption)}</b></p>{shown.to_html(border=0)}"
    display({"text/html": html, "text/plain": f"{caption}\n{shown.to_string()}"}, raw=True)  # type: ignore[no-untyped-call]


def glossed(word: str) -> str:
    """A word with its pinyin and gloss.

    >>> glossed("蔬菜")
    '蔬菜 shūcài (vegetable)'
    """
    meaning = gloss(word)
    meaning = meaning[1:-1] if meaning.startswith("(") and meaning.endswith(")") else meaning
    return f"{word} {pinyin(word)} ({meaning})" if meaning else word


def interlinear(text: Text) -> pd.DataFrame:
    """A sentence with a column for each position: the word, and its pinyin and meaning in this sentence."""
    sentence = tokenize(text)
    glosses = in_context(sentence, every_winner(sentence))
    columns = [(token.text, *meaning) for token, meaning in zip(sentence, glosses, strict=True)]
    return pd.DataFrame(columns, columns=["word", "pinyin", "gloss"]).T
