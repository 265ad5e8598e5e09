import random

import pytest

from gamelib.cambio import Cambio, Phase, Rules
from gamelib.cambio.strategies import STRATEGIES
from gamelib.kernel import cards


@pytest.fixture
def stacked():
    """A game whose deck starts with these cards: four for each seat in turn, then the draws."""

    def make(text, players=2, **rules):
        top = cards.parse_all(text)
        deck = top + [card for card in range(54) if card not in top]
        return Cambio(players, Rules(**rules), deck=deck)

    return make


@pytest.fixture
def any_rules():
    def pick(chance):
        flips = {name: chance.random() < 0.35 for name in vars(Rules())}
        flipped = {name: usual != flips[name] for name, usual in vars(Rules()).items()}
        return Rules(**{**flipped, "penalty_cards": chance.choice((1, 2))})

    return pick


@pytest.fixture
def wander(any_rules):
    """Every position of a seeded game, with any table and a mix of sense and nonsense."""

    def positions(seed, limit=250):
        chance = random.Random(seed)
        players = chance.choice((2, 2, 3, 4, 6, 8))
        game = Cambio(players, any_rules(chance), seed, first=chance.randrange(players))
        while not game.over and len(game.moves) < limit:
            yield game
            wild = game.phase != Phase.TURN and chance.random() < 0.15
            game.play(STRATEGIES["random" if wild or seed % 4 == 0 else "cautious"](game.view()))
        yield game

    return positions
