"""Many constant-sum games of two rows and three columns, solved at once by formula.

`cells[row, column]` is an array, with one entry a game. The row player wants more.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
PAIRS = list(combinations(range(3), 2))
TIE = 1e-12  # Payoffs closer than this differ only by rounding.


def values(cells: Array) -> Array:
    """Against two rows, two columns are enough: the value is that of the best pair of them."""
    best, lean = np.maximum(cells[0], cells[1]), cells[1] - cells[0]
    value: Array = best.min(axis=0)
    for i, j in PAIRS:
        # Two columns are worth mixing only if each favours a different row.
        crossing = lean[i] * lean[j] < 0
        share = np.divide(lean[j], lean[j] - lean[i], out=np.zeros_like(value), where=crossing)
        top = np.where(crossing, cells[0, j] + share * (cells[0, i] - cells[0, j]), best[j])
        value = np.minimum(value, top)
    return value


def row_mixes(cells: Array) -> Array:
    """The best chance of the second row: it is 0, 1, or where two columns' lines cross."""
    lean = cells[1] - cells[0]
    crossings = [_share(cells[0, j] - cells[0, i], lean[i] - lean[j]) for i, j in PAIRS]
    tried = np.array([np.zeros_like(lean[0]), np.ones_like(lean[0]), *crossings])
    guaranteed = (cells[0] + tried[:, None] * lean).min(axis=1)
    return np.take_along_axis(tried, first_best(guaranteed)[None], axis=0).squeeze(axis=0)


def column_mixes(cells: Array) -> Array:
    """The best chance of each column: one alone, or a pair that makes the rows equal."""
    lean = cells[1] - cells[0]
    tried = np.zeros((6, *lean.shape))
    for column, (i, j) in enumerate(PAIRS):
        tried[column, column] = 1
        share = _share(lean[j], lean[j] - lean[i])
        tried[3 + column, i], tried[3 + column, j] = share, 1 - share
    conceded = (tried[:, None] * cells).sum(axis=2).max(axis=1)
    return np.take_along_axis(tried, first_best(-conceded)[None, None], axis=0).squeeze(axis=0)


def first_best(worths: Array) -> NDArray[np.intp]:
    """The place, along the first axis, of the first that is as good as any."""
    places: NDArray[np.intp] = (worths >= worths.max(axis=0) - TIE).argmax(axis=0)
    return places


def _share(part: Array, whole: Array) -> Array:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole != 0).clip(0, 1)
