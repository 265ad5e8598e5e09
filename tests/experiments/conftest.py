import random
import time

import pytest

from gamelib.experiments import WIN, Tally


@pytest.fixture
def dice():
    """A match whose answer is known: each seat rolls a die, adds its bonus, and the higher wins."""

    class Dice:  # local, so that it travels by value as a reader's own class would
        rotations = 2

        def __init__(self, bonus=1, pause=0.0, on_batch=None):
            self.names = (f"plus {bonus}", "plain")
            self.bonus, self.pause, self.on_batch = bonus, pause, on_batch

        def scores(self, seed, deal):
            a, b = random.Random(seed << 40 | deal).choices(range(6), k=2)
            leads = (a + self.bonus - b, b + self.bonus - a)
            points = sum(WIN if lead > 0 else WIN // 2 if lead == 0 else 0 for lead in leads)
            return [points, 2 * WIN - points]

        def play(self, seed, first_deal, deals):
            if self.on_batch:
                self.on_batch(first_deal, deals)
            time.sleep(self.pause * deals)
            sheet = [self.scores(seed, deal) for deal in range(first_deal, first_deal + deals)]
            return Tally.of(sheet, {"rolls": 2 * deals, "never": 0})

    return Dice
