"""The built-in strategies, by name.

Each has a module of its name, and here the name stands for the strategy itself. To reach into the
module, write `from gamelib.fish.strategies.best import ...`.
"""

import json
from pathlib import Path

from gamelib.cards.strategy import look_up
from gamelib.fish.strategies.player import Method
from gamelib.fish.strategies.strategy import Strategy

__all__ = ["STRATEGIES", "Strategy", "best", "challenger", "convention", "named", "random"]

TUNED = Path(__file__).with_name("weights.json")


def _tuned(name: str, state: str = "trolling") -> Strategy:
    weights = json.loads(TUNED.read_text(encoding="utf-8"))[name]
    return Strategy(name, Method.SCORE, (weights["honest"], weights[state]), trolls=None)


random = Strategy("random", Method.RANDOM)
# The baseline that everything is measured against. It is frozen: a test holds its games fixed.
convention = Strategy("convention", Method.CONVENTION)
best = _tuned("best")
challenger = _tuned("challenger")  # tuned against `best`, to see how far it can be exploited
retuned = _tuned("challenger", "mixing")  # and tuned further, against `studies.trolling.mixer`

STRATEGIES = {strategy.name: strategy for strategy in (random, convention, best, challenger)}


def named(strategy: str) -> Strategy:
    return look_up(STRATEGIES, strategy)
