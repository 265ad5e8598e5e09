"""The model's rates and the coaches' habits, counted from real play."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil

from gamelib.last_minute.events import FOULS, SHOTS, THROWS, Event, Run
from gamelib.last_minute.habits import situation
from gamelib.last_minute.possessions import (
    CHASE,
    Possession,
    and_one,
    following,
    possessions,
    throws_given,
)
from gamelib.last_minute.rates import COUNTED, EARLY, LATE, SHOT_CLOCK

Count = tuple[int, int]  # Successes and trials.
HEAVE = 35  # feet. A longer shot is one that there was no time to set up.


def share(cases: Iterable[bool]) -> Count:
    results = list(cases)
    return sum(results), len(results)


def contested(margin: int, seconds: float) -> bool:
    """Within one score, and the team with the ball cannot simply run out the clock."""
    return abs(margin) <= 3 and (margin <= 0 or seconds > SHOT_CLOCK)


def count_rates(runs: list[Run]) -> dict[str, Count]:
    events, played = list(following(runs)), possessions(runs)
    counts = _shooting(events) | _rebounding(events) | _fouling(played)
    return {name: counts[name] for name in COUNTED}


def _shooting(events: list[tuple[Event, Run]]) -> dict[str, Count]:
    shots = [
        (shot, after)
        for shot, after in events
        if shot.kind in SHOTS and contested(shot.margin, shot.seconds) and shot.feet <= HEAVE
    ]
    twos, threes = (
        [shot.made for shot, _ in shots if shot.seconds >= EARLY and shot.three == three]
        for three in (False, True)
    )
    fouls = [
        throws_given(foul, after)
        for foul, after in events
        if foul.kind == "foul_shooting"
        and foul.seconds >= EARLY
        and contested(-foul.margin, foul.seconds)
    ]
    late = [shot for shot, _ in shots if shot.seconds <= LATE]
    usual = [sum(made) / max(1, len(made)) for made in (twos, threes)]
    return {
        "two": share(twos),
        "three": share(threes),
        "free_throw": share(
            throw.made for throw, _ in events if throw.kind in THROWS and not may_miss(throw)
        ),
        # The late shots that went in, of those that would have at the usual rates.
        "late": (sum(shot.made for shot in late), round(sum(usual[shot.three] for shot in late))),
        "two_foul": (fouls.count(2), fouls.count(2) + len(twos)),
        "three_foul": (fouls.count(3), fouls.count(3) + len(threes)),
        "and_one": share(and_one(*pair) for pair in shots if pair[0].kind == "two_made"),
    }


def may_miss(throw: Event) -> bool:
    """A last free throw that a coach might want missed, with seconds left and a close score."""
    return throw.last_throw and throw.seconds <= 6 and throw.margin in (-4, -3, -2, 1, 2)


def _rebounding(events: list[tuple[Event, Run]]) -> dict[str, Count]:
    # A team rebound at the buzzer is only bookkeeping.
    misses = [
        (miss, after[0].kind == "rebound_off")
        for miss, after in events
        if after and after[0].kind.startswith("rebound")
        if after[0].detail != "team" or after[0].seconds >= 1
    ]
    throws = [(miss, kept) for miss, kept in misses if miss.last_throw]
    return {
        "rebound": share(kept for miss, kept in misses if miss.kind in SHOTS),
        "throw_rebound": share(k for m, k in throws if not (may_miss(m) and m.margin < 0)),
        "miss_rebound": share(k for m, k in throws if may_miss(m) and m.margin < 0),
    }


def _fouling(played: list[Possession]) -> dict[str, Count]:
    ordinary = [p for p in played if contested(p.margin, p.seconds) and p.seconds >= EARLY]
    # Here the defence has no reason to foul on purpose.
    unmeant = [p for p in ordinary if -2 <= p.margin <= 0 and p.end.kind != "turnover"]
    chases = [p for p in played if 0 < p.margin <= 3 and p.seconds <= SHOT_CLOCK]
    caught = [p for p in chases if p.end.kind in (*FOULS, "turnover")]
    up_three = [p for p in played if p.margin == -3 and p.seconds <= 12 and p.end.kind in FOULS]
    return {
        "turnover": share(p.end.kind == "turnover" for p in ordinary),
        "loose_foul": share(p.end.kind == "foul_nonshooting" and p.throws > 0 for p in unmeant),
        "catch": (len(caught), sum(max(1, ceil(p.took)) for p in chases)),
        "steal": share(p.end.kind == "turnover" for p in caught),
        "foul_on_shot": share(p.throws == 3 for p in up_three),
    }


def count_habits(runs: list[Run]) -> dict[str, dict[str, tuple[float, int]]]:
    """For each habit and situation, a total and the number of cases that it is a total of."""
    seen: dict[str, dict[str, list[float]]] = {
        name: defaultdict(list) for name in ("three", "wait", "foul")
    }
    for p in possessions(runs):
        key, shot = situation(p.margin, p.seconds), p.end.kind in SHOTS
        if shot or p.end.kind == "foul_shooting":
            seen["three"][key].append(p.end.three or p.throws == 3)
            # A leader who shoots when the clock could be run out was given a gift, not a choice.
            if p.margin <= 0 or p.seconds > SHOT_CLOCK:
                seen["wait"][key].append(p.took)
        if shows_fouling(p):
            seen["foul"][key].append(p.fouled and (p.margin > 0 or p.margin == -3))
    return {
        name: {key: (round(sum(cases), 1), len(cases)) for key, cases in sorted(table.items())}
        for name, table in seen.items()
    }


def shows_fouling(p: Possession) -> bool:
    """Whether the defence had its chance to foul: a steal or a breakaway says nothing."""
    if p.margin > 0:
        return p.fouled or p.took > CHASE
    return p.end.kind != "turnover"
