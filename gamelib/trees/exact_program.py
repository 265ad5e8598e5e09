"""The sequence form solved in fractions, for a small tree whose payoffs defeat floating point.

It is the program of `minimax.solve`, for a tree. With every payoff made positive, the second player
puts as much weight as fits on a plan, while holding the first to 1. The first player's plan is
read from the prices.
"""

from fractions import Fraction

from gamelib.matrix.numbers import whole
from gamelib.matrix.solvers import minimax
from gamelib.matrix.solvers.tableau import maximise
from gamelib.trees.sequences import SequenceForm

LARGEST = 200  # The side of the largest square program. It is mostly zeros, unlike a table.


def within_reach(form: SequenceForm) -> bool:
    first, second = form.players
    rows, columns = first.count + len(second.forks), second.count + len(first.forks)
    return minimax.within_reach(rows, columns, LARGEST)


def solve(form: SequenceForm) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """The value, and a weight for each of each player's sequences."""
    first, second = form.players
    shift = 1 - min(Fraction(payoff) for *_, payoff in form.ends)
    # Columns: the second player's sequences, then what the first can earn from each view on.
    width = second.count + len(first.forks)
    limits = [[Fraction(0)] * width for _ in range(first.count + len(second.forks))]
    for mine, theirs, luck, payoff in form.ends:
        limits[mine][theirs] += luck * (Fraction(payoff) + shift)
    # No move of the first player's earns more than its view does.
    for column, (before, after) in enumerate(first.forks.values(), second.count):
        limits[before][column] += 1
        for number in after.values():
            limits[number][column] -= 1
    # The second player's moves at a view share all the weight that reaches it.
    for row, (before, after) in enumerate(second.forks.values(), first.count):
        limits[row][before] += 1
        for number in after.values():
            limits[row][number] -= 1
    table, scale = whole(limits)
    weights, prices = maximise([1] + [0] * (width - 1), table, [scale] + [0] * (len(table) - 1))
    plan = [price / prices[0] for price in prices[: first.count]]
    opposing_plan = [weight / weights[0] for weight in weights[: second.count]]
    return 1 / weights[0] - shift, plan, opposing_plan
