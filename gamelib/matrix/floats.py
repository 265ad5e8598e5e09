"""Many tableaux at once in floating point, each entry with a proven bound on its error.

A comparison counts only when the bounds show that exact arithmetic would agree. Wherever they
leave any doubt, as at a tie, the exact tableau is built and decides. So floats change how long a
walk takes, and never where it goes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamelib.matrix.tableau import Tableau

Array: TypeAlias = NDArray[Any]

# No error bound is ever less than FLOOR times its entry, which is 64 roundings' worth. So a
# further tenth (MARGIN) covers the few roundings of a step, those in the bound itself included.
FLOOR = 2.0**-47
MARGIN = 1.1
TINY = 1e-150  # covers underflow; overflow gives inf or nan, which fail every test of certainty


@dataclass
class FloatBatch:
    """Arrays indexed by row, column and basis. A variable is stored as its bit in a label mask."""

    values: Array
    errors: Array
    basic: Array
    tight: Array
    anchors: Array  # for each basis, the last exact tableau on the way to it
    blocking: Array = field(init=False)

    @classmethod
    def of(cls, origin: Tableau) -> "FloatBatch":
        height, width = len(origin.basic), len(origin.tight)
        masks = np.int64 if height + width < 64 else object
        # Nothing is known of the floats yet, so the first survey turns to the exact tableau.
        unknown = np.full((height, width + 1, 1), np.nan)
        basic, tight = (np.array([_bits(v)], masks).T for v in (origin.basic, origin.tight))
        return cls(unknown, unknown.copy(), basic, tight, np.array([origin]))

    @np.errstate(all="ignore")
    def survey(self) -> tuple[list[int], list[int]]:
        self.blocking, certain = self._ratio_test()
        bases = self.tight.sum(axis=0)
        labels = bases.tolist()
        for index in np.flatnonzero(~certain).tolist():
            labels[index] |= self._settle(index, labels[index]).zeros()
        ends = bases - self.tight + self.basic[self.blocking, np.arange(len(bases))]
        return labels, ends.ravel().tolist()

    def _ratio_test(self) -> tuple[Array, Array]:
        """The row that blocks each edge, and the bases for which that is beyond doubt."""
        room = self.values[:, -1]
        # How fast each row's room is used up: the fastest row blocks.
        rates = self.values[:, :-1] * (inverse := 1 / room[:, None])
        slip = (self.errors[:, :-1] * inverse).max(axis=0) * MARGIN + TINY
        drift = (self.errors[:, -1] / room).max(axis=0) * MARGIN
        # A true rate is within `slip` of its float, and then within a factor of 1 ± `drift`.
        bar = (rates.max(axis=0) - slip) * (1 - 2 * drift) - slip
        close = rates >= bar
        numbers = np.arange(len(room), dtype=np.min_scalar_type(len(room)))[:, None, None]
        single = (close.sum(axis=0, dtype=numbers.dtype) == 1) & (bar > 0)
        certain = single.all(axis=0) & (room.min(axis=0) > 0) & (drift < 0.25)
        return (close * numbers).max(axis=0), certain

    def _settle(self, index: int, basis: int) -> Tableau:
        """Let the exact tableau decide, and take fresh floats from it."""
        exact: Tableau = self.anchors[index].moved(basis)
        self.anchors[index] = exact
        self.basic[:, index], self.tight[:, index] = _bits(exact.basic), _bits(exact.tight)
        self.blocking[:, index] = [exact.blocking(column) for column in range(len(exact.tight))]
        try:
            self.values[..., index] = [[a / exact.scale for a in row] for row in exact.rows]
        except OverflowError:
            self.values[..., index] = np.nan
        self.errors[..., index] = abs(self.values[..., index]) * FLOOR + TINY
        return exact

    @np.errstate(all="ignore")
    def follow(self, edges: Sequence[int]) -> "FloatBatch":
        column, parent = np.divmod(edges, len(self.anchors))
        row, each = self.blocking[column, parent], np.arange(len(parent))
        values, errors, basic, tight, anchors = (
            array.take(parent, axis=-1)
            for array in (self.values, self.errors, self.basic, self.tight, self.anchors)
        )
        basic[row, each], tight[column, each] = tight[column, each], basic[row, each]

        # The pivot's column is set aside, and the leaving variable's column takes its place.
        factor, factor_error = (
            _lift(array, (slice(None), column, each)) for array in (values, errors)
        )
        pivot, pivot_error = factor[row, each], factor_error[row, each]
        lead, lead_error = (_lift(array, (row, slice(None), each)) for array in (values, errors))
        lead[each, column] = 1
        lead = np.ascontiguousarray(lead.T) / pivot
        least = np.where(pivot > 2 * pivot_error, pivot - pivot_error, np.nan)
        lead_error = (np.ascontiguousarray(lead_error.T) + abs(lead) * pivot_error) / least + TINY
        # The pivot's row is empty now, so subtracting -1 times the new row puts that in place.
        factor[row, each], factor_error[row, each] = -1, 0

        values -= factor[:, None] * lead
        errors += (abs(factor) + factor_error)[:, None] * lead_error
        errors += factor_error[:, None] * abs(lead)
        errors *= MARGIN
        return FloatBatch(values, errors, basic, tight, anchors)


def _bits(variables: Sequence[int]) -> list[int]:
    return [1 << variable for variable in variables]


def _lift(array: Array, where: tuple[Any, ...]) -> Array:
    """Take entries out of an array, leaving zeros."""
    taken: Array = np.ascontiguousarray(array[where])
    array[where] = 0
    return taken
