"""Figures 2 and 3. The paper's own are lost, so only the trends in its text can be compared."""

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
    return line_chart(lambda_sweep(study, window), title, "macro accuracy", even=True)
