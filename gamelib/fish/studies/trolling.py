"""Teams that troll at set rates, and the matrix game between them."""

import random
from collections.abc import Mapping
from itertools import combinations_with_replacement

from gamelib.experiments import Estimate, Result, study
from gamelib.experiments.estimate import Z
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy, best, convention
from gamelib.fish.studies.strength import play
from gamelib.matrix import Game

TABLE = Rules(trolling=True)
RATES = (0, 2, 5, 15, 40)  # percent of a team's chances to troll
Matches = Mapping[tuple[int, int], Result]


def trolling_at(rate: int, player: Strategy = best) -> Strategy:
    """A team that takes this percentage of its chances to troll, and expects the same of others."""
    return player.but(trolls=rate / 100, suspects=rate / 100)


@study(games=10_000, sample=10)
def troll_rates(games: int) -> dict[tuple[int, int], Result]:
    """Each pair of rates, the lower first. A rate meets itself only so that we can count asks."""
    return {
        (low, high): play(
            trolling_at(low), trolling_at(high), games if low < high else games // 5, TABLE
        )
        for low, high in combinations_with_replacement(RATES, 2)
    }


def win_rate(matches: Matches, row: int, column: int) -> Estimate:
    """How often one rate beats another. Against itself, a rate wins half by symmetry."""
    if row == column:
        return Estimate(0.5, 0.5, 0.5)
    return matches[min(row, column), max(row, column)].win_rate(int(row > column))


def troll_game(matches: Matches, shake: random.Random | None = None) -> Game:
    """The game of choosing a rate. With `shake`, each cell is redrawn within its uncertainty."""
    rates = sorted({rate for pair in matches for rate in pair})
    wins = {}
    for low, high in combinations_with_replacement(rates, 2):
        rate = win_rate(matches, low, high)
        value = shake.gauss(rate.value, rate.error / Z) if shake else rate.value
        wins[low, high] = round(value, 3)
        wins[high, low] = round(1 - wins[low, high], 3)
    labels = [f"{rate}%" for rate in rates]
    payoffs = [[wins[row, column] for column in rates] for row in rates]
    return Game.constant_sum(payoffs, total=1, players=("Us", "Them"), actions=(labels, labels))


@study(games=8_000, sample=10)
def troll_costs(games: int) -> dict[str, Result]:
    """Where the cost of trolling at 15% comes from, and whether other opponents make it pay."""
    honest = trolling_at(0)
    troller = honest.but(trolls=0.15)
    pairs = {
        "agreed": (troller, honest),
        "secret": (troller.but(agreed=0), honest),
        "only talk": (honest.but(agreed=0.15), honest),
        "found out": (troller, honest.but(suspects=0.15)),
        "judged": (best, honest),
        "forgetful": (troller.but(memory=0.9), honest.but(memory=0.9)),
        "against the convention": (troller, convention),
        "honest against the convention": (honest, convention),
    }
    return {name: play(first, second, games, TABLE) for name, (first, second) in pairs.items()}
