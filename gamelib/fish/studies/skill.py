"""Chapter 18: luck, memory and skill in Fish."""

from gamelib.experiments import Estimate, simulate, study
from gamelib.experiments.skill import Player, Survey, gaps, survey
from gamelib.fish.arena import sets_taken
from gamelib.fish.match import Match
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy, named
from gamelib.fish.studies.strength import VARIATIONS

SEED = 18
FIELD = ("convention", "best")
HOUSES = {"The book's rules": Rules(), "Trolling allowed": Rules(trolling=True)} | VARIATIONS


def strategy(player: Player) -> Strategy:
    return named(player.strategy).but(memory=player.memory / 100)


def replay(one: Player, other: Player, deals: range) -> list[float]:
    scores = sets_taken([strategy(one), strategy(other)], deals, SEED)
    return [float(ours > theirs) for ours, theirs in scores]


@study(games=800, sample=3)
def luck_and_skill(deals: int) -> Survey:
    return survey(replay, FIELD, deals)


@study(games=2400, sample=4)
def rewards(games: int) -> dict[tuple[str, str], Estimate]:
    """The better team's win rate, by house rule and by what it is better at."""
    return {
        (house, gap): simulate(
            Match([strategy(better), strategy(worse)], rules), games, SEED, workers=1
        ).win_rate(0)
        for house, rules in HOUSES.items()
        for gap, (better, worse) in gaps("convention").items()
    }
