"""The optimiser that trains the players of both card games: natural policy gradient."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RECIPE = True  # the studies that use this module are stale when it changes
DAMPING = 0.002  # holds back the weights of features that were seldom seen


def improve(weights: Array, traces: Array, gains: Array, stride: float) -> Array:
    """One step towards the choices that gained.

    Each row of `traces` says how some choices departed from the player's habit, feature by feature.
    A regression of the `gains` on those rows gives the direction. The `stride` measures the change
    in play and not in the weights, so it does not matter how a feature is scaled.
    """
    fisher = traces.T @ traces / len(traces) + DAMPING * np.eye(len(weights))
    direction = np.linalg.solve(fisher, traces.T @ gains)
    length = np.sqrt(direction @ fisher @ direction)
    return weights + stride * direction / length if length > 0 else weights


def slowing(stride: float, step: int, steps: int) -> float:
    """Long strides find the hill, and short ones its top."""
    return stride * (1 - 0.7 * step / steps)


def settled(path: Sequence[Array], last: int) -> Array:
    """The path wanders about the summit, and the mean of its last steps is nearer than its end."""
    mean: Array = np.mean(path[-max(last, 1) :], axis=0)
    return mean.round(2)
