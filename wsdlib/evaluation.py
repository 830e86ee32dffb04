"""Running a method on a corpus."""

import re
from collections import defaultdict
from functools import lru_cache

from .corpora import Corpus
from .disambiguation import graphs_for
from .graph import SentenceGraph
from .methods import Method, as_method
from .ranking import Batch
from .scores import Scores
from .senses import GivenSenses, Sense, Senses, inventory, parse_senses
from .text import has_han, normalise


def evaluate(corpus: Corpus, method: str | Method = "default", senses: GivenSenses | None = None) -> Scores:
    """Disambiguate the marked word of each instance, and compare with the answers.

    A word's senses come from `senses`, or else from the inventory, or else from the labels that the corpus
    uses. An instance with no answer is left out. To try another model, λ, window or damping quickly, use
    the result's `but`.
    """
    method = as_method(method)
    if not isinstance(corpus, Corpus):
        raise ValueError("evaluate needs a corpus, as from load_semeval, read_senseval or read_sentences.")
    # A Relation of the user's may have changed since the last call, so only a named one's graphs are kept.
    prepare = _remembered if isinstance(method.relation, str) else _prepared
    corpus, batch = prepare(corpus, method.graph_settings(), tuple(parse_senses(senses).items()))
    return Scores(corpus, method, batch)


def _prepared(
    corpus: Corpus, method: Method, given: tuple[tuple[str, tuple[Sense, ...]], ...]
) -> tuple[Corpus, Batch[SentenceGraph]]:
    corpus = _labelled(corpus)
    senses = _senses_for(corpus, dict(given))
    graphs = graphs_for([(item.sentence, {item.position: senses[item.word]}) for item in corpus], method)
    return corpus, Batch(graphs)


_remembered = lru_cache(maxsize=8)(_prepared)


def _labelled(corpus: Corpus) -> Corpus:
    labelled = [instance for instance in corpus if instance.answers]
    if not labelled:
        raise ValueError(f"{corpus.name} has no answers. Give read_senseval the key as well.")
    left_out = len(corpus) - len(labelled)
    return Corpus(labelled, f"{corpus.name}, less {left_out:,} unlabelled") if left_out else corpus


def _senses_for(corpus: Corpus, given: Senses) -> Senses:
    labels = defaultdict[str, set[str]](set)
    for instance in corpus:
        labels[instance.word].update(instance.answers)
    senses = {}
    for item, used in labels.items():
        word = normalise(re.sub(r"[.-][nvarj]$", "", item))  # Senseval writes bank.n
        known = given.get(normalise(item)) or given.get(word) or inventory().get(word)
        if not known and not (has_han(word) and all(re.search(r"[^\W\d_]{2}", label) for label in used)):
            raise ValueError(f"No stand-ins can be found for the labels of {item}. Give them with senses=.")
        senses[item] = known or parse_senses({word: sorted(used)})[word]
        if strangers := used - {sense.label for sense in senses[item]}:
            raise ValueError(
                f"{corpus.name} uses the label {min(strangers)!r} for {item}, whose senses are "
                f"{[sense.label for sense in senses[item]]}. Correct the label, or give the senses with senses=."
            )
    return senses
