from dataclasses import replace
from itertools import chain

import pytest

from gamelib.experiments.penalties import LEFT, RIGHT, Shootout, fitted_equilibrium
from gamelib.published import CHIAPPORI


@pytest.mark.parametrize("right", [0, 0.25, 0.5, 4 / 7, 0.75, 1])
def test_the_keeper_holds_a_mix_to_its_guarantee(right):
    rate = Shootout(seed=1).take(20_000, right)
    assert rate.value == pytest.approx(min(0.75 * right, 1 - right), abs=0.012)


def test_the_keeper_does_not_see_the_kick():
    for seed in range(50):
        assert Shootout(seed=seed).kick(LEFT).dive == Shootout(seed=seed).kick(RIGHT).dive


def test_only_the_weak_side_goes_wide():
    shootout = Shootout()
    assert all(shootout.kick(LEFT).on_target for _ in range(200))
    assert sum(shootout.kick(RIGHT).on_target for _ in range(4000)) == pytest.approx(3000, abs=90)


def test_a_hundred_times_the_kicks_would_narrow_the_intervals():
    many = replace(CHIAPPORI, kicks=[[100 * n for n in row] for row in CHIAPPORI.kicks])
    rough, sharp = (chain(*fitted_equilibrium(table, 300)) for table in (CHIAPPORI, many))
    for wide, narrow in zip(rough, sharp, strict=True):
        assert wide.value in wide
        assert narrow.value == pytest.approx(wide.value, abs=0.002)
        assert narrow.high - narrow.low < (wide.high - wide.low) / 8
