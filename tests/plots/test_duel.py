from gamelib.plots import Area, Dots, Line, Text
from gamelib.plots.duel import hands_map, hundred_openings, mix_bars, move_lines


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def test_move_lines_mark_the_chosen_rate():
    chart = move_lines("Rate", [0, 1], {"ask": [0.9, 0.2], "back": [0.3, 0.8]}, at=1, alt="x")
    lines = {line.label: line.points for line in marks(chart, Line) if line.label}
    assert lines == {"new card": [(0, 0.9), (1, 0.2)], "ask back": [(0, 0.3), (1, 0.8)]}
    assert [dots.points for dots in marks(chart, Dots)] == [[(1, 0.2)], [(1, 0.8)]]


def test_a_hundred_openings_share_out_the_dots():
    groups = [dots.points for dots in marks(hundred_openings(0.254, 0.414), Dots)]
    assert list(map(len, groups)) == [25, 42, 33]
    assert len({point for group in groups for point in group}) == 100


def test_mix_bars_share_out_each_row():
    chart = mix_bars({1: {"troll": 0.25, "ask": 0.75, "back": 0}, 2: {"back": 1}}, "", caption="")
    spans = [sorted({x for x, _ in area.points}) for area in marks(chart, Area)]
    assert spans == [[0, 0.75], [0.75, 1], [0, 1]]
    assert chart.alt == "1 card: new card 75%, troll 25%; 2 cards: ask back 100%."


def test_hands_map_puts_the_opener_down_the_side():
    chart = hands_map({(1, 1): 0.1, (1, 2): 0.2, (2, 1): 0.3}, alt="x", caption="")
    assert {text.at: text.text for text in marks(chart, Text)} == {
        (0, 0): "10%",
        (1, 0): "20%",
        (0, -1): "30%",
    }
