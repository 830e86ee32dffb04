"""The numbers behind Figures 2 and 3."""

import pandas as pd

from ..methods import PAPER_METHODS
from .study import Study

WINDOWS = (1, 2, 3, 4, 5, 7, 10, None)
LAMBDAS = (0.5, 1, 2, 3, 5, 10, 20)


def window_sweep(study: Study | None = None) -> pd.DataFrame:
    """Figure 2: each method's macro accuracy at each window."""
    study = study or Study()
    columns = {name: [study.per_word(name, window=w).mean() for w in WINDOWS] for name in PAPER_METHODS}
    return pd.DataFrame(columns, pd.Index([window or "all" for window in WINDOWS], name="window"))


def lambda_sweep(study: Study | None = None, window: int | None = 1) -> pd.DataFrame:
    """Figure 3: the four distance models at each λ. The paper drew it at its best window, which was 1."""
    study, names = study or Study(), [name for name in PAPER_METHODS if "Model" in name]
    columns = {
        name: [study.per_word(name, lam=lam, window=window).mean() for lam in LAMBDAS] for name in names
    }
    return pd.DataFrame(columns, pd.Index(LAMBDAS, name="λ", dtype=object))
