"""Teams that troll at set rates, and the matrix game between them."""

import random
from collections import Counter
from collections.abc import Mapping
from itertools import combinations_with_replacement

from gamelib.experiments import Estimate, Result, simulate, study
from gamelib.experiments.estimate import Z
from gamelib.fish.match import Match
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import challenger, convention, retuned
from gamelib.fish.strategies.trolling import MIXER, trolling_at
from gamelib.fish.studies.strength import play
from gamelib.matrix import Game

TABLE = Rules(trolling=True)
RATES = (0, 10, 25, 50, 75, 100)  # percent of a team's chances to troll
Matches = Mapping[tuple[int, int], Result]


@study(games=5_000, sample=10)
def troll_rates(games: int) -> dict[tuple[int, int], Result]:
    """Each pair of rates, the lower first. Both teams know both rates.

    A rate meets itself only so that we can count asks.
    """
    return {
        (low, high): play(
            trolling_at(low, high),
            trolling_at(high, low),
            games if low < high else games // 10,
            TABLE,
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


def shaken_mixes(matches: Matches, times: int, seed: int = 0) -> dict[str, float]:
    """Each rate's mean share of the equilibrium, over tables that luck might have given."""
    shake, shares = random.Random(seed), Counter[str]()
    for _ in range(times):
        game = troll_game(matches, shake)
        shares.update(dict(zip(game.actions[0], game.minimax().strategies[0], strict=True)))
    return {rate: float(share / times) for rate, share in shares.items()}


@study(games=12_000, sample=10)
def rematch(games: int) -> Result:
    """A modest rate against no trolling, on deals that played no part in the table."""
    return simulate(Match([trolling_at(25, 0), trolling_at(0, 25)], TABLE), games, seed=17)


mixer = trolling_at(*MIXER)


@study(games=4_000, sample=10)
def against_mixer(games: int) -> dict[str, Result]:
    """The challenger as it was tuned against `best`, and after more tuning against this team."""
    rivals = {"challenger": challenger, "retuned": retuned}
    return {name: play(rival, mixer, games, TABLE) for name, rival in rivals.items()}


@study(games=4_000, sample=10)
def against_convention(games: int) -> dict[int, Result]:
    """A team that never trolls, and one with a modest rate."""
    return {rate: play(trolling_at(rate, 0), convention, games, TABLE) for rate in (0, 25)}


@study(games=4_000, sample=10)
def troll_costs(games: int) -> dict[str, Result]:
    """A team that trolls at 50% against one that never does, by who knows of it."""
    troller, trusting, wary = trolling_at(50, 0), trolling_at(0, 0), trolling_at(0, 50)
    pairs = {
        "nobody knows": (troller.but(agreed=0), trusting),
        "teammates know": (troller, trusting),
        "opponents know": (troller.but(agreed=0), wary),
        "false alarm": (trusting, wary),
    }
    return {name: play(first, second, games, TABLE) for name, (first, second) in pairs.items()}
