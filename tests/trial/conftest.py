from random import Random

import pytest

from gamelib.trial.design import Scores, draw, numbered


@pytest.fixture(scope="session")
def played():
    """A trial of dice: the taught are `edge` times as likely to take each prize."""

    def play(game, students, rounds, edge=1.0, seed=0, names=None):
        design, lots = draw(names or numbered(students), game, rounds, seed), Random(seed)
        strength = [lots.lognormvariate(0, 0.5) * edge**e.taught for e in design.entrants]
        winnings = {}
        for sitting in design.sittings:
            weights = [strength[place] for place in sitting.entrants]
            winners = lots.choices(sitting.entrants, weights, k=design.game.prizes)
            winnings[sitting] = [winners.count(place) for place in sitting.entrants]
        return Scores(design, winnings)

    return play
