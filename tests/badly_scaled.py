"""Seeded tables whose payoffs span many orders of magnitude."""

from fractions import Fraction

import pytest

from gamelib.matrix.solvers import minimax

KINDS = [
    "huge entries",
    "tiny entries",
    "huge offset",
    "forbidden lines",
    "scaled lines",
    "every size",
    "cancelling stakes",
]


def badly_scaled(kind, size, rng, huge=None):
    table = [[Fraction(rng.randint(-99, 99)) for _ in range(size)] for _ in range(size)]
    huge = huge or 10 ** rng.choice([6, 9, 12, 15, 18, 30])
    row, column = rng.randrange(size), rng.randrange(size)
    cells = [(i, j) for i in range(size) for j in range(size)]
    odd = rng.sample(cells, rng.randint(1, 3))
    for i, j in cells:
        if kind == "huge entries" and (i, j) in odd:
            table[i][j] = rng.choice([-huge, huge])
        elif kind == "tiny entries" and (i, j) not in odd:
            table[i][j] /= huge
        elif kind == "huge offset":
            table[i][j] += 0 if (i, j) == odd[0] else huge
        elif kind == "forbidden lines" and (i == row or j == column):
            table[i][j] = -huge if i == row else huge
        elif kind == "scaled lines":
            table[i][j] *= (huge if i == row else 1) * (huge if j == column else 1)
        elif kind == "every size":
            table[i][j] *= Fraction(10) ** rng.randint(-8, 8)
        elif kind == "cancelling stakes":
            table[i][j] += huge * (-1) ** (i + j)
    return table


def assert_optimal(table, value, x, y):
    """Against the exact solver: the value, and the mixes too where they are unique."""
    exact, best_x, best_y = minimax.solve(table)
    assert value == pytest.approx(float(exact), rel=1e-6, abs=0 if exact else 1e-12)
    if minimax.is_only(table, exact, best_x, best_y):
        assert [*x, *y] == pytest.approx([float(p) for p in (*best_x, *best_y)], abs=1e-6)
