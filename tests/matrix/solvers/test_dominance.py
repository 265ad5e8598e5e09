from operator import ge, gt
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from benchmarks.lrsnash import random_game
from gamelib import Game


def is_dominated(rows, action, weakly):
    """By HiGHS: unless it is a best response to some belief (a full-support one, if `weakly`)."""
    rows = np.array(rows, float)
    count = rows.shape[1]
    belief = linprog(
        np.zeros(count),
        A_ub=rows - rows[action],
        b_ub=np.zeros(len(rows)),
        A_eq=None if weakly else np.ones((1, count)),
        b_eq=None if weakly else [1],
        bounds=(int(weakly), None),
    )
    return not belief.success


@pytest.mark.parametrize("weakly", [False, True])
def test_dominance_against_the_dual_linear_program(weakly):
    rng, mixed = np.random.default_rng(0), 0
    for shape in [(5, 2), (6, 3), (5, 2, 2)] * 12:
        game = Game(*rng.integers(0, 6, (len(shape), *shape)))
        rows, found = game.matrix(0), game.dominated(0, weakly=weakly)
        names = [name for i, name in enumerate(game.actions[0]) if is_dominated(rows, i, weakly)]
        assert [each.action for each in found] == names
        for each in found:
            earned, own = np.array(each.by) @ rows, rows[game.actions[0].index(each.action)]
            assert sum(each.by) == 1 and min(each.by) >= 0
            assert all(map(gt if each.strictly else ge, earned, own)) and list(earned) != own
            mixed += 1 not in each.by
    assert mixed > 2


def test_an_action_that_only_a_mix_beats():
    game = Game.constant_sum([[3, 0], [0, 3], [1, 1]])
    assert not game.dominated(mixtures=False)
    assert game.dominated().text() == "- Row: R3 is strictly dominated by 1/2 R1 + 1/2 R2."


def test_striking_out_keeps_every_equilibrium():
    rng, shrunk = Random(0), 0
    for _ in range(40):
        game = random_game(4, 3, "0 to 9", rng)
        left = game.undominated()
        before, after = (
            sorted((eq.supports, eq.payoffs) for eq in each.equilibria()) for each in (game, left)
        )
        assert before == after and not left.dominated()
        shrunk += left.shape != game.shape
    assert shrunk > 20
