"""Time English beside NLTK's Lesk, and the walk over WordNet beside igraph's. Run: python benchmarks/english.py

NLTK reads the WordNet of Debian's wordnet-base, in /usr/share/wordnet.
"""

import json
import tempfile
from functools import partial
from pathlib import Path
from statistics import median_low

import igraph
import numpy as np
import timing
from scipy.sparse import triu
from timing import TINY, chosen, report, sample, seconds

import wsdlib
from wsdlib import english
from wsdlib.languages.english import network
from wsdlib.relations import encoders

WORDS = "river money crane teacher music winter engine doctor forest market castle letter ocean garden farm law".split()  # noqa: SIM905
CONVERGED = 85  # steps: 0.85 ** 86 of the walk, under a millionth, is still on its way


def median_run(code):
    return median_low(timing.in_new_process(code) for _ in range(1 if TINY else 5))


def first_answer():
    report(
        "Start to first answer",
        *median_run("import wsdlib; wsdlib.disambiguate('The fisherman sat on the bank.')"),
    )


def beside_nltk():
    """ALL's sentences as raw text. NLTK is given our tokens and our targets, and each side starts in a new process."""
    sentences = sample(dict.fromkeys(item.sentence for item in wsdlib.load_all_words()))
    texts = [" ".join(token.text for token in sentence) for sentence in sentences]
    table = wsdlib.disambiguate_many(texts, progress=False)
    asked = [(text.split(), word) for text, word in zip(table["sentence"], table["word"], strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        (jobs := Path(folder, "jobs.json")).write_text(json.dumps([texts, asked]))
        setup = f"import json; texts, asked = json.load(open({str(jobs)!r}))"
        ours = f"{setup}; import wsdlib", "wsdlib.disambiguate_many(texts, progress=False)"
        theirs = (
            f"{setup}; import sys; sys.path.append('../data'); from pathlib import Path; from nltk.wsd import lesk; "
            f"import nltk_wordnet; net = nltk_wordnet.open_wordnet(Path('/usr/share/wordnet'), Path({folder!r}))",
            "[lesk(words, word, synsets=net.synsets(word.replace(' ', '_'))) for words, word in asked]",
        )
        alone = f"import os; os.environ['LOKY_MAX_CPU_COUNT'] = '1'; {ours[0]}", ours[1]
        sides = {
            "`disambiguate_many`": ours,
            "The same, kept to one process": alone,
            "`nltk.wsd.lesk`": theirs,
        }
        runs = {}
        for name, (start, job) in sides.items():
            runs[f"{name}, {len(asked):,} words, from the start"] = f"{start}; {job}", "pass"
            runs[f"{name}, a second time"] = job, f"{start}; {job}"
        # The sides take turns, so that a change in the machine's speed falls on all of them.
        rounds = [[timing.in_new_process(*run) for run in runs.values()] for _ in range(1 if TINY else 11)]
        for name, times in zip(runs, zip(*rounds, strict=True), strict=True):
            report(name, *median_low(times))


def beside_igraph():
    links = triu(network.links().forward).tocoo()
    graph = igraph.Graph(links.shape[0], np.column_stack([links.row, links.col]))
    resets = network.starts(WORDS[:3]).toarray().tolist()

    def theirs():
        return [graph.personalized_pagerank(damping=network.DAMPING, reset=reset) for reset in resets]

    peer = seconds(theirs, 3) / len(resets)
    gap = np.abs(english.pagerank(WORDS[:3], CONVERGED) - theirs()).sum(axis=1).max()
    report("igraph's personalised PageRank, a word", peer, f"the scores differ from ours by {gap:.0e} in all")
    for steps, words in ((CONVERGED, WORDS[:1]), (CONVERGED, sample(WORDS)), (network.STEPS, WORDS[:1])):
        ours = seconds(partial(english.pagerank, words, steps), 3) / len(words)
        report(f"Ours, {steps} steps, {len(words)} at a time, a word", ours, f"{peer / ours:.3g}× as fast")


def whole_benchmark():
    corpus = "wsdlib.load_all_words()" + (".only('bank.n')" if TINY else "")
    for name in sample(["default", "glosses", "walk", *["neural"] * encoders.is_installed()]):
        job = f"import wsdlib; wsdlib.evaluate({corpus}, {name!r}).f1"
        report(f"Start to F1 on ALL, `{name}`", *timing.in_new_process(job))


if __name__ == "__main__":
    print("| Job | Time | |\n|---|---|---|")
    for section in chosen(first_answer, beside_nltk, beside_igraph, whole_benchmark):
        section()
