import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

import pytest

from gamelib.experiments import simulate
from gamelib.fish.duel import RULE_OF_THUMB, TROLL, Duel, Habit
from gamelib.fish.duel.deals import deal_hands, share
from gamelib.fish.duel.full import on_cards, summarise
from gamelib.fish.duel.match import Match
from gamelib.fish.duel.studies import stored_strategy, values

RULES = "none", "both", "first", "second"
CHECKED = {3: (0.6, 0.7, 0.7, 0.6), 4: (0.602649007, 0.630945214, 0.645695364, 0.558498896)}


@cache
def full_tree(duel):
    return duel.full_tree()


@pytest.mark.parametrize("cards", CHECKED)
def test_values_match_the_independently_checked_ones(cards):
    found = [Duel(cards, rule).solve().value for rule in RULES]
    assert found == pytest.approx(CHECKED[cards], abs=1e-9)


@pytest.mark.parametrize(
    "duel",
    [Duel(cards, rule) for cards, rule in product(range(2, 7), RULES)] + [Duel(deal="real")],
    ids=str,
)
def test_every_duel_is_solved_beyond_exploiting(duel):
    solution = duel.solve()
    assert duel.tree.exploitability(*solution.strategies) < 1e-8
    assert duel.tree.payoff(*solution.strategies) == pytest.approx(solution.value, abs=1e-10)
    if duel.cards == 6:
        assert values.load()[duel.deal][duel.trolling] == pytest.approx(solution.value)


@pytest.mark.parametrize(
    "duel",
    [Duel(cards, rule) for cards in (2, 3, 4) for rule in RULES]
    + [Duel(3, "both", "real"), Duel(4, "first", "real")],
    ids=str,
)
def test_the_reduced_equilibrium_is_an_equilibrium_of_the_full_tree(duel):
    """The responder may tell cards apart and pass up free hits, and gains nothing by either."""
    solution, full = duel.solve(), full_tree(duel)
    assert full.solve().value == pytest.approx(solution.value, abs=1e-10)
    assert full.exploitability(*map(on_cards, solution.strategies)) < 1e-10


def test_the_reductions_do_not_hide_a_habits_weakness():
    duel, habit = Duel(4), Habit(Fraction(1, 5), Fraction(1, 3))
    on_table = on_cards(habit)
    assert full_tree(duel).payoff(on_table, on_table) == duel.tree.payoff(habit, habit)
    for seat in 0, 1:
        in_full = full_tree(duel).best_response(seat, on_table)
        assert in_full.value == duel.tree.best_response(seat, habit).value


@pytest.mark.parametrize("rule", RULES)
def test_a_reduced_view_is_exactly_what_a_player_can_work_out(rule):
    """`summarise` sees only one player's cards and the questions; the tree knows both hands."""
    duel = Duel(4, rule)
    for seat in 0, 1:
        in_tree, seen = duel.tree.views(seat), {}
        for sight in full_tree(duel).views(seat):
            view, moves = summarise(sight)
            seen[view] = list(moves)
        assert in_tree.items() <= seen.items()
        assert len({view.story for view in in_tree}) == len(in_tree)


def test_simulated_play_with_a_real_deal_agrees_with_the_tree():
    duel, strategies = Duel(deal="real"), (stored_strategy(0), stored_strategy(1))
    result = simulate(Match(strategies, duel), 10_000, seed=1, workers=1)
    assert duel.tree.payoff(*strategies) in result.win_rate("first")
    assert result.counters["trolls"] > 1000


def test_simulated_play_tells_strategies_apart():
    duel, strategies = Duel(5), (Habit(1, 0), RULE_OF_THUMB)
    rate = simulate(Match(strategies, duel), 2000, seed=1, workers=1).win_rate("first")
    assert float(duel.tree.payoff(*strategies)) in rate
    assert rate.high < duel.solve().value - 0.1


def test_the_real_deal_is_counted_correctly():
    def ways(a, b):
        return comb(6, a) * comb(6 - a, b) * comb(48, 9 - a) * comb(39 + a, 9 - b)

    sizes = Duel(deal="real").hand_sizes
    total = sum(ways(*pair) for pair in sizes)
    assert sizes == {pair: Fraction(ways(*pair), total) for pair in sizes}
    rng = random.Random(0)
    dealt = Counter(tuple(map(len, deal_hands(range(6), "real", rng))) for _ in range(20_000))
    assert all(abs(dealt[pair] / 20_000 - chance) < 0.008 for pair, chance in sizes.items())


def test_independence_overstates_big_hands():
    gap = sum(abs(share(k) - share(k, deal="real")) for k in range(7)) / 2
    assert float(gap) == pytest.approx(0.0306, abs=5e-5)
    ratios = [float(share(k) / share(k, deal="real")) for k in (4, 5, 6)]
    assert ratios == pytest.approx([1.66, 2.93, 6.59], abs=0.005)


def test_the_smallest_interesting_duel_has_a_unique_troll_rate():
    assert Duel(3).first_ranges(0)[1][TROLL] == pytest.approx((1 / 3, 1 / 3))
    assert Duel(3).first_ranges(1)[1]["back"] == pytest.approx((0, 1 / 4))


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: Duel(7), "out of reach"),
        (lambda: Duel(10**9), "out of reach"),
        (lambda: Duel(1), "at least 2"),
        (lambda: Duel(3.5), "whole number"),
        (lambda: Duel(trolling=True), "one of none, both"),
        (lambda: Duel(deal="fair"), "independent, real"),
        (lambda: Duel(5).full_tree(), "out of reach"),
        (lambda: Duel().given(4, 3), "at most 6"),
        (lambda: Duel().first_view(0, 6), "from 1 to 5"),
        (lambda: Duel().first_choice(1, 5, Habit()), "never opens with a miss"),
        (lambda: Habit(1.5), "from 0 to 1"),
        (lambda: Habit(0, "half"), "from 0 to 1"),
        (lambda: Duel().tree.payoff(Habit([0.1]), Habit()), "no troll rate"),
        (lambda: Duel(3, "none").tree.payoff(Habit(0.5), Habit()), "moves among"),
    ],
)
def test_bad_input_is_explained(job, message):
    with pytest.raises(ValueError, match=message):
        job()
