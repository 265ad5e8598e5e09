"""What real games say about the arguments that fans have. These are counts, not causes:
coaches choose by the clock and by their players, so two groups differ in more than the choice.
"""

from gamelib.last_minute.counting import Count, may_miss, share, shows_fouling
from gamelib.last_minute.events import SHOTS, Event, Run
from gamelib.last_minute.possessions import Possession, following, possessions
from gamelib.last_minute.rates import EARLY, LATE, SHOT_CLOCK

Counts = dict[str, Count]


def findings(runs: list[Run]) -> dict[str, Counts]:
    events, played = list(following(runs)), possessions(runs)
    shots = [event for event, _ in events if event.kind in SHOTS]
    down_two = [shot for shot in shots if shot.margin == -2 and shot.seconds <= SHOT_CLOCK]
    down_three = [shot for shot in shots if shot.margin == -3]
    starts = [p for p in played if p.margin == -2 and p.seconds <= SHOT_CLOCK]
    return {
        "down by two, shots with 24 s or less": _shots(down_two),
        "down by two, shots with 3 s or less": _shots([s for s in down_two if s.seconds <= LATE]),
        "down by two, shots with over 3 s": _shots([s for s in down_two if s.seconds > LATE]),
        "down by two, possessions with 24 s or less": {
            "won": share(p.won for p in starts),
            "shot": share(p.end.kind in SHOTS for p in starts),
            "turnover": share(p.end.kind == "turnover" for p in starts),
            "fouled": share(p.end.kind.startswith("foul") for p in starts),
            "time ran out": share(p.end.kind == "period_end" for p in starts),
        },
        "up by three, 6 s or less": _up_by_three(played, 0, 6),
        "up by three, 6 to 12 s": _up_by_three(played, 6, 12),
        "up by three, 12 to 24 s": _up_by_three(played, 12, 24),
        "down by three, shots with under 8 s": _shots([s for s in down_three if s.seconds < EARLY]),
        "down by three, shots with 8 to 24 s": _shots(
            [shot for shot in down_three if EARLY <= shot.seconds <= SHOT_CLOCK]
        ),
        "fouling when down by 1 to 3": _fouling([p for p in played if 1 <= p.margin <= 3]),
        "fouling when down by 4 to 6": _fouling([p for p in played if p.margin >= 4]),
        "last free throw, behind": _last_throws(events, behind=True),
        "last free throw, ahead": _last_throws(events, behind=False),
        "two-for-one": _two_for_one(played),
    }


def _shots(shots: list[Event]) -> Counts:
    counts = {"three": share(s.three for s in shots), "won": share(s.won for s in shots)}
    for name, three in ("two", False), ("three", True):
        taken = [shot for shot in shots if shot.three == three]
        counts[f"{name} made"] = share(shot.made for shot in taken)
        counts[f"won with a {name}"] = share(shot.won for shot in taken)
        counts[f"won after making a {name}"] = share(shot.won for shot in taken if shot.made)
    return counts | {"won after missing": share(shot.won for shot in shots if not shot.made)}


def _up_by_three(played: list[Possession], after: int, until: int) -> Counts:
    """By the clock as the trailing team got the ball. The wins are the leader's."""
    cases = [p for p in played if p.margin == -3 and after < p.seconds <= until]
    cases = [p for p in cases if shows_fouling(p)]
    return {
        "fouled": share(p.fouled for p in cases),
        "won after fouling": share(not p.won for p in cases if p.fouled),
        "won after defending": share(not p.won for p in cases if not p.fouled),
    }


def _fouling(played: list[Possession]) -> Counts:
    """By the clock as the leader got the ball. The wins are the trailing team's."""
    counts = {}
    for after, until in (8, 24), (24, 28), (28, 32), (32, 40), (40, 60):
        cases = [p for p in played if after < p.seconds <= until and shows_fouling(p)]
        band = f"{after} to {until} s"
        counts[f"fouled, {band}"] = share(p.fouled for p in cases)
        counts[f"won after fouling, {band}"] = share(not p.won for p in cases if p.fouled)
        counts[f"won after defending, {band}"] = share(not p.won for p in cases if not p.fouled)
    return counts


def _last_throws(events: list[tuple[Event, Run]], behind: bool) -> Counts:
    throws = [(e, after) for e, after in events if may_miss(e) and (e.margin < 0) == behind]
    misses = [(throw, after) for throw, after in throws if not throw.made]
    return {
        "missed": (len(misses), len(throws)),
        "won after missing": share(throw.won for throw, _ in misses),
        "won after making": share(throw.won for throw, _ in throws if throw.made),
        "put back": share(
            [event.kind for event in after[:2]]
            in (["rebound_off", "two_made"], ["rebound_off", "three_made"])
            for _, after in misses
        ),
    }


def _two_for_one(played: list[Possession]) -> Counts:
    """Within a score with 32 to 42 s left, a shot by 28 s leaves time to get the ball back."""
    cases = [p for p in played if abs(p.margin) <= 3 and 32 <= p.seconds <= 42]
    counts = {}
    for name, sign in ("behind", -1), ("level", 0), ("ahead", 1):
        shots = [p for p in cases if max(-1, min(1, p.margin)) == sign and p.end.kind in SHOTS]
        counts[f"shot early, {name}"] = share(p.end.seconds >= 28 for p in shots)
        for when, early in ("early", True), ("late", False):
            taken = [p for p in shots if (p.end.seconds >= 28) == early]
            counts[f"made {when}, {name}"] = share(p.end.made for p in taken)
            counts[f"won after shooting {when}, {name}"] = share(p.won for p in taken)
    return counts
