from fractions import Fraction as F
from math import hypot

import pytest

from gamelib.matrix.basketball import Endgame, down_by_two
from gamelib.plots import Dots, Line, Text
from gamelib.plots.basketball import ARC, comeback_map, court, shot_mix_lines, win_table


def marks(chart, kind, colour=None):
    return [m for m in chart.marks if isinstance(m, kind) and colour in (None, m.colour)]


def words(chart):
    return {text.at: text.text for text in marks(chart, Text)}


def test_the_two_is_inside_the_arc_and_the_three_outside():
    spots = {text: at for at, text in words(court()).items()}
    assert hypot(*spots["Two"]) < ARC < hypot(*spots["Three"])


@pytest.mark.parametrize("shot", ["Two", "Three"])
@pytest.mark.parametrize("defence", ["Guard two", "Guard three"])
def test_only_a_guarded_shooter_has_a_defender_close(shot, defence):
    chart = court(shot, defence, made=True)
    (x, y), basket = marks(chart, Line, "first")[0].points
    nearest = min(hypot(x - u, y - v) for u, v in marks(chart, Dots, "second")[0].points)
    assert basket == (0, 0)
    assert (nearest < 5) == defence.endswith(shot.lower())


def test_the_table_has_shots_down_and_defences_across():
    chart = win_table(down_by_two())
    assert words(chart) == {(0, 0): "16.5%", (1, 0): "35.0%", (0, -1): "50.0%", (1, -1): "15.0%"}
    assert chart.y.ticks == [(0, "Two"), (-1, "Three")]
    assert chart.x.ticks == [(0, "Guard two"), (1, "Guard three")]


def test_the_tent_peaks_at_the_best_share_of_threes():
    tent = shot_mix_lines(down_by_two()).marks[0]
    assert tent.points == [(0, F("0.165")), (F(37, 107), F(601, 2140)), (1, F("0.15"))]


def test_the_map_puts_each_chance_at_its_state():
    chart = comeback_map(Endgame())
    assert {at: text for at, text in words(chart).items() if "%" in text} == {
        (0, -3): "8.7%",
        (1, 0): "29.1%",
        (1, -1): "15.5%",
        (1, -3): "0.3%",
        (2, -1): "41.7%",
        (2, -2): "28.1%",
        (2, -3): "7.5%",
        (2, -4): "0.0%",
        (2, -5): "0.0%",
    }
    from_down_one = [line for line in marks(chart, Line, "second") if line.points[0] == (1, -1)]
    assert max(from_down_one, key=lambda line: line.width).points[1] == (2, -3)


def test_fouls_add_the_state_after_one_free_throw():
    assert (1, -2) in words(comeback_map(Endgame(fouls=True)))
