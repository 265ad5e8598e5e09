from collections import Counter
from itertools import combinations, product
from math import comb, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from gamelib.experiments.significance import (
    binomial_test,
    difference,
    fisher_test,
    runs_test,
    switch_chances,
    switches,
)

quick = settings(max_examples=80, derandomize=True, deadline=None)


def counts(most):
    return st.integers(1, most).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def orders(first, second):
    places = range(first + second)
    return [[place in chosen for place in places] for chosen in combinations(places, first)]


@quick
@given(counts(1500), st.sampled_from([0, 0.01, 3 / 7, 0.5, 0.9, 1]))
def test_binomial_agrees_with_scipy(count, chance):
    expected = stats.binomtest(*count, chance).pvalue
    assert binomial_test(*count, chance) == pytest.approx(expected, rel=1e-7, abs=1e-250)


@quick
@given(counts(400), counts(400))
def test_fisher_agrees_with_scipy(first, second):
    expected = stats.fisher_exact([[won, tried - won] for won, tried in (first, second)]).pvalue
    assert fisher_test(first, second) == pytest.approx(expected, rel=1e-7)


@quick
@given(counts(7), counts(7), counts(7))
def test_fisher_on_three_counts_agrees_with_counting_every_table(a, b, c):
    wins, sizes = zip(a, b, c, strict=True)
    tables = [t for t in product(*(range(size + 1) for size in sizes)) if sum(t) == sum(wins)]
    ways = {table: prod(map(comb, sizes, table)) for table in tables}
    rare = sum(way for way in ways.values() if way <= ways[wins])
    assert fisher_test(a, b, c) == pytest.approx(rare / sum(ways.values()))


@pytest.mark.parametrize(("first", "second"), [(0, 4), (1, 1), (1, 6), (5, 5), (8, 3)])
def test_switch_chances_agree_with_listing_every_order(first, second):
    made = Counter(map(switches, orders(first, second)))
    expected = {count: ways / made.total() for count, ways in made.items()}
    assert switch_chances(first, second) == pytest.approx(expected)


def test_runs_of_two_sequences_agree_with_listing_every_pair_of_orders():
    pairs = list(product(orders(4, 3), orders(2, 3)))
    totals = [switches(one) + switches(other) for one, other in pairs]
    for pair, seen in list(zip(pairs, totals, strict=True))[::7]:
        tail = min(sum(t <= seen for t in totals), sum(t >= seen for t in totals))
        assert runs_test(*pair) == pytest.approx(min(1, 2 * tail / len(totals)))


def test_a_long_sequence_agrees_with_the_normal_approximation():
    coins = "HT" * 2550 + "H" * 2450 + "T" * 2450
    z = (switches(coins) - 0.5 - 5000) / (5000 * 4999 / 9999) ** 0.5
    assert runs_test(coins) == pytest.approx(2 * stats.norm.sf(z), rel=0.01)


@pytest.mark.parametrize(("p", "q"), [(0.5, 0.5), (0.9, 0.6), (0.05, 0.3)])
def test_the_interval_of_a_difference_covers_the_truth(p, q):
    chances = stats.binom.pmf(range(13), 12, p), stats.binom.pmf(range(31), 30, q)
    covered = sum(
        chances[0][a] * chances[1][b]
        for a, b in product(range(13), range(31))
        if p - q in difference((a, 12), (b, 30))
    )
    assert 0.93 < covered < 0.99


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (lambda: binomial_test(5, 4, 0.5), "4 trials cannot have 5"),
        (lambda: binomial_test(1, 4, 50), "between 0 and 1"),
        (lambda: fisher_test(*[(9, 2000)] * 3), "too many"),
        (lambda: runs_test("RPS"), "two choices"),
    ],
)
def test_impossible_requests_are_refused(test, cause):
    with pytest.raises(ValueError, match=cause):
        test()
