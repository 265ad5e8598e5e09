"""The solved last minute: what any state is worth, and what each coach should do in it."""

from math import floor, isfinite
from typing import NamedTuple

import numpy as np

from gamelib.last_minute.habits import Habits
from gamelib.last_minute.induction import FAR, MINUTE, NEAR, REBOUND, STARTS, WIDEST, Induction
from gamelib.last_minute.rates import SECOND_CHANCE, SHOT_CLOCK, Rates, check_chance, nba_rates
from gamelib.last_minute.small_games import TIE, Array, column_mixes, first_best, row_mixes, values
from gamelib.matrix.basketball import DEFENCES, SHOTS

MOST_TIMEOUTS = 4
NO_HABITS = Habits()


class State(NamedTuple):
    """The start of a possession. `margin` and `timeouts` are those of the team with the ball."""

    margin: int
    seconds: float
    timeouts: int = 1
    their_timeouts: int = 1
    ours: bool = True  # Whether the team with the ball is the first of the two.
    start: str = FAR


class Plan(NamedTuple):
    """The coaches' choices in a state. Every worth is a chance that the team with the ball wins."""

    win_chance: float
    timeout: bool  # Whether to call one first. The rest is what follows that choice.
    wait: int  # The seconds to take over the shot.
    offence: dict[str, float]
    defence: dict[str, float]
    cells: list[list[float]]  # The game at that wait: a row a shot, and a column a defence.
    wait_worths: list[float]  # For a wait of 1 second, 2 seconds, and so on.

    @property
    def shot_worths(self) -> dict[str, float]:
        """Each shot against the defence's mix."""
        worths = np.array(self.cells) @ list(self.defence.values())
        return dict(zip(SHOTS, worths.tolist(), strict=True))

    @property
    def defence_worths(self) -> dict[str, float]:
        """Each defence against the offence's mix."""
        worths = list(self.offence.values()) @ np.array(self.cells)
        return dict(zip(DEFENCES, worths.tolist(), strict=True))


class LastMinute:
    """Every state of the last minute, with up to `timeouts` a team. It is solved when it is made.

    The offence picks when to shoot, which the defence can see. Then each picks in secret: a two
    or a three, against guarding one of them or fouling.
    """

    def __init__(
        self,
        ours: Rates | None = None,
        theirs: Rates | None = None,
        *,
        overtime: float = 0.5,
        timeouts: int = 2,
        habits: Habits = NO_HABITS,
        their_habits: Habits = NO_HABITS,
    ) -> None:
        check_chance("overtime", overtime)
        if timeouts not in range(MOST_TIMEOUTS + 1):
            raise ValueError(f"a team has 0 to {MOST_TIMEOUTS} timeouts, not {timeouts}")
        self.teams = ours or nba_rates(), theirs or nba_rates()
        self.overtime, self.timeouts = float(overtime), timeouts
        self._solved = Induction(self.teams, (habits, their_habits), self.overtime, timeouts)
        self._plans: dict[tuple[object, ...], list[Plan]] = {}

    def win_chance(self, state: State) -> float:
        """The chance that the team with the ball wins."""
        seconds, at, margin = self._place(state)
        worth = self._solved.ball if state.start == FAR else self._solved.start[state.start]
        return float(worth[seconds][at][margin].clip(0, 1))

    def plan(self, state: State, wait: int | None = None) -> Plan:
        """What both coaches do, or would do if the offence took this `wait` and no timeout."""
        seconds, at, margin = self._place(state)
        if not seconds:
            raise ValueError("time is up, so there is nothing to choose")
        longest = min(seconds, SECOND_CHANCE if state.start == REBOUND else SHOT_CLOCK)
        if wait is not None and wait not in range(1, longest + 1):
            raise ValueError(f"the shot must come in 1 to {longest} seconds, not {wait}")
        if state.start == FAR and wait is None:
            gain = self._solved.ball[seconds] - self._solved.start[FAR][seconds]
            if gain[at][margin] > TIE:
                after = state._replace(timeouts=state.timeouts - 1, start=NEAR)
                return self.plan(after)._replace(timeout=True)
        key = seconds, at, state.start, longest, wait
        if key not in self._plans:
            self._plans[key] = self._plan_every_margin(*key)
        return self._plans[key][margin]

    def without_timeout(self, state: State) -> float:
        """The chance of a team at the far end that calls no timeout now."""
        seconds, at, margin = self._place(state)
        return float(self._solved.start[FAR][seconds][at][margin].clip(0, 1))

    def last_throw(self, state: State) -> tuple[float, float]:
        """With one free throw to come: the worth of aiming it, and of missing on purpose."""
        seconds, at, margin = self._place(state)
        aimed, missed = self._solved.aimed[seconds], self._solved.missed[seconds]
        return float(aimed[at][margin]), float(missed[at][margin])

    def miss_chance(self, state: State) -> float:
        """How often the coach has that throw missed on purpose."""
        seconds, at, margin = self._place(state)
        habit = self._solved.fixed("miss", seconds, at)
        if habit is not None and not np.isnan(habit[margin]):
            return float(habit[margin])
        aimed, missed = self.last_throw(state)
        return float(missed > aimed + TIE)

    def _plan_every_margin(
        self, seconds: int, at: tuple[int, ...], start: str, longest: int, given: int | None
    ) -> list[Plan]:
        solved = self._solved
        cells = solved.cells(seconds, start == FAR, longest, at)
        bound = solved.bound(cells, seconds, at)
        worths = values(bound)
        allowed = worths if start == REBOUND else solved.allowed(worths, seconds, at)
        waits = len(worths) - 1 - first_best(allowed[::-1])  # Of equal waits, the longest.
        if given:
            waits[:] = given - 1
        margins = np.arange(len(waits))
        games = bound[:, :, waits, margins]

        def habit(name: str, best: Array) -> Array:
            fixed = solved.fixed(name, seconds, at)
            return best if fixed is None else np.where(np.isnan(fixed), best, fixed)

        three = habit("three", row_mixes(games))
        inside, outside, foul = column_mixes(games)
        # Where a habit settles the foul, `bound` has made the third column a copy of the first.
        inside = inside + foul * (habit("foul", np.full_like(foul, -1)) >= 0)
        guard = habit("guard_three", outside / np.maximum(inside + outside, TIE))
        foul = habit("foul", foul)
        offences = np.array([1 - three, three]).T.tolist()
        defences = np.array([(1 - foul) * (1 - guard), (1 - foul) * guard, foul]).T.tolist()
        return [
            Plan(
                win_chance=min(1.0, max(0.0, float(worths[wait, margin]))),
                timeout=False,
                wait=wait + 1,
                offence=dict(zip(SHOTS, offences[margin], strict=True)),
                defence=dict(zip(DEFENCES, defences[margin], strict=True)),
                cells=cells[:, :, wait, margin].tolist(),
                wait_worths=worths[:, margin].tolist(),
            )
            for margin, wait in enumerate(waits.tolist())
        ]

    def _place(self, state: State) -> tuple[int, tuple[int, int, int], int]:
        """The whole second, the team and timeouts, and the margin's place in the arrays."""
        if not isfinite(state.margin) or state.margin % 1:
            raise ValueError(f"a margin is a whole number of points, not {state.margin}")
        if not 0 <= state.seconds <= MINUTE:
            raise ValueError(f"the model covers 0 to {MINUTE} seconds, not {state.seconds:g}")
        for timeouts in state.timeouts, state.their_timeouts:
            if timeouts not in range(self.timeouts + 1):
                raise ValueError(
                    f"this was solved for 0 to {self.timeouts} timeouts, not {timeouts}"
                )
        if state.start not in STARTS:
            raise ValueError(f"a possession's start is one of {STARTS}, not {state.start!r}")
        at = 0 if state.ours else 1, int(state.timeouts), int(state.their_timeouts)
        margin = min(WIDEST, max(-WIDEST, int(state.margin)))
        return whole_seconds(state.seconds), at, margin + WIDEST


def whole_seconds(seconds: float) -> int:
    """The nearest second, except that any time at all counts as one."""
    return max(1, floor(seconds + 0.5)) if seconds else 0
