"""The linear program of Koller, Megiddo and von Stengel, solved by HiGHS.

A player's *plan* gives each of their sequences a probability. The program picks the plan whose
guarantee is highest, with one more variable for each of the opponent's views: what the player can
be held to from there on. Its dual prices are the opponent's plan.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from highspy import Highs, HighsLp, HighsModelStatus, HighsSolution, ObjSense

from gamelib.matrix.solvers.guarantees import Floats
from gamelib.trees.sequences import SequenceForm, Sequences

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


class Stuck(Exception):
    """HiGHS found no solution at this scale."""


def flows(player: Sequences) -> Floats:
    """(view, sequence, sign) for the rule that a view's moves share the chance of reaching it."""
    entries = [(0, 0, 1)]
    for view, (before, after) in enumerate(player.forks.values(), 1):
        entries.append((view, before, -1))
        entries += [(view, number, 1) for number in after.values()]
    return np.array(entries, dtype=float).T


def by_sequences(form: SequenceForm, player: int, payoffs: Floats) -> tuple[Any, Any, Floats]:
    """(own sequence, opposing sequence, expected gain), from a payoff for each end."""
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for (first, second, luck, _), gain in zip(form.ends, payoffs.tolist(), strict=True):
        if gain:
            totals[first, second] += luck * gain
    pairs = np.array(list(totals), dtype=int).reshape(-1, 2)
    gains = np.array(list(totals.values())) * (-1 if player else 1)
    return pairs[:, player], pairs[:, 1 - player], gains


class Program:
    """One player's program, solved. Columns: their plan, then a bound for each opposing view."""

    def __init__(self, form: SequenceForm, player: int, scaled: Floats) -> None:
        """`scaled` has a payoff for each end. HiGHS's tolerances take them to be near 1."""
        own, other = form.players[player], form.players[1 - player]
        self.count = own.count
        mine, theirs, gains = by_sequences(form, player, scaled)
        gains /= min(abs(gains).max(initial=0), 1) or 1  # Luck may have made them all small.

        # A row for each opposing sequence, then one for each view of the player's own.
        bound, reply, sign = flows(other)
        view, sequence, share = flows(own)
        rows = np.concatenate([theirs, reply, other.count + view[1:] - 1])
        columns = np.concatenate([mine, own.count + bound, sequence[1:]])
        entries = np.concatenate([-gains, sign, share[1:]])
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
        solution = self._maximise({own.count: 1.0})
        self.plan = np.array(solution.col_value[: own.count])
        self.opposing_plan = np.array(solution.row_dual[: other.count])

        # From here on only optimal plans are feasible. By complementary slackness they are those
        # that avoid every sequence with a cost, and leave no slack in a row with a price.
        costly = np.flatnonzero(np.array(solution.col_dual[1 : own.count]) < -TOLERANCE) + 1
        self.unused = set(costly.tolist())
        zeros = np.zeros(len(costly))
        self.highs.changeColsBounds(len(costly), costly, zeros, zeros)
        for row in np.flatnonzero(np.abs(solution.row_dual) > TOLERANCE).tolist():
            self.highs.changeRowBounds(row, 0, 0)

    def best_plan(self, aim: dict[int, float], given: int = 0) -> Floats:
        """The optimal plan that has most of a weighted sum of sequences, per play of `given`."""
        return np.array(self._maximise(aim, given).col_value[: self.count])

    def _maximise(self, aim: dict[int, float], given: int = 0) -> HighsSolution:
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
        solution = self.highs.getSolution()
        self.highs.changeColBounds(given, 0, np.inf)
        if given and status == HighsModelStatus.kInfeasible:
            raise Unreached
        if status != HighsModelStatus.kOptimal:
            raise Stuck
        return solution
