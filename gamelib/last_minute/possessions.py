"""Runs of events, cut into possessions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamelib.last_minute.events import FOULS, SHOTS, THROWS, Event, Run

CLOSE = 6  # Beyond this margin, a file need not hold every event.
CHASE = 8  # A foul within this many seconds of a possession's start may have been meant.


class Possession(NamedTuple):
    """Its start, seen from the team with the ball, and the first thing that came of it."""

    game: str
    margin: int
    seconds: float
    won: bool
    end: Event  # A shot, a turnover, the defence's foul or the end of the period.
    throws: int  # The free throws that such a foul gave.

    @property
    def took(self) -> float:
        return self.seconds - self.end.seconds

    @property
    def fouled(self) -> bool:
        """Early, and not in the act of shooting: the best sign of a foul that was meant."""
        return self.end.kind == "foul_nonshooting" and self.took <= CHASE


def following(runs: Iterable[Run]) -> Iterator[tuple[Event, Run]]:
    """Each event with the next few of its run, timeouts aside."""
    for run in runs:
        played = [event for event in run if event.kind != "timeout"]
        for place, event in enumerate(played, 1):
            yield event, played[place : place + 6]


def throws_given(foul: Event, after: Run) -> int:
    """How many ordinary free throws a foul led to."""
    if after and after[0].kind in THROWS and after[0].home != foul.home and not after[0].detail:
        return after[0].throws
    return 0


def and_one(shot: Event, after: Run) -> bool:
    return bool(after) and after[0].kind in FOULS and throws_given(after[0], after[1:]) == 1


def possessions(runs: Iterable[Run]) -> list[Possession]:
    """Every possession that began with the ball changing hands, time left and a close score."""
    found = []
    for event, after in following(runs):
        if event.kind == "rebound_def":
            home, margin, won = event.home, event.margin, event.won
        elif _gives_up_the_ball(event, after):
            points = {"two_made": 2, "three_made": 3, "ft_made": 1, "turnover": 0}[event.kind]
            home, margin, won = not event.home, -event.margin - points, not event.won
        else:
            continue
        if not event.seconds or abs(margin) > CLOSE:
            continue
        for place, end in enumerate(after, 1):
            foul = end.kind in FOULS and end.home != home
            own = end.kind in (*SHOTS, "turnover") and end.home == home
            if foul or own or end.kind == "period_end":
                throws = throws_given(end, after[place:]) if foul else 0
                found.append(Possession(event.game, margin, event.seconds, won, end, throws))
                break
    return found


def _gives_up_the_ball(event: Event, after: Run) -> bool:
    if event.kind in SHOTS:
        return event.made and not and_one(event, after)
    return event.kind == "turnover" or (event.made and event.last_throw)
