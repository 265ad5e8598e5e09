from itertools import product

import pytest

from gamelib.experiments import Estimate
from gamelib.matrix.spotter import Spotter, against_spotter, bent_coin


def wins(plan, rounds, skip=0):
    return sum(played.won for played in list(against_spotter(plan, rounds))[skip:])


@pytest.mark.parametrize("length", range(1, 6))
def test_every_short_cycle_is_learnt(length):
    for cycle in product("HT", repeat=length):
        assert wins(lambda rounds, c=cycle: c[len(rounds) % length], 150, skip=100) == 0, cycle


def test_a_change_of_habit_is_noticed():
    assert wins(lambda r: "H" if len(r) < 200 else "HT"[len(r) % 2], 300, skip=250) == 0


@pytest.mark.parametrize(("heads", "share"), [(0.5, 0.5), (0.7, 0.3), (0.1, 0.1)])
def test_a_coin_wins_as_often_as_its_rarer_side(heads, share):
    assert share in Estimate.proportion(wins(bent_coin(heads, seed=0), 4000), 4000)


def test_the_guess_does_not_depend_on_the_coin():
    one, other = Spotter(1), Spotter(1)
    for coin in "HTTHTHHHT":
        one.play(coin), other.play(coin)
    assert one.play("H").guess == other.play("T").guess


def test_a_record_restores_what_was_learnt():
    spotter = Spotter(0)
    for coin in "HHT" * 10:
        spotter.play(coin)
    again = Spotter.replay(spotter.record())
    assert (again.rounds, again.guess()) == (spotter.rounds, "H")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "not a record"),
        ({"game": "pennies", "version": 2, "rounds": []}, "version 1"),
        ({"game": "pennies", "version": 1, "rounds": ["HT", 5]}, "Round 2"),
    ],
)
def test_a_bad_record_is_explained(record, cause):
    with pytest.raises(ValueError, match=cause):
        Spotter.replay(record)
