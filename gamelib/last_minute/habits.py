"""Coaches who follow a habit in some of their choices, and do their best in the others."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gamelib.last_minute.rates import FEWEST, nba_study

BANDS = (3, 6, 12, 18, 24, 30, 36, 45, 60)  # Habits are counted up to each of these seconds.

Habit = Callable[[int, int], float | None]


class Habits(NamedTuple):
    """Each is a function of the margin of the team with the ball and of the seconds left.

    Where it is missing or gives None, the coach does what is best. The other coach knows it.
    """

    three: Habit | None = None  # The chance of shooting a three.
    wait: Habit | None = None  # The seconds taken over a new possession.
    miss: Habit | None = None  # The chance of missing a last free throw on purpose.
    foul: Habit | None = None  # In defence, the chance of fouling on purpose.
    guard_three: Habit | None = None  # In defence, the chance of guarding the three, if no foul.


def situation(margin: int, seconds: float) -> str:
    """The key under which a habit is counted: "-2 by 12" is down by two, with 7 to 12 seconds."""
    return f"{margin} by {BANDS[bisect_left(BANDS, seconds)]}"


def real_habits(
    *names: str, counted: Mapping[str, Mapping[str, Sequence[float]]] | None = None
) -> Habits:
    """What NBA coaches do about "three", "wait" and "foul", or about just those named.

    A situation with too few cases is left to best play. `counted` is another study's habits.
    """
    tables = nba_study()["habits"] if counted is None else counted
    if unknown := set(names) - set(tables):
        raise ValueError(f"the counted habits are {', '.join(tables)}, not {min(unknown)!r}")

    def average(table: Mapping[str, Sequence[float]]) -> Habit:
        def habit(margin: int, seconds: int) -> float | None:
            total, cases = table.get(situation(margin, seconds), (0, 0))
            return total / cases if cases >= FEWEST else None

        return habit

    return Habits(**{name: average(tables[name]) for name in names or tables})
