from math import sqrt

import pytest
from sympy import Symbol

from gamelib import Game
from gamelib.matrix.named import penalty_kick
from gamelib.plots import Line
from gamelib.plots.parameter import equilibria_against

a = Symbol("a")


def lines(chart, colour):
    return [mark for mark in chart.marks if isinstance(mark, Line) and mark.colour == colour]


def test_the_kicker_rises_and_the_keeper_falls_to_a_half():
    chart = equilibria_against(penalty_kick(a), 0, 1)
    for colour, name, formula in [
        ("first", "Kicker: Left", lambda x: x / (1 + x)),
        ("second", "Keeper: Left", lambda x: 1 / (1 + x)),
    ]:
        (line,) = (line for line in lines(chart, colour) if line.label == name)
        assert [y for _, y in line.points] == pytest.approx([formula(x) for x, _ in line.points])


def test_a_continuum_at_a_boundary_is_an_upright_stroke():
    chart = equilibria_against(penalty_kick(a), 0, 1)
    assert [(0, 0), (0, 1)] in [line.points for line in lines(chart, "first")]


def test_an_irrational_boundary_is_marked():
    chart = equilibria_against(Game.constant_sum([[a, 0], [0, 1], [1, -a]]), 0, 1)
    assert pytest.approx((sqrt(5) - 1) / 2) in [line.points[0][0] for line in lines(chart, "muted")]
