"""Where a walk settles, for a whole stack of graphs at once.

`settle` serves every model: it repeats p ← p·M, rescaled to sum to 1. `solve` is a short cut for PageRank.
"""

import numpy as np

from .arrays import Flags, Floats, shares

TOLERANCE = 1e-12
_STEPS_PER_ROUND = 16  # few enough that scores cannot underflow before they are rescaled
_MOST_SQUARINGS = 60
# Within these bounds the system in `solve` is so far from singular that it cannot fail, nor overflow.
_MOST_DAMPING, _LEAST_DEGREE = 0.9999, 1e-200
_MOST_NODES_SOLVED = 512  # solving costs n³, and a step only n²


class ConvergenceError(ValueError):
    """The walk does not settle."""


def advance(scores: Floats, matrices: Floats, steps: int = 1) -> Floats:
    """Steps of each walk. Eqs. 6 and 7 gain or lose mass, so the result is rescaled."""
    rows = scores[..., None, :]
    for _ in range(steps):
        rows = rows @ matrices
    return shares(rows[..., 0, :])


def trace(start: Floats, matrices: Floats, steps: int) -> Floats:
    """The scores before the first step and after each one, stacked along a new first axis."""
    history = [start]
    for _ in range(steps):
        history.append(advance(history[-1], matrices))
    return np.array(history)


def _at_rest(scores: Floats, matrices: Floats, tolerance: float) -> tuple[Flags, Floats]:
    """Whether one more step would leave the scores as they are, and by how much it would scale them."""
    ahead = (scores[:, None, :] @ matrices)[:, 0]
    growth = ahead.sum(axis=-1)
    return np.abs(ahead - growth[:, None] * scores).sum(axis=-1) < tolerance * growth, growth


def settle(start: Floats, matrices: Floats) -> Floats:
    """The limit of `advance`, for scores of shape (graphs, n) and matrices of shape (graphs, n, n).

    A fast decay or a damping near 1 can need many thousands of steps. So between rounds we square the
    matrices, and each later step goes twice as far. Each graph stops on its own, which keeps its
    scores independent of the others in the stack.
    """
    settled = np.empty_like(start)
    unsettled, scores, strides = np.arange(len(start)), start, matrices
    rounds_per_squaring = 1 + start.shape[-1] // 64  # squaring a large matrix costs many steps
    for round_number in range(1, _MOST_SQUARINGS * rounds_per_squaring):
        scores = advance(scores, strides, _STEPS_PER_ROUND)
        done, growth = _at_rest(scores, strides, TOLERANCE)
        if done.any():
            # Even strides cannot see an oscillation, so the last word goes to a single step.
            done[done] = _at_rest(scores[done], matrices[unsettled[done]], 100 * TOLERANCE)[0]
            settled[unsettled[done]] = scores[done]
            if done.all():
                return settled
            left = ~done
            unsettled, scores, strides, growth = unsettled[left], scores[left], strides[left], growth[left]
        if round_number % rounds_per_squaring == 0:
            strides = strides @ strides
            strides *= np.maximum(growth, 1e-100)[:, None, None] ** -2  # or the entries would underflow
    raise ConvergenceError("The walk does not converge. Use a lower damping or, for Model 1, a finite λ.")


def solve(weights: Floats, jumps: Floats | Flags, damping: float) -> Floats | None:
    """Where PageRank settles on undirected graphs, with no iteration. This overwrites `weights`.

    Write each score as its node's degree times y. Then p = (1 − d)·jumps + d·p·A becomes
    (D − d·W)·y = (1 − d)·jumps, with the degrees on the diagonal of D. That matrix is symmetric and positive
    definite, as Cholesky's method needs. The factor 1 − d, and what a node with no edges hands on to the
    jumps, change only the scale.

    Where rounding would spoil the answer, or `settle` is quicker, it is None, and `weights` is untouched.
    """
    count, n = jumps.shape
    if n > _MOST_NODES_SOLVED or damping > _MOST_DAMPING:
        return None
    degrees = (weights.reshape(-1, n) @ np.ones(n)).reshape(count, n)
    degrees[degrees == 0] = 1
    if degrees.min() < _LEAST_DEGREE:
        return None
    from scipy.linalg.lapack import dposv  # slow to import, so only once it is needed

    weights *= -damping
    weights.reshape(count, -1)[:, :: n + 1] += degrees  # the diagonals
    y = jumps.astype(float)
    for system, row in zip(weights.mT, y, strict=True):  # twice as fast as NumPy's batched solve
        dposv(system, row, True, True, True)  # lower triangle, overwrite the system, overwrite the row
    return shares(y * degrees)
