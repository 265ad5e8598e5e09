"""Solve the last minute of a basketball game, or count its rates from real games."""

import argparse
import json
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamelib.last_minute.rates import ASSUMED, COUNTED, FEWEST, Rates, nba_study, rates_from
from gamelib.prose import decimal, interval, listed, percent, several

OWN = ("two", "three", "free_throw", "turnover", "rebound")  # These differ most between teams.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--margin", type=int, help="the lead of the team with the ball: --margin=-2 is down by two")
    add("--seconds", type=float, help="the time left, up to 60")
    add("--timeouts", type=int, default=1, metavar="N", help="that team's timeouts (default: 1)")
    add("--their-timeouts", type=int, default=1, metavar="N", help="the other team's (default: 1)")
    add("--overtime", type=number, default=0.5, metavar="X", help="its chance in overtime")
    add("--coaches", choices=("best", "real"), default="best", help="real: follow counted habits")
    add("--json", action="store_true", help="print JSON")
    data = parser.add_argument_group("real games").add_argument
    data("--events", type=Path, metavar="FILE", help="use this play-by-play's rates, not the NBA's")
    data("--count", action="store_true", help="print the rates, with intervals, and solve nothing")
    data("--hold-out", metavar="SEASON", help="count the other seasons, and forecast this one")
    teams = parser.add_argument_group("each team's chances, as 0.4 or as a percentage").add_argument
    for name in OWN:
        teams(_flag(name), type=number, metavar="X", help=f"with the ball: {COUNTED[name]}")
        teams(_flag(f"their_{name}"), type=number, metavar="X", help="the same, for the other team")
    both = parser.add_argument_group("for both teams").add_argument
    for name, meaning in (COUNTED | ASSUMED).items():
        if name not in OWN:
            both(_flag(name), type=number, metavar="X", help=meaning)


def number(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def run(args: argparse.Namespace) -> None:
    from gamelib.last_minute.events import read_events
    from gamelib.last_minute.study import study

    if args.hold_out and not args.events:
        raise ValueError("--hold-out names a season of a file: add --events FILE")
    if args.count and (args.margin, args.seconds) != (None, None):
        raise ValueError("--count solves nothing: leave out it, or --margin and --seconds")
    if not args.count and None in (args.margin, args.seconds):
        raise ValueError("give the score and the clock, as in --margin=-2 --seconds 20; or --count")
    found = study(read_events(args.events), args.hold_out) if args.events else nba_study()
    if scarce := [name for name, (_, cases) in found["rates"].items() if cases < FEWEST]:
        note = f"The NBA's rate stands in where there are under {FEWEST} cases: {listed(scarce)}."
        print(note, file=sys.stderr)
    if args.count:
        print(json.dumps(found) if args.json else _counts(found))
    else:
        answer = _solve(args, found)
        print(json.dumps(answer) if args.json else _advice(answer))


def _solve(args: argparse.Namespace, found: Mapping[str, Any]) -> dict[str, Any]:
    from gamelib.last_minute.habits import Habits, real_habits
    from gamelib.last_minute.solution import LastMinute, State

    usual = rates_from(found["rates"])
    ours, theirs = _team(usual, args, ""), _team(usual, args, "their_")
    habits = real_habits(counted=found["habits"]) if args.coaches == "real" else Habits()
    state = State(args.margin, args.seconds, args.timeouts, args.their_timeouts)
    if min(args.timeouts, args.their_timeouts) < 0:
        raise ValueError("a team cannot have fewer than 0 timeouts")
    solution = LastMinute(
        ours,
        theirs,
        overtime=args.overtime,
        timeouts=max(args.timeouts, args.their_timeouts),
        habits=habits,
        their_habits=habits,
    )
    answer: dict[str, Any] = {
        "margin": args.margin,
        "seconds": args.seconds,
        "win_chance": solution.win_chance(state),
    }
    if args.seconds:
        plan = solution.plan(state)
        answer |= {
            "timeout": plan.timeout,
            "wait": plan.wait,
            "offence": plan.offence,
            "defence": plan.defence,
            "worth": {
                "offence": plan.shot_worths,
                "defence": plan.defence_worths,
                "wait": dict(enumerate(plan.wait_worths, 1)),
                "no_timeout": solution.without_timeout(state),
            },
        }
    return answer | {"rates": vars(ours), "their_rates": vars(theirs)}


def _team(usual: Rates, args: argparse.Namespace, whose: str) -> Rates:
    given = {name: getattr(args, whose + name if name in OWN else name) for name in vars(usual)}
    return replace(usual, **{name: value for name, value in given.items() if value is not None})


def _advice(answer: Mapping[str, Any]) -> str:
    margin, worth = answer["margin"], answer.get("worth")
    score = f"{'Up' if margin > 0 else 'Down'} by {abs(margin)}" if margin else "Level"
    lines = [
        f"{score} with {answer['seconds']:g} s left, the team with the ball wins "
        f"{percent(answer['win_chance'], 1)} of games."
    ]
    if not worth:
        return lines[0]
    if answer["timeout"]:
        lines.append(f"It calls a timeout. Without one it wins {percent(worth['no_timeout'], 1)}.")
    if margin > 0 and answer["wait"] >= answer["seconds"]:
        lines.append("It tries to run out the clock.")
    else:
        lines.append(f"It shoots after {several(answer['wait'], 'second')}.")
    for side in "offence", "defence":
        lines.append(f"\n{side.title():<12}{'How often':>10}{'Offence wins':>14}")
        for call, chance in answer[side].items():
            lines.append(f"{call:<12}{percent(chance, 1):>10}{percent(worth[side][call], 1):>14}")
    waits = sorted({*range(3, len(worth["wait"]), 3), len(worth["wait"]), answer["wait"]})
    lines.append(f"\n{'Shot after':<22}{'Offence wins':>14}")
    lines += [f"{f'{wait} s':<22}{percent(worth['wait'][wait], 1):>14}" for wait in waits]
    return "\n".join(lines)


def _counts(found: Mapping[str, Any]) -> str:
    from gamelib.last_minute.study import rate_interval

    held = f" The rates leave out {found['held out']}." if found["held out"] else ""
    lines = [f"{several(found['games'], 'game')}.{held} The intervals are 95%.\n"]
    for name, (successes, cases) in found["rates"].items():
        figures = "no cases"
        if cases:
            reach = interval(*rate_interval(name, successes, cases))
            figures = f"{percent(successes / cases, 1):>6} ({reach})"
        lines.append(f"{name:<14}{figures:<26}{f'{successes}/{cases}':>10}  {COUNTED[name]}")
    if report := found.get("forecasts"):
        lines.append(f"\nBrier scores on {several(report['possessions'], 'possession')} held out:")
        lines += [f"{name:<24}{decimal(score[0], 4)}" for name, score in report["brier"].items()]
        lines.append(f"\n{'Forecast':>8}{'Won':>8}")
        for group in report["calibration"]:
            won, *reach = group["won"]
            forecast = percent(group["forecast"], 1)
            lines.append(f"{forecast:>8}{percent(won, 1):>8} ({interval(*reach)})")
    return "\n".join(lines)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
