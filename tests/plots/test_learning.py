from fractions import Fraction

import pytest

from gamelib.matrix.learning import State, lap
from gamelib.matrix.named import matching_pennies, predator_and_prey
from gamelib.plots import Dots, Line
from gamelib.plots.learning import arrowhead, history, nudge_arrows, orbits

FOREST = predator_and_prey()
PATH = [State(0.1, 0.2), State(0.3, 0.4), State(0.5, 0.9)]


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def test_an_orbit_has_the_predator_across_and_the_prey_up():
    chart = orbits(FOREST, [PATH])
    assert chart.x.title.startswith("Predator") and chart.y.title.startswith("Prey")
    assert marks(chart, Line)[0].points == PATH
    assert [dots.points for dots in marks(chart, Dots)] == [
        [(0.1, 0.2)],
        [(Fraction(2, 3), Fraction(4, 5))],
    ]


def test_a_long_path_is_thinned_but_keeps_its_ends():
    path = lap(FOREST, (0.5, 0.5))
    (line,) = marks(orbits(FOREST, [path]), Line)
    assert len(line.points) <= 301 and (line.points[0], line.points[-1]) == (path[0], path[-1])


def test_a_history_gives_each_player_their_own_share_and_level():
    lines = {(m.colour, m.dashed): m.points for m in history(FOREST, PATH, seasons=10).marks}
    assert lines["first", False] == [(0, 0.1), (1, 0.3), (2, 0.5)]
    assert lines["second", False] == [(0, 0.2), (1, 0.4), (2, 0.9)]
    assert lines["first", True] == [(0, Fraction(2, 3)), (10, Fraction(2, 3))]
    assert lines["second", True] == [(0, Fraction(4, 5)), (10, Fraction(4, 5))]


def test_the_arrows_of_matching_pennies_stay_inside_and_spare_the_centre():
    arrows = dict(line.points for line in marks(nudge_arrows(matching_pennies()), Line))
    assert len(arrows) == 80 and (0.5, 0.5) not in arrows
    assert all(0 <= share <= 1 for tip in arrows.values() for share in tip)
    assert arrows[1, 1] == pytest.approx((1, 0.92))  # Both show heads: the mismatcher leaves.
    assert arrows[0, 1] == pytest.approx((0.08, 1))


def test_an_arrowhead_points_forwards():
    assert arrowhead((1, 0), (0, 0), "ink", 0.5).points == [(1, 0), (0.5, 0.25), (0.5, -0.25)]
