"""The directions that chapter 15 and its verdicts state."""

from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest
from sympy import Function, symbols

from gamelib.fish.duel import ASK, BACK, TROLL, Duel, Habit
from gamelib.fish.duel.full import on_cards
from gamelib.fish.duel.reading import hit_chances, hit_threshold, misses
from gamelib.fish.duel.recursion import Counts, Exact, four_number_step, four_numbers
from gamelib.fish.duel.studies import replies, set_threshold, wrong_rates
from gamelib.published import FISH_GAMES

DUEL, HANDS = Duel(), range(1, 5)


@pytest.mark.parametrize("hand", HANDS)
def test_bayes_rule_agrees_with_counting_every_deal(hand):
    rate, lacking = Fraction(3, 10), range(hand, 6)
    dealt = missed = back = new = 0
    for size in range(1, len(lacking) + 1):
        for theirs, card in product(combinations(lacking, size), lacking):
            troll = rate * (size < 5)
            chance = troll / size if card in theirs else (1 - troll) / (6 - size)
            weight = Fraction(1, 4) ** size * chance
            dealt += Fraction(1, 4) ** size / len(lacking)
            missed += weight
            back += weight * (card in theirs)
            new += weight * Fraction(len(set(theirs) - {card}), len(lacking) - 1)
    found = hit_chances(DUEL, hand, Habit(rate))
    assert found == pytest.approx({BACK: back / missed, ASK: new / missed})
    assert sum(misses(DUEL, hand, Habit(rate))[:2]) == missed / dealt
    assert found[BACK] > rate, "a miss points to a troll"


@pytest.mark.parametrize("hand", HANDS)
def test_the_two_replies_cross_once_at_the_threshold(hand):
    curve = [hit_chances(DUEL, hand, Habit(Fraction(k, 10))) for k in range(11)]
    assert all(a[BACK] < b[BACK] for a, b in pairwise(curve))
    assert hand != 2 or all(a[ASK] > b[ASK] for a, b in pairwise(curve))
    level = hit_chances(DUEL, hand, Habit(hit_threshold(DUEL, hand)))
    assert level[BACK] == level[ASK]
    assert FISH_GAMES.trolls.share < hit_threshold(DUEL, hand) / 3


def test_the_puzzles_likeliest_hit_is_not_its_best_move():
    habit = Habit(Fraction(1, 4), Fraction(1, 2))
    hits, worth = hit_chances(DUEL, 2, habit), DUEL.first_choice(1, 2, habit)
    assert hits[BACK] > Fraction(1, 3) > hits[ASK]
    assert max(worth, key=worth.get) == ASK


def test_a_bigger_hand_should_doubt_sooner():
    assert all(a > b for a, b in pairwise(hit_threshold(DUEL, hand) for hand in HANDS))


def test_the_worked_position_is_a_step_of_the_recursion():
    E, (p, q) = Function("E"), symbols("p q")
    printed = (
        (1 - p) / 2 * E(1, 1, 3, 1)
        + (1 - p) / 2 * q * E(1, 1, 3, 2)
        + (1 - p) / 2 * (1 - q) * (1 - E(0, 1, 2, 2))
        + p * (1 - q) * (1 - E(0, 1, 2, 2))
        + p * q * (1 - E(1, 1, 3, 1))
    )
    assert (printed - four_number_step(E, Habit(p, q), 6, 0, 0, 2, 2)).expand() == 0


def test_a_wrong_troll_rate_costs_only_across_the_threshold():
    cost = wrong_rates.load()
    assert 0 <= cost[5, 20] < 0.01 and min(cost[5, 50], cost[50, 5]) > 0.1


def test_the_recursion_only_ever_flatters_the_opener():
    habit = Habit(Fraction(1, 4), Fraction(1, 2))
    E, exact = four_numbers(habit), Exact(habit)
    errors = {sizes: E(0, 0, *sizes) - exact.start(*sizes) for sizes in DUEL.hand_sizes}
    assert min(errors.values()) == 0 and max(errors, key=errors.get) == (2, 3)
    assert exact(Counts(0, 1, 2, 2, 0, 0, 5, "honest")) < exact(
        Counts(0, 1, 2, 2, 0, 1, 5, "troll")
    )
    assert exact.confusion(Counts._fields[4:])[0] > 0.5


def test_the_best_reply_is_a_new_card_and_then_asking_back():
    for hand, row in product(HANDS, range(10)):
        grids = replies.load()[False, 1, hand]
        best = [max(grids, key=lambda move: grids[move][row][k]) for k in range(21)]
        assert best == sorted(best) and set(best) == {ASK, BACK}
    assert hit_threshold(DUEL, 2) < set_threshold(2, 0) < set_threshold(2, 50)


@pytest.mark.parametrize("hand", [2, 4])
def test_the_threshold_read_from_the_grid_is_within_a_point(hand):
    for shift, best in (-0.01, ASK), (0.01, BACK):
        worth = DUEL.first_choice(1, hand, Habit(set_threshold(hand, 50) + shift, 0.5))
        assert max(worth, key=worth.get) == best


def test_only_a_believer_is_worth_opening_with_a_troll():
    def worth_it(trusting):
        grids = replies.load()[trusting, 0, 2]
        return any(
            t > a for r in range(11) for t, a in zip(grids[TROLL][r], grids[ASK][r], strict=True)
        )

    assert worth_it(True) and not worth_it(False)


def test_the_small_table_is_the_three_card_duel():
    duel = Duel(3)
    rows = {"Ask": Habit(0, trusting=True), "Troll": Habit(1, trusting=True)}
    columns = {"Ask back": Habit(0, 1), "Believe": Habit(0, trusting=True)}
    game = duel.tree.table(rows, columns)
    assert game.matrix(0) == [[1, Fraction(3, 5)], [Fraction(1, 10), Fraction(9, 10)]]
    (equilibrium,) = game.equilibria()
    assert equilibrium.strategies[0][1] == hit_threshold(duel, 1) == Fraction(1, 3)
    assert float(equilibrium.payoffs[0]) == pytest.approx(duel.solve().value)
    assert Duel(3, "none").solve().value == pytest.approx(0.6)
    assert Duel(2).solve().value == pytest.approx(1)
    mixes = Habit(Fraction(1, 3), trusting=True), Habit(0, Fraction(1, 4), trusting=True)
    assert duel.full_tree().exploitability(*map(on_cards, mixes)) == 0


def test_a_coin_flip_is_possible_with_three_cards_but_not_six():
    assert set(hit_chances(Duel(3), 1, Habit(Fraction(1, 3))).values()) == {Fraction(1, 2)}
    # A ratio of linear functions is largest at a corner.
    corners = [Habit([*rates, 0]) for rates in product((0, 1), repeat=4)]
    assert all(hit_chances(DUEL, k, habit)[ASK] < 0.5 for k in (1, 2) for habit in corners)
