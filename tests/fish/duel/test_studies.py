import random

import pytest

from gamelib.fish.duel import Duel, Habit
from gamelib.fish.duel.studies import (
    ASK_BACK_RATES,
    TROLL_RATES,
    perfect_play,
    replies,
    stored_strategy,
    values,
)


def test_the_pages_strategy_cannot_be_exploited():
    assert Duel().tree.exploitability(stored_strategy(0), stored_strategy(1)) < 1e-8


def test_the_stored_replies_are_best_responses():
    rng = random.Random(0)
    for (trusting, seat, hand), grids in replies.load().items():
        row, place = rng.randrange(len(ASK_BACK_RATES)), rng.randrange(len(TROLL_RATES))
        habit = Habit(TROLL_RATES[place] / 100, ASK_BACK_RATES[row] / 100, trusting)
        stored = {move: grid[row][place] for move, grid in grids.items()}
        assert stored == pytest.approx(Duel().first_choice(seat, hand, habit), abs=1e-5)


def test_simulated_play_agrees_with_the_value():
    assert values.load()["independent"]["both"] in perfect_play.load().win_rate("first")
