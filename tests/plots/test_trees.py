import pytest

from gamelib.plots import Line, Text
from gamelib.plots.trees import tree_diagram
from gamelib.trees.poker import kuhn


def test_only_forks_that_look_alike_are_joined():
    chart = tree_diagram(kuhn(), {"jack": ("Q", "J"), "king": ("Q", "K")}, alt="x", caption="")
    links = [mark for mark in chart.marks if isinstance(mark, Line) and mark.dashed]
    assert sorted((line.colour, line.points[0][0]) for line in links) == [
        ("first", 1),
        ("first", 3),
    ]
    payoffs = [mark.text for mark in chart.marks if isinstance(mark, Text) and mark.colour == "ink"]
    assert payoffs == ["+1", "−1", "+2", "+1", "+2", "−1", "−1", "−2", "+1", "−2"]


def test_a_second_deal_is_refused():
    with pytest.raises(ValueError, match="one deal"):
        tree_diagram(kuhn(), {"again": kuhn().start}, alt="x", caption="")
