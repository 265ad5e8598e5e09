"""What chapter 8 and claim W6 say in words."""

from fractions import Fraction as F

import pytest
from scipy.stats import binom, fisher_exact

from gamelib.experiments import Estimate
from gamelib.matrix.basketball import Endgame
from gamelib.published import UP_BY_THREE

POLITE, ROUGH = Endgame(), Endgame(fouls=True)


def test_the_kin_of_down_by_two():
    assert POLITE.equilibrium(-1).strategies[1][0] > F(1, 2)
    (only,) = POLITE.game(-3).equilibria()
    assert only.supports == (("Three",), ("Guard three",))
    assert POLITE.win_chance(-4, 1) == 0


def test_the_three_is_better_to_make_and_the_two_is_called_more():
    assert POLITE.after(-3, 2) < POLITE.after(-1, 2) < POLITE.after(0, 2) < F(1, 3)
    (guarded_two, open_two), (open_three, guarded_three), hold = POLITE.game(-3, 3).matrix(0)
    assert max(hold) < POLITE.win_chance(-3, 3)
    assert min(open_two, open_three) > max(guarded_two, guarded_three)
    (best,) = POLITE.game(-3, 3).equilibria()
    assert F(1, 2) < best.strategies[0][0] < 1
    assert best.payoffs[0] > POLITE.win_chance(-3, 1)


def test_foul_on_the_last_possession_and_not_before():
    assert ROUGH.equilibrium(-3, 1).supports[1] == ("Foul",)
    assert ROUGH.win_chance(-3, 3) < POLITE.win_chance(-3, 3)
    assert all(row[2] > ROUGH.win_chance(-3, 3) for row in ROUGH.game(-3, 3).matrix(0))


@pytest.mark.parametrize(("share", "defence"), [("18%", "Foul"), ("19%", "Guard three")])
def test_fouling_pays_until_too_many_fouls_catch_the_shot(share, defence):
    assert Endgame(fouls=True, shooting_foul=share).equilibrium(-3).supports[1] == (defence,)


def test_poor_shooters_are_fouled_early():
    assert "Foul" in Endgame(fouls=True, free_throw="60%").equilibrium(-3, 3).supports[1]


def test_perfect_free_throws_end_the_quick_two():
    calls = Endgame(fouls=True, their_free_throw=1).equilibrium(-3, 3).supports[0]
    assert calls == ("Three", "Hold")


def test_fouling_a_poor_shooter_is_nearly_as_good_as_a_tie():
    assert 0 < POLITE.after(0, 2) - Endgame(their_free_throw="1/2").after(-1, 2) < 0.03


def test_the_counts_lean_against_fouling_but_settle_nothing():
    counts = [(games - won, games) for won, games in (UP_BY_THREE.fouled, UP_BY_THREE.defended)]
    fouling, guarding = (Estimate.proportion(*count) for count in counts)
    assert fouling.value > guarding.value
    assert fisher_exact([[lost, games - lost] for lost, games in counts]).pvalue > 0.3
    assert POLITE.win_chance(-3, 1) in guarding
    model = float(ROUGH.win_chance(-3, 1))
    assert fouling.low < model < fouling.low + 0.01
    assert 0.05 < binom.sf(counts[0][0] - 1, counts[0][1], model) < 0.1
