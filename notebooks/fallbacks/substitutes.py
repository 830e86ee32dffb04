"""The embedded data that stands in for SemEval and HowNet."""

from collections.abc import Callable
from functools import cache
from typing import Any

from wsdlib.corpora.downloads import DataUnavailableError
from wsdlib.experiments.corpus import Corpus
from wsdlib.experiments.senseval import load_semeval
from wsdlib.experiments.sentences import load_practice
from wsdlib.hownet import HowNet, load_hownet

from .banners import SUBSTITUTE, banner

_CAVEAT = (
    "Its figures are not comparable with the paper's, nor with those quoted in the text. For the real ones, "
    "run `wsdlib fetch` with a network, and restart the kernel."
)


@cache
def _if_present(load: Callable[..., Any], *arguments: str) -> tuple[Any, str]:
    """The data, or else why not. A failure is remembered, as on a bad network each try takes seconds."""
    try:
        return load(*arguments), ""
    except DataUnavailableError as error:
        return None, str(error).partition("\n")[0]


def benchmark(split: str) -> Corpus:
    """SemEval if it can be had; or else the practice set, with a banner that says so."""
    corpus, failure = _if_present(load_semeval, split)
    if failure:
        instead = f"The model-written practice set stands in for SemEval's {split} split."
        banner(SUBSTITUTE, f"{failure} {instead} {_CAVEAT}")
    return load_practice() if failure else corpus


def hownet() -> HowNet | None:
    """HowNet if it can be had; or else None, with a banner that says so."""
    lexicon, failure = _if_present(load_hownet)
    if failure:
        banner(SUBSTITUTE, f"{failure} The embedded vector similarity stands in for HowNet. {_CAVEAT}")
    return lexicon
