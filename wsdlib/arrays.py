"""Names for array types, and the two normalisations that the whole package uses."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool]


def shares(values: Floats) -> Floats:
    """Each row divided by its sum. A row of zeros stays zero."""
    sums = values.sum(axis=-1, keepdims=True)
    scaled: Floats = values / np.where(sums > 0, sums, 1)
    return scaled


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays zero."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled
