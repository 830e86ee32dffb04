"""Figures 2 and 3. The paper's own are lost, so only the trends in its text can be compared."""

from ..methods import PAPER_METHODS
from ..paper import Study, lambda_sweep, window_sweep
from .charts import Chart, line_chart


def figure2(study: Study | None = None) -> Chart:
    study = study or Study()
    return line_chart(
        window_sweep(study), f"Figure 2: the window\n{study.label}", "macro accuracy", even=True
    )


def figure3(study: Study | None = None, window: int | None = 1) -> Chart:
    study = study or Study()
    title = f"Figure 3: λ, at window {window or 'all'}\n{study.label}"
    # Empty columns for PageRank, which has no λ, keep each method in its colour from Figure 2.
    return line_chart(
        lambda_sweep(study, window).reindex(columns=list(PAPER_METHODS)), title, "macro accuracy", even=True
    )
