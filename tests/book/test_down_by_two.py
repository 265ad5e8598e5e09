"""What chapter 7 and claims W1 to W5 say in words."""

from fractions import Fraction as F
from itertools import pairwise, product

from gamelib import Game
from gamelib.matrix.basketball import down_by_two

GAME = down_by_two()


def threes(**chances):
    (best,) = down_by_two(**chances).equilibria()
    return best.strategies[0][1]


def guarantee(share):
    return 1 - max(GAME.action_payoffs("Defence", [1 - share, share]))


def test_the_three_is_better_only_while_the_defence_does_not_adapt():
    blind = down_by_two(guarded_two="1/2", open_two="1/2", guarded_three="1/3", open_three="1/3")
    assert blind.matrix(0) == [[F(1, 4)] * 2, [F(1, 3)] * 2]
    assert guarantee(1) < guarantee(0) < guarantee(F(1, 2)) < GAME.value()


def test_the_only_equilibrium_is_mixed_and_its_likeliest_play_is_an_open_two():
    (best,) = GAME.equilibria()
    shots, guards = best.strategies
    assert (shots[1], guards[1], best.payoffs[0]) == (F(37, 107), F(67, 107), F(601, 2140))
    likeliest = max(s * g for s, g in product(shots, guards))
    assert likeliest == shots[0] * guards[1]
    assert round(likeliest, 4) == F("0.4096")


def test_a_predictable_coach_loses_nearly_half_and_a_coin_saves_most():
    for share in (0, 1):
        lost = GAME.value() - guarantee(share)
        assert 0.4 < lost / GAME.value() < 0.5
        assert guarantee(F(1, 2)) - guarantee(share) > lost / 2


def test_too_few_threes_cost_more_than_too_many():
    assert guarantee(threes() - F(1, 10)) < guarantee(threes() + F(1, 10))


def test_both_mix_exactly_when_each_open_shot_beats_the_other_guarded():
    for c, d, w in product(["0.05", "0.15", "0.4"], ["0.45", "0.9"], ["0.1", "0.5", "1"]):
        game = down_by_two(guarded_three=c, open_three=d, overtime=w, guarded_two="0.6")
        (guarded_two, open_two), (open_three, guarded_three) = game.matrix(0)
        mixed = open_two > guarded_three and open_three > guarded_two
        assert mixed == (not game.pure_equilibria())
        assert mixed != bool(game.dominated("Offence"))


def test_the_tidied_formulas_are_the_equilibrium_for_any_team():
    for team in ["0.33 0.7 0.15 0.5 0.5", "0.41 0.83 0.22 0.57 0.64"]:
        a, b, c, d, w = map(F, team.split())
        (best,) = Game.constant_sum([[a * w, b * w], [d, c]], total=1).equilibria()
        tops = w * (b - a), d - w * a, w * (b * d - a * c)
        found = [best.strategies[0][1], best.strategies[1][1], best.payoffs[0]]
        assert found == [top / (w * (b - a) + (d - c)) for top in tops]


def test_a_better_overtime_team_shoots_more_threes_unless_it_is_hopeless():
    assert threes(overtime=F(21, 100)) == 1
    found = [down_by_two(overtime=F(k, 100)).minimax().strategies for k in range(22, 101, 6)]
    for (shots, guards), (later_shots, later_guards) in pairwise(found):
        assert later_shots[1] > shots[1]
        assert later_guards[0] > guards[0]


def test_only_the_harm_of_guarding_sets_the_mix():
    assert threes(open_three="70%") < threes()
    assert threes(open_three="60%", guarded_three="25%") == threes()
    assert threes(guarded_three="34%") < 1 == threes(guarded_three="36%")


def test_the_middle_way_replaces_guarding_the_two():
    rows = [[*row, usual] for row, usual in zip(GAME.matrix(0), ["1/4", "1/3"], strict=True)]
    (best,) = Game.constant_sum(rows, total=1).equilibria()
    shots, guards = best.strategies
    assert guards[0] == 0 < guards[1] < guards[2]
    assert abs(shots[1] - threes()) < 0.02
    assert 0 < GAME.value() - best.payoffs[0] < 0.005
