from gamelib.experiments import Estimate
from gamelib.plots import Line
from gamelib.plots.rates import rate_bars


def test_the_fair_share_is_marked_on_each_bar_only_when_the_players_are_given():
    def dashes(**table):
        chart = rate_bars({"A": Estimate(0.3, 0.2, 0.4), "B": Estimate(0.2, 0.1, 0.3)}, **table)
        lines = (mark for mark in chart.marks if isinstance(mark, Line) and mark.dashed)
        return [{x for x, _ in line.points} for line in lines]

    assert dashes(players=4) == [{0.25}, {0.25}]
    assert dashes() == []
