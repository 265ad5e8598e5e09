from fractions import Fraction

import pytest

from gamelib import Game
from gamelib.matrix import named


@pytest.mark.parametrize(
    ("game", "first_actions", "payoffs", "pure"),
    [
        (named.matching_pennies(), "1/2 1/2", "0 0", 0),
        (named.coordination(), "1/2 1/2", "1/2 1/2", 2),
        (named.battle_of_the_sexes(), "2/3 1/3", "2/3 2/3", 2),
        (named.predator_and_prey(), "2/3 4/5", "11/5 -4", 0),
        (named.penalty_kick(), "1/2 1/2", "1/2 1/2", 0),
        (named.penalty_kick("3/4"), "3/7 4/7", "3/7 4/7", 0),
    ],
    ids=["M1", "M4", "M7", "M8", "M9", "M10"],
)
def test_the_claimed_mixes(game, first_actions, payoffs, pure):
    (mixed,) = (eq for eq in game.equilibria() if not eq.is_pure)
    assert [mix[0] for mix in mixed.strategies] == list(map(Fraction, first_actions.split()))
    assert list(mixed.payoffs) == list(map(Fraction, payoffs.split()))
    assert len(game.pure_equilibria()) == pure


def test_the_printed_predator_and_prey_are_always_active():
    (only,) = Game([[2, 3], [-1, 3]], [[-5, -6], [0, -2]]).equilibria()
    assert only.strategies == ((1, 0), (1, 0))


@pytest.mark.parametrize("accuracy", [1, "3/4"])
def test_the_printed_keeper_stops_every_kick(accuracy):
    assert Game.constant_sum([[0, 1], [0, accuracy]], 1).value() == 0
