"""Large constant-sum games in floating point, by HiGHS."""

from itertools import chain
from typing import Any

import numpy as np
from scipy.optimize import linprog

from gamelib.matrix.numbers import Matrix
from gamelib.matrix.solvers.guarantees import Floats, Outcomes, Plans

OPTIONS: Any = {
    "presolve": False,  # It finds nothing to remove from a full table.
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}


def solve(matrix: Matrix) -> tuple[float, list[float], list[float]]:
    """The value to the row player, and an optimal mix for each player, checked."""
    shape = len(matrix), len(matrix[0])
    payoffs = list(chain.from_iterable(matrix))
    diagonal = sorted(row[index % shape[1]] for index, row in enumerate(matrix))
    outcomes = Outcomes(
        choices=list(np.indices(shape).reshape(2, -1)),
        luck=np.ones(len(payoffs)),
        payoffs=payoffs,
        most=lambda player, gains: gains.max(),
        as_played=lambda player, weights: weights / weights.sum(),
        centre=diagonal[len(diagonal) // 2],
    )
    value, (x, y) = outcomes.solve(lambda gains: _program(gains.reshape(shape)))
    return value, x.tolist(), y.tolist()


def _program(table: Floats) -> Plans | None:
    # The first program is a little quicker, but it needs every gain to be made positive.
    return _least_weight(table + 2) if abs(table).max() <= 1 else _best_guarantee(table)


def _least_weight(positive: Floats) -> Plans | None:
    """The row player earns 1 in every column with the least weight. The prices are the reply."""
    rows, columns = positive.shape
    result = linprog(
        np.ones(rows), -positive.T, -np.ones(columns), method="highs-ipm", options=OPTIONS
    )
    if result.x is None or not result.success:
        return None
    return result.x, -result.ineqlin.marginals


def _best_guarantee(table: Floats) -> Plans | None:
    """Choose the row player's mix, and the greatest amount that it earns in every column."""
    rows, columns = table.shape
    result = linprog(
        [0] * rows + [-1],
        A_ub=np.column_stack([-table.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
        method="highs-ipm",
        options=OPTIONS,
    )
    # The prices should be a mix too.
    if result.x is None or not result.success or result.ineqlin.marginals.sum() > -0.5:
        return None
    return result.x[:rows], -result.ineqlin.marginals
