import pytest

from gamelib.matrix.named import rock_paper_scissors
from gamelib.plots import Area, Text
from gamelib.plots.mosaic import mosaic


def test_the_wins_less_the_losses_cover_the_expected_payoff():
    chart = mosaic(rock_paper_scissors(), [0.4, 0.5, 0.1], [0.5, 0.1, 0.4])
    covered = dict.fromkeys(("first", "second", "muted"), 0)
    for cell in (mark for mark in chart.marks if isinstance(mark, Area)):
        (left, top), _, (right, bottom), _ = cell.points
        covered[cell.colour] += (right - left) * (top - bottom)
    assert covered == pytest.approx({"first": 0.42, "second": 0.29, "muted": 0.29})


def test_rows_run_down_and_an_unused_action_is_left_out():
    chart = mosaic(rock_paper_scissors(), [0.5, 0.5, 0], "Rock")
    assert chart.y.ticks == [(-0.25, "Rock"), (-0.75, "Paper")]
    assert [(m.at, m.text) for m in chart.marks if isinstance(m, Text)] == [((0.5, -0.75), "+50%")]
