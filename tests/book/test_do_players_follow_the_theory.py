from itertools import combinations
from random import Random

from scipy.stats import binom

from gamelib.experiments import Estimate
from gamelib.experiments.significance import binomial_test, difference, fisher_test, runs_test
from gamelib.logs.play import LEVEL, fails
from gamelib.logs.sheet import read_sheet
from gamelib.logs.simulated import class_sheet, coin, meet, switcher
from gamelib.matrix.variants import scoring_game
from gamelib.published import CHIAPPORI, PALACIOS_HUERTA, UP_BY_THREE


def test_fifteen_heads_fail_and_fourteen_pass():
    assert [fails(binomial_test(heads, 20, 0.5)) for heads in (15, 14)] == [True, False]


def test_professionals_have_the_right_frequencies_and_not_even_ones():
    study = PALACIOS_HUERTA
    mixes = scoring_game(study.scored).minimax().strategies
    for share, mix in zip((study.kicked_weak, study.dived_weak), mixes, strict=True):
        weak = round(share * study.total)
        assert not fails(binomial_test(weak, study.total, mix[1]))
        assert binomial_test(weak, study.total, 0.5) < 1e-6


def test_professionals_score_alike_on_every_side():
    cells = [[CHIAPPORI.cell(kick, dive) for dive in range(3)] for kick in range(3)]
    for lines in (cells, zip(*cells, strict=True)):
        counts = [tuple(map(sum, zip(*line, strict=True))) for line in lines]
        assert not fails(fisher_test(*counts))
        rates = [Estimate.proportion(*count) for count in counts]
        assert all(a.low < b.high and b.low < a.high for a, b in combinations(rates, 2))


def test_fouling_passes_but_may_gain_or_lose_a_lot():
    counts = UP_BY_THREE.fouled, UP_BY_THREE.defended
    assert not fails(fisher_test(*counts))
    assert difference(*counts).low < -0.04 and difference(*counts).high > 0.04


def test_the_restless_player_fails_only_by_switching_too_often():
    player, _ = meet(switcher(0.7), coin(), 60, Random(0))
    assert not fails(player.frequency_p)
    assert fails(player.switch_p) and player.switched.successes > player.expected_switches


def test_small_habits_hide_and_perfect_players_seldom_fail():
    def caught(heads, rounds):
        failing = [k for k in range(rounds + 1) if fails(binomial_test(k, rounds, 0.5))]
        return binom.pmf(failing, rounds, heads).sum()

    assert min(caught(0.7, 100), caught(0.6, 300)) > 0.9
    assert caught(0.55, 300) < 0.5
    assert all(caught(0.5, rounds) <= LEVEL for rounds in range(10, 301, 10))


def test_in_the_simulated_class_each_habit_is_caught_and_one_coin_is_blamed_for_its_opponent():
    plays = read_sheet(class_sheet()).plays
    failed = [[test for test, p in enumerate(play.p_values) if fails(p)] for play in plays]
    assert failed == [[], [2], [0], [1], [2], [2], [2], []]


def test_a_cycle_of_four_fools_the_runs_test_until_it_is_split():
    sly = "HHTT" * 15
    assert not fails(runs_test(sly))
    assert runs_test(sly[::2], sly[1::2]) < 1e-6
