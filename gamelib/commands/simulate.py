"""Play strategies against one another, and report how often each wins."""

import argparse
import dataclasses
import json
import re
import sys
from enum import Enum
from importlib import import_module
from typing import Any

TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", choices=("cambio", "fish"), type=str.lower)
    add(
        "--strategies",
        required=True,
        metavar="A,B,...",
        help="one a seat in Cambio, one a team in Fish: a name, or your own as FILE.py:FUNCTION",
    )
    add("--games", required=True, type=count, metavar="N", help="rounded up to whole deals")
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--workers", type=int, metavar="K", help="processes to use (default: every core)")
    where("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    from gamelib.experiments import Interrupted, Result, Unfinished, simulate

    def report(result: Result, interrupted: bool) -> None:
        about = {"game": args.game, "rules": dataclasses.asdict(rules), "interrupted": interrupted}
        text = json.dumps(result.to_json() | about, default=_spell)
        print(text if args.json else result)

    rules = read_rules(import_module(f"gamelib.{args.game}.rules").Rules, args.rule)
    strategies = [read_strategy(entry.strip()) for entry in args.strategies.split(",")]
    match = import_module(f"gamelib.{args.game}.match").Match(strategies, rules)
    try:
        result = simulate(match, args.games, args.seed, args.workers, args.scheduler, progress=True)
    except (Interrupted, Unfinished) as stop:
        print(f"Stopped after {stop.result.games:,} of {args.games:,} games.", file=sys.stderr)
        report(stop.result, interrupted=True)
        if isinstance(stop, Unfinished):
            raise ConnectionError(stop.reason) from stop
        raise
    if result.games != args.games:
        note = f"Played {result.games:,} games, as each deal is played {result.rotations} times."
        print(note, file=sys.stderr)
    report(result, interrupted=False)


def count(text: str) -> int:
    """A whole number as people type it: 1000000, 1,000,000, 1_000_000 or 1e6."""
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    if not float(text).is_integer():
        raise ValueError(text)
    return int(float(text))


def read_rules(rules: Any, settings: list[str]) -> Any:
    """The game's `Rules`, with each NAME=VALUE read as the type of that rule's default."""
    defaults = dataclasses.asdict(rules())
    chosen: dict[str, Any] = {}
    for setting in settings:
        name, _, text = (part.strip().lower() for part in setting.partition("="))
        name = name.replace("-", "_")
        if name not in defaults:
            valid = ", ".join(f"{rule}={_spell(value)}" for rule, value in defaults.items())
            raise ValueError(f"there is no rule {name!r}; the rules, with defaults, are {valid}")
        value = _read_value(name, text, defaults[name])
        if chosen.setdefault(name, value) != value:
            raise ValueError(f"the rule {name} is given two different values")
    return rules(**chosen)


def _read_value(name: str, text: str, default: Any) -> Any:
    try:
        if isinstance(default, bool):
            expected = "true or false"
            return TRUTH[text]
        if isinstance(default, Enum):
            options = {_spell(option): option for option in type(default)}
            expected = " or ".join(options)
            return options[text]
        expected = "a whole number" if isinstance(default, int) else "a number"
        return type(default)(text)
    except (KeyError, ValueError):
        example = f"--rule {name}={_spell(default)}"
        raise ValueError(f"{name} must be {expected}, not {text!r}, as in {example}") from None


def _spell(value: Any) -> str:
    return str(value.name if isinstance(value, Enum) else value).lower()


def read_strategy(entry: str) -> Any:
    """A built-in strategy's name, or the strategy that FILE.py:FUNCTION defines."""
    file, colon, name = entry.rpartition(":")
    if entry.endswith(".py"):
        raise ValueError(f"name the strategy in the file too, as in {entry}:my_strategy")
    if not colon:
        return entry.lower()
    from gamelib.experiments.strategy_files import load_strategy

    return load_strategy(file, name)
