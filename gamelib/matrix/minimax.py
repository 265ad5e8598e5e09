"""Constant-sum games by linear programming."""

from fractions import Fraction

from gamelib.matrix.numbers import Matrix, whole
from gamelib.matrix.tableau import maximise


def solve(matrix: Matrix) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """The value to the row player, and an optimal mix for each player."""
    table, scale = whole(matrix)
    shift = 1 - min(map(min, table))
    # With positive payoffs, the column player holds every row to 1 with all the weight that fits.
    positive = [[entry + shift for entry in row] for row in table]
    y, x = maximise([1] * len(table[0]), positive, [1] * len(table))
    value = 1 / sum(y, Fraction(0))
    return (value - shift) / scale, [p * value for p in x], [q * value for q in y]
