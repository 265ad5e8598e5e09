from fractions import Fraction as F
from math import sqrt
from random import Random

import pytest

from benchmarks.lrsnash import random_game
from gamelib import Game
from gamelib.experiments import Estimate
from gamelib.matrix.report import report
from gamelib.matrix.variants import odd_one_out, smuggling, vans
from gamelib.plots.growth import growth
from gamelib.plots.marks import Dots, Line, Text
from gamelib.plots.overview import overview
from gamelib.plots.simplex import best_response_regions, corners, regions


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def test_the_triangle_puts_each_equilibrium_and_each_action_in_its_place():
    chart, height = best_response_regions(vans(), 1), sqrt(3) / 2
    dots = {dots.label: dots.points[0] for dots in marks(chart, Dots) if dots.label}
    assert dots == {"1": (1, 0), "2": (0.25, height / 2), "3": (0.625, height / 2)}
    tips = {text.text: text.at for text in marks(chart, Text) if text.colour == "second"}
    assert tips == {"Beach": (0, 0), "Market": (1, 0), "Park": (0.5, height)}


def test_regions_hold_best_responses_and_fill_the_triangle():
    rng = Random(0)
    for _ in range(20):
        game, area = random_game(3, 4, "0 to 999", rng), 0
        for action, polygon in regions(game, 0).items():
            assert all(action in game.best_responses(1, mix) for mix in polygon)
            sides = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
            area += abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2
        assert area == F(1, 2)
        assert {eq.strategies[0] for eq in game.equilibria()} <= set(corners(game, 0))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Game.parse("1,0\n0,2"), "best-response curves"),
        (Game.parse("1,0\n0,2\n3,-1"), "each action of Row"),
        (Game.parse("1,0,3\n0,2,-1"), "each action of Column"),
        (Game.parse("1e400,0,3\n0,2,-1"), "How often"),
        (vans(), "triangle of Coffee's mixes"),
        (odd_one_out(), "How often"),
        (Game.parse("a,0\n0,1"), "against a"),
    ],
)
def test_each_kind_of_game_gets_its_figure(game, words):
    chart = overview(game, report(game))
    assert words in chart.alt and "<svg" in chart.sketch()


def test_a_larger_game_shows_the_chances_of_the_actions_in_use():
    chart = overview(smuggling(), report(smuggling()))
    names = dict(chart.y.ticks)
    shown = {names[text.at[1]]: text.text for text in marks(chart, Text)}
    assert (shown["Smuggler: Road"], shown["Guard: Road"], len(shown)) == ("22%", "56%", 6)


def test_growth_is_drawn_in_powers_of_ten():
    chart = growth({"Work": {2: Estimate(10, 10, 10), 3: Estimate(100, 90, 110)}}, alt="")
    assert marks(chart, Line)[0].points == [(2, 1), (3, 2)]
    assert chart.y.ticks[-1] == (3, "1,000")
