from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from gamelib import Game
from gamelib.experiments import Estimate
from gamelib.logs.play import LEVEL, Play, Round, fails, pooled
from gamelib.logs.rounds import PENNIES
from gamelib.logs.simulated import coin, copier, meet, switcher
from gamelib.matrix.named import matching_pennies, penalty_kick
from gamelib.matrix.spotter import against_spotter, bent_coin

KICKS = penalty_kick("3/4")


def play_of(own, other, game=PENNIES, player=0):
    return Play("A", game, player, [[Round(a, b, a == b) for a, b in zip(own, other, strict=True)]])


def perfect_kicker(rounds, luck):
    kicks = []
    for _ in range(rounds):
        aim, dive = int(luck.random() > 3 / 7), int(luck.random() > 4 / 7)
        kicks.append(Round(aim, dive, luck.random() < KICKS.cell(aim, dive)[0]))
    return Play("Kicker", KICKS, 0, [kicks])


def failure_rates(plays):
    tests = zip(*(play.p_values for play in plays), strict=True)
    return [Estimate.proportion(sum(map(fails, ps)), len(ps)) for ps in tests]


@pytest.mark.parametrize("rounds", [12, 60])
def test_perfect_players_fail_each_test_at_most_one_time_in_twenty(rounds):
    luck = Random(rounds)
    for rate in failure_rates(perfect_kicker(rounds, luck) for _ in range(1500)):
        assert 0 < rate.value <= LEVEL


def test_a_perfect_class_fails_as_seldom_when_pooled():
    luck = Random(1)
    classes = (pooled([perfect_kicker(15, luck) for _ in range(6)], "All") for _ in range(600))
    assert all(rate.low <= LEVEL for rate in failure_rates(classes))


def test_an_opponent_that_studies_a_fair_coin_gives_it_no_pattern():
    def faced(seed):
        rounds = against_spotter(bent_coin(0.5, seed), 40, seed)
        return play_of(*zip(*((r.coin == "T", r.guess == "T") for r in rounds), strict=True))

    *_, pattern = failure_rates(map(faced, range(400)))
    assert pattern.value <= LEVEL


@pytest.mark.parametrize(
    ("own", "other", "failing"),
    [
        (coin(0.7), coin(), 0),
        (coin(), coin(0.7), 1),
        (switcher(), coin(), 2),
        (copier(), coin(), 2),
    ],
)
def test_each_habit_fails_its_own_test_and_no_other(own, other, failing):
    luck = Random(2)
    rates = failure_rates(meet(own, other, 150, luck)[0] for _ in range(60))
    assert rates.pop(failing).value > 0.9
    assert all(rate.low <= LEVEL for rate in rates)


@pytest.mark.parametrize(("player", "ideal"), [(0, "3/7"), (1, "4/7")])
def test_a_lopsided_mix_is_held_to_its_worst_case(player, ideal):
    play = play_of([0] * 80 + [1] * 20, [0] * 100, KICKS, player)
    assert play.ideal == Fraction(ideal)
    assert play.value == KICKS.minimax().payoffs[player]
    replies = KICKS.action_payoffs(1 - player, ["4/5", "1/5"])
    assert play.guarantee.value == pytest.approx(1 - max(replies))
    assert play.counters(play.chose.share) == [replies.index(max(replies))]
    assert play.guarantee.high < play.value


def test_the_guarantee_of_a_mix_within_luck_reaches_the_value():
    assert play_of([0] * 11 + [1] * 9, [0] * 20).guarantee.high == 0.5


def test_the_spotter_beats_a_pattern_and_not_a_coin():
    assert play_of([0, 1] * 100, [0] * 200).against_spotter.high < 0.1
    luck = Random(3)
    kickers = [perfect_kicker(60, luck).against_spotter for _ in range(150)]
    assert 3 / 7 in Estimate.mean(map(float, kickers))
    assert sum(3 / 7 in estimate for estimate in kickers) >= 0.9 * len(kickers)


def test_no_pattern_is_sought_across_sittings():
    play = replace(play_of([0], [0]), sittings=[[Round(k % 2, 0, True)] * 2 for k in range(30)])
    assert (play.switched, play.pattern_p) == ((0, 30), None)


def test_any_of_several_optimal_mixes_is_right():
    wide = Game.constant_sum([[1, 0, "1/4"], [0, 1, "1/4"]], 1)
    assert play_of([0] * 70 + [1] * 30, [2] * 100, wide).frequency_p == pytest.approx(1)
    assert play_of([0] * 95 + [1] * 5, [2] * 100, wide).ideal == Fraction(3, 4)


def test_where_the_equilibrium_is_pure_one_lapse_fails_and_payoffs_need_not_tie():
    play = play_of([0] * 9 + [1], [0] * 10, Game.constant_sum([[1, "1/2"], [0, 0]], 1))
    assert play.p_values[:2] == (0, None)


def test_what_cannot_be_tested_is_refused():
    with pytest.raises(ValueError, match="chances of winning"):
        play_of([0], [0], matching_pennies())
    with pytest.raises(ValueError, match="no rounds"):
        play_of([], [])
    with pytest.raises(ValueError, match="same side"):
        pooled(meet(coin(), coin(), 5, Random(0)), "Both")
