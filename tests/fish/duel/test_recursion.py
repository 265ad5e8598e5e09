import random
from fractions import Fraction

import pytest
from sympy import expand, symbols

from gamelib.fish.duel import Duel, Habit
from gamelib.fish.duel.full import on_cards
from gamelib.fish.duel.recursion import Counts, Exact, four_numbers

HABIT = Habit(Fraction(1, 5), Fraction(1, 2))


@pytest.mark.parametrize("cards", range(2, 7))
def test_the_exact_recursion_equals_the_tree(cards):
    rng = random.Random(cards)
    *rates, ask_back = (Fraction(rng.randint(1, 9), 10) for _ in range(cards))
    habit = Habit(rates, ask_back)
    exact = Exact(habit, cards)
    for sizes, chance in Duel(cards).chances(habit, habit).items():
        assert exact.start(*sizes) == chance


def test_its_formula_is_the_full_trees():
    p1, p2, q = symbols("p1 p2 q")
    duel, habit = Duel(3), Habit([p1, p2], q)
    exact = Exact(habit, 3)
    recursion = sum(chance * exact.start(*sizes) for sizes, chance in duel.hand_sizes.items())
    assert expand(recursion - duel.full_tree().payoff(on_cards(habit), on_cards(habit))) == 0


@pytest.mark.parametrize(
    ("habit", "exact"),
    [(Habit(), True), (Habit(Fraction(1, 5), 0), False), (Habit(0, Fraction(1, 2)), False)],
)
def test_four_numbers_suffice_only_without_trolls_or_asking_back(habit, exact):
    E, truth = four_numbers(habit), Exact(habit)
    assert all(E(0, 0, *sizes) == truth.start(*sizes) for sizes in Duel().hand_sizes) is exact


@pytest.mark.parametrize("count", Counts._fields)
def test_no_count_can_be_spared(count):
    gap, low, high = Exact(HABIT).confusion([count])
    assert gap > 0.1
    assert low._replace(**{count: 0}) == high._replace(**{count: 0})


@pytest.mark.parametrize("recursion", [Exact, four_numbers])
def test_a_trusting_habit_is_refused(recursion):
    with pytest.raises(ValueError, match="trusting"):
        recursion(Habit(trusting=True))
