"""`wsdlib reproduce`: writing every table, figure and answer file of the paper to a folder."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd

from wsdlib import paper
from wsdlib.arrays import one_thread
from wsdlib.corpora.exports import save_table
from wsdlib.corpora.files import embedded_module, progress_bar
from wsdlib.display.charts import Chart
from wsdlib.display.figures import figure2, figure3
from wsdlib.display.widgets.drawing import draw
from wsdlib.experiments.senseval import load_semeval
from wsdlib.hownet import compare_with_published, load_hownet
from wsdlib.methods import PAPER_METHODS

_INVENTORY = "model-written-stand-ins/"


def _products() -> dict[str, Callable[[], Any]]:
    """Each file's name, without its ending, and how to make it."""
    products: dict[str, Callable[[], Any]] = {
        "table1": paper.table1,
        "errata": partial(paper.errata, load_semeval()),
        "hownet": partial(compare_with_published, load_hownet(), paper.hownet_pairs()),
        "mapping": paper.mapping_report,
        "figure1": draw(paper.figure1_graph()).figure,
    }
    for folder, study in (
        ("", paper.Study()),
        (_INVENTORY, paper.Study(stand_ins="inventory")),
    ):
        for make in (paper.table2, paper.table3, paper.table4, paper.comparisons, paper.claims):
            products[folder + make.__name__] = partial(make, study)
        products[folder + "figure2"] = partial(figure2, study)
        products[folder + "figure2-data"] = partial(paper.window_sweep, study)
        for name, window in (("figure3", 1), ("figure3-whole-sentence", None)):
            products[folder + name] = partial(figure3, study, window)
            products[f"{folder}{name}-data"] = partial(paper.lambda_sweep, study, window)
        products |= {f"{folder}answers/{name}": partial(study.scores, name) for name in PAPER_METHODS}
    return products


def main(folder: Path) -> None:
    """Tables go to .csv, .md and .tex, figures to .png and .pdf, and answers to .txt."""
    products = _products()
    second_half = {name: products.pop(name) for name in list(products) if name.startswith(_INVENTORY)}
    # A second process makes that half meanwhile. It finds this module as the command did.
    pool = ProcessPoolExecutor(1, get_context("spawn"), embedded_module, ("data.reproduce",))
    with embedded_module("notebooks.publishing.folders").own_files(folder, "reproduce") as scratch, pool:
        written = pool.submit(_write_all, list(second_half.items()), scratch)
        _write_all(progress_bar(products.items(), "Reproducing", delay=0), scratch)
        written.result()
    print(f"Wrote the tables, figures and answer files to {folder}. Start with table4.md and claims.md.")


def _write_all(products: Iterable[tuple[str, Callable[[], Any]]], folder: Path) -> None:
    with one_thread():  # the other process needs the other core
        for name, make in products:
            _write(make(), folder / name)


def _write(product: Any, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(product, pd.DataFrame):
        for ending in (".csv", ".md", ".tex"):
            save_table(product, path.with_suffix(ending))
    elif isinstance(product, Chart):
        for format in ("png", "pdf"):
            path.with_suffix(f".{format}").write_bytes(product.to_bytes(format, dpi=150))
            product.set_layout_engine("none")  # the first save laid the figure out
    else:
        product.save_answers(path.with_suffix(".txt"))
