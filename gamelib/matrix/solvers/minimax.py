"""Constant-sum games by linear programming."""

from fractions import Fraction
from math import prod

from gamelib.matrix.numbers import Matrix, dot, transpose, whole
from gamelib.matrix.solvers.tableau import maximise

LARGEST_EXACT, LARGEST_FLOAT = 120, 1000  # the sides of the largest square games


def within_reach(rows: int, columns: int, side: int = LARGEST_EXACT) -> bool:
    """The work is a pivot over the whole table, about once for each action on the shorter side."""
    return prod((rows, columns, min(rows, columns))) <= side**3


def solve(matrix: Matrix) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """The value to the row player, and an optimal mix for each player."""
    if not within_reach(len(matrix), len(matrix[0])):
        raise ValueError(
            f"exact linear programming stops at {LARGEST_EXACT}×{LARGEST_EXACT}: for the value "
            "of a larger game, use floating point, with minimax(floats=True) or --floats"
        )
    table, scale = whole(matrix)
    shift = 1 - min(map(min, table))
    # With positive payoffs, the column player holds every row to 1 with all the weight that fits.
    positive = [[entry + shift for entry in row] for row in table]
    y, x = maximise([1] * len(table[0]), positive, [1] * len(table))
    value = 1 / sum(y, Fraction(0))
    return (value - shift) / scale, [p * value for p in x], [q * value for q in y]


def is_only(matrix: Matrix, value: Fraction, x: list[Fraction], y: list[Fraction]) -> bool:
    """Whether this corner solution is surely the only one: no unused action ties with the value."""
    unused_rows = (row for p, row in zip(x, matrix, strict=True) if p == 0)
    unused_columns = (column for q, column in zip(y, transpose(matrix), strict=True) if q == 0)
    return all(dot(y, row) < value for row in unused_rows) and all(
        dot(x, column) > value for column in unused_columns
    )


def approximate(matrix: Matrix) -> tuple[float, list[float], list[float]]:
    """The same in floating point, by HiGHS."""
    import numpy as np
    from scipy.optimize import linprog

    rows, columns = len(matrix), len(matrix[0])
    if not within_reach(rows, columns, LARGEST_FLOAT):
        raise ValueError(f"even in floats the limit is {LARGEST_FLOAT}×{LARGEST_FLOAT}")
    # Taking off a typical payoff first keeps the digits that tell the others apart.
    typical = sorted(matrix[0])[columns // 2]
    top, bottom = typical.as_integer_ratio()
    ratios = (map(Fraction.as_integer_ratio, row) for row in matrix)
    try:
        table = np.array(
            [[(n * bottom - top * d) / (d * bottom) for n, d in row] for row in ratios]
        )
    except OverflowError:
        raise ValueError("these payoffs are too large for floats: solve it exactly") from None
    spread = float(abs(table).max()) or 1
    # With payoffs from 1 to 3, the row player earns 1 in every column with the least weight.
    positive = table / spread + 2
    result = linprog(
        np.ones(rows),
        A_ub=-positive.T,
        b_ub=-np.ones(columns),
        method="highs-ipm",
        options={"presolve": False},  # It finds nothing to remove from a full table.
    )
    if result.x is None or not result.success:
        raise ValueError(f"floating point failed on this game ({result.message}): solve it exactly")
    x, y = (np.maximum(mix, 0) for mix in (result.x, -result.ineqlin.marginals))
    x, y = x / x.sum(), y / y.sum()
    return float(x @ table @ y) + float(typical), x.tolist(), y.tolist()
