"""Exact pivoting, the one step under the equilibrium search and the linear programs.

Nothing here needs more than +, -, *, exact // and comparison, so it runs on whole numbers and
also on the polynomials of `regimes`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gamelib.matrix.numbers import Matrix
from gamelib.matrix.progress import meter


@dataclass(slots=True)
class Tableau:
    """One corner of the region x ≥ 0, Mx ≤ b.

    Each inequality has a variable that is zero when it is tight: first the x's, then the slacks.
    Row r says that `scale * basic[r] + Σ rows[r][c] * tight[c] = rows[r][-1]`. One row more, with
    no variable, may hold an objective.
    """

    rows: list[list[Any]]
    basic: list[int]
    tight: list[int]
    scale: Any = 1

    @classmethod
    def origin(cls, matrix: Matrix, bounds: Sequence[Any]) -> "Tableau":
        """The corner x = 0. No bound may be negative."""
        width = len(matrix[0])
        rows = [[*row, bound] for row, bound in zip(matrix, bounds, strict=True)]
        return cls(rows, list(range(width, width + len(rows))), list(range(width)))

    def pivot(self, row: int, column: int) -> "Tableau":
        """Loosen the column's inequality until the row's is tight. Every division is exact."""
        lead, scale = self.rows[row], self.scale
        pivot = lead[column]
        rows = []
        for old in self.rows:
            if old is lead:
                new = lead.copy()
                new[column] = scale
            else:
                factor = old[column]
                new = [(a * pivot - factor * b) // scale for a, b in zip(old, lead, strict=False)]
                new[column] = -factor
            rows.append(new)
        basic, tight = self.basic.copy(), self.tight.copy()
        basic[row], tight[column] = tight[column], basic[row]
        return Tableau(rows, basic, tight, pivot)

    def moved(self, tight: int) -> "Tableau":
        """The tableau of another corner, given as a bit mask of its tight variables."""
        at = self
        for column, variable in enumerate(self.tight):
            if not tight >> variable & 1:
                for row, basic in enumerate(at.basic):
                    if tight >> basic & 1 and at.rows[row][column] != 0:
                        at = at.pivot(row, column)
                        break
                else:
                    raise ZeroDivisionError("these inequalities do not meet in a single point")
        if at.scale > 0:
            return at
        return Tableau([[-a for a in row] for row in at.rows], at.basic, at.tight, -at.scale)

    def blocking(self, column: int) -> int:
        """The row whose inequality is the first to stop a move along the column's edge."""
        best, room, speed = -1, 1, 0
        for index in range(len(self.basic)):
            row = self.rows[index]
            if (rate := row[column]) > 0:
                lead = room * rate - row[-1] * speed
                if lead > 0 or (lead == 0 and self._wins_tie(index, best, column)):
                    best, room, speed = index, row[-1], rate
        return best

    def _wins_tie(self, row: int, rival: int, column: int) -> bool:
        """Break a tie as if the bounds were raised by ε, ε², ε³…, which leaves no ties at all."""
        ours, theirs = self.rows[row], self.rows[rival]
        slack = len(self.tight)
        while slack not in (self.basic[row], self.basic[rival]):
            if slack in self.tight:
                at = self.tight.index(slack)
                if (lead := theirs[at] * ours[column] - ours[at] * theirs[column]) != 0:
                    return bool(lead > 0)
            slack += 1
        return slack == self.basic[rival]

    def zeros(self) -> int:
        """A bit mask of the basic variables that are zero too, as at a degenerate corner."""
        return sum([1 << v for v, row in zip(self.basic, self.rows, strict=False) if row[-1] == 0])

    def point(self) -> list[Any]:
        """The corner's x, times `scale`."""
        values = {variable: row[-1] for variable, row in zip(self.basic, self.rows, strict=False)}
        return [values.get(variable, 0) for variable in range(len(self.tight))]


def maximise(
    gains: Sequence[int], matrix: Matrix, bounds: Sequence[int]
) -> tuple[list[Fraction], list[Fraction]]:
    """The simplex method on a bounded region: the best x, and the price of each bound."""
    corner = Tableau.origin(matrix, bounds)
    corner.rows.append([*(-gain for gain in gains), 0])
    with meter("pivots") as advance:
        while (steepest := min(corner.rows[-1][:-1])) < 0:
            column = corner.rows[-1].index(steepest)
            corner = corner.pivot(corner.blocking(column), column)
            advance(1)
    prices = dict(zip(corner.tight, corner.rows[-1], strict=False))
    slacks = range(len(gains), len(gains) + len(bounds))
    return (
        [Fraction(value, corner.scale) for value in corner.point()],
        [Fraction(prices.get(slack, 0), corner.scale) for slack in slacks],
    )
