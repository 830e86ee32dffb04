"""The one iteration: p ← p·M, rescaled to sum to 1, for a whole stack of matrices at once."""

import numpy as np

from .arrays import Floats, shares

TOLERANCE = 1e-12
MAX_ROUNDS = 64


class ConvergenceError(ValueError):
    """The walk does not settle."""


def step(scores: Floats, matrices: Floats) -> Floats:
    """One step of each walk. Eqs. 6 and 7 gain or lose mass, so the result is rescaled."""
    return shares((scores[..., None, :] @ matrices)[..., 0, :])


def trace(start: Floats, matrices: Floats, steps: int) -> Floats:
    """The scores before the first step and after each one, stacked along a new first axis."""
    history = [start]
    for _ in range(steps):
        history.append(step(history[-1], matrices))
    return np.array(history)


def settle(start: Floats, matrices: Floats) -> Floats:
    """The limit of `step`, for scores of shape (graphs, n) and matrices of shape (graphs, n, n).

    A fast decay or a damping near 1 can need many thousands of steps. So after each round we square
    the matrices, and one step of the next round goes twice as far. Each graph stops on its own,
    which keeps its scores independent of the others in the stack.
    """
    settled = np.empty_like(start)
    unsettled, scores, strides = np.arange(len(start)), start, matrices
    steps = max(2, start.shape[-1] // 4)  # about as costly as one squaring
    for _ in range(MAX_ROUNDS):
        for _ in range(steps):
            scores = step(scores, strides)
        ahead = (scores[:, None, :] @ strides)[:, 0]
        growth = ahead.sum(axis=-1, keepdims=True)
        done = np.abs(ahead - growth * scores).sum(axis=-1) < TOLERANCE * growth[:, 0]
        if done.any():
            settled[unsettled[done]] = scores[done]
            if done.all():
                break
            unsettled, scores, strides, growth = (
                unsettled[~done],
                scores[~done],
                strides[~done],
                growth[~done],
            )
        strides = strides @ strides
        strides /= np.maximum(growth * growth, 1e-300)[..., None]  # or the entries would underflow
    else:
        settled[unsettled] = np.nan
    # Even strides cannot see an oscillation, so the last word goes to a single step.
    if not (np.abs(step(settled, matrices) - settled).sum(axis=-1) < 1000 * TOLERANCE).all():
        raise ConvergenceError(
            "The walk does not converge. Use a damping below 1 and, for Model 1, a finite λ."
        )
    return settled
