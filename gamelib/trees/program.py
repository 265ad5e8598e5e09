"""The linear program of Koller, Megiddo and von Stengel, solved by HiGHS.

A player's *plan* gives each of their sequences a probability. The program picks the plan whose
guarantee is highest, with one more variable for each of the opponent's views: what the player can
be held to from there on. Its dual prices are the opponent's plan.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from highspy import Highs, HighsLp, HighsModelStatus, HighsSolution, ObjSense
from numpy.typing import NDArray

from gamelib.trees.sequences import SequenceForm, Sequences

Floats = NDArray[np.float64]

TOLERANCE = 1e-10  # The tightest that HiGHS takes.
OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "primal_feasibility_tolerance": TOLERANCE,
    "dual_feasibility_tolerance": TOLERANCE,
    "small_matrix_value": 1e-12,
    "simplex_strategy": 0,  # Dual simplex at first, and primal when only the aim has changed.
}


class Unreached(ValueError):
    def __init__(self) -> None:
        super().__init__("no optimal strategy of this player leads to that view")


def flows(player: Sequences) -> Floats:
    """(view, sequence, sign) for the rule that a view's moves share the chance of reaching it."""
    entries = [(0, 0, 1)]
    for view, (before, after) in enumerate(player.forks.values(), 1):
        entries.append((view, before, -1))
        entries += [(view, number, 1) for number in after.values()]
    return np.array(entries, dtype=float).T


class Program:
    """One player's program, solved. Columns: their plan, then a bound for each opposing view."""

    def __init__(self, form: SequenceForm, player: int) -> None:
        self.own, self.other = own, other = form.players[player], form.players[1 - player]
        pairs = np.array(list(form.payoffs), dtype=int).reshape(-1, 2)
        self.mine, self.theirs = pairs[:, player], pairs[:, 1 - player]
        gains = np.array(list(form.payoffs.values())) * (-1 if player else 1)
        # HiGHS's tolerances are absolute, so the game's units must not matter.
        self.unit = float(np.abs(gains).max(initial=0)) or 1.0
        self.gains = gains / self.unit

        # A row for each opposing sequence, then one for each view of the player's own.
        bound, reply, sign = flows(other)
        view, sequence, share = flows(own)
        rows = np.concatenate([self.theirs, reply, other.count + view[1:] - 1])
        columns = np.concatenate([self.mine, own.count + bound, sequence[1:]])
        entries = np.concatenate([-self.gains, sign, share[1:]])
        order = np.lexsort((rows, columns))

        lp = HighsLp()
        lp.num_col_ = self.width = own.count + len(other.forks) + 1
        lp.num_row_ = other.count + len(own.forks)
        lp.a_matrix_.start_ = np.searchsorted(columns[order], np.arange(self.width + 1)).tolist()
        lp.a_matrix_.index_ = rows[order].astype(int).tolist()
        lp.a_matrix_.value_ = entries[order]
        lp.sense_ = ObjSense.kMaximize
        lp.col_cost_ = np.zeros(self.width)
        lp.col_lower_ = np.where(np.arange(self.width) < own.count, 0, -np.inf)
        lp.col_upper_ = np.full(self.width, np.inf)
        lp.row_lower_ = np.where(np.arange(lp.num_row_) < other.count, -np.inf, 0)
        lp.row_upper_ = np.zeros(lp.num_row_)
        self.highs = Highs()  # type: ignore[no-untyped-call]
        for option, setting in OPTIONS.items():
            self.highs.setOptionValue(option, setting)
        self.highs.passModel(lp)

        self.unused: set[int] = set()
        value, solution = self.maximise({own.count: 1.0})
        self.value = value * self.unit
        self.plan = tidy(solution.col_value[: own.count])
        self.opposing_plan = tidy(solution.row_dual[: other.count])

        # From here on only optimal plans are feasible. By complementary slackness they are those
        # that avoid every sequence with a cost, and leave no slack in a row with a price.
        costly = np.flatnonzero(np.array(solution.col_dual[1 : own.count]) < -TOLERANCE) + 1
        self.unused = set(costly.tolist())
        zeros = np.zeros(len(costly))
        self.highs.changeColsBounds(len(costly), costly, zeros, zeros)
        for row in np.flatnonzero(np.abs(solution.row_dual) > TOLERANCE).tolist():
            self.highs.changeRowBounds(row, 0, 0)

    def maximise(self, aim: dict[int, float], given: int = 0) -> tuple[float, HighsSolution]:
        """The most that a weighted sum of columns can be, for each time that `given` is played.

        That is a ratio, but every row is homogeneous, so the plan is scaled to make the divisor 1.
        """
        if given in self.unused:
            raise Unreached
        cost = np.zeros(self.width)
        cost[list(aim)] = list(aim.values())
        self.highs.changeColsCost(self.width, np.arange(self.width), cost)
        self.highs.changeColBounds(given, 1, 1)
        self.highs.run()
        status = self.highs.getModelStatus()
        result = self.highs.getObjectiveValue(), self.highs.getSolution()
        self.highs.changeColBounds(given, 0, np.inf)
        if given and status == HighsModelStatus.kInfeasible:
            raise Unreached
        if status != HighsModelStatus.kOptimal:
            reason = self.highs.modelStatusToString(status)
            raise ValueError(f"HiGHS could not solve this game ({reason}): rescale its payoffs")
        return result

    def extremes(self, before: int, sequence: int) -> tuple[float, float]:
        """The least and most that an optimal plan makes a move, given the sequence before it."""
        ends = (sign * self.maximise({sequence: sign}, before)[0] for sign in (-1, 1))
        low, high = (min(end, 1.0) for end in tidy(list(ends)))
        return low, high

    def sharpest_plan(self) -> list[float]:
        """The optimal plan that gains most from an opponent who moves at random."""
        blunders = np.array(self.other.uniform_plan())[self.theirs]
        gains = np.bincount(self.mine, self.gains * blunders, self.own.count)
        _, solution = self.maximise(dict(enumerate(gains)))
        return tidy(solution.col_value[: self.own.count])


def tidy(plan: Sequence[float]) -> list[float]:
    """Clear away the rounding errors that stand for zero."""
    return [p if p > TOLERANCE / 10 else 0.0 for p in plan]
