import re
from xml.etree import ElementTree

import pytest

from gamelib.plots import Area, Axis, Chart, Dots, Line, Text, bars, heat_map, rectangle
from gamelib.plots.painters.layout import Frame, text_width

CHART = Chart(
    Axis("across", 0, 10),
    Axis("up", -1, 1),
    [
        Area(rectangle(1, 0, 2, 0.5)),
        Line([(0, -1), (10, 0.5)], "first", "rising"),
        Line([(0, -0.95), (10, 0.55)], "second", "close by"),
        Dots([(9, 0.9)], "third", "a <dot> & $x$"),
    ],
    alt='A "test"',
)


def test_matplotlib_gets_the_data_with_axes_running_right_and_up():
    (axes,) = CHART.figure().axes
    assert axes.lines[-3].get_xydata().tolist() == [[0, -1], [10, 0.5]]
    assert axes.lines[-1].get_xydata().tolist() == [[9, 0.9]]
    assert not axes.xaxis_inverted() and not axes.yaxis_inverted()


def test_both_painters_put_a_dot_at_the_same_pixel_in_the_top_right():
    quick = re.search(r'<circle cx="([\d.]+)" cy="([\d.]+)"', CHART.sketch()).groups()
    full = re.search(r'<use [^>]*x="([\d.]+)" y="([\d.]+)"', CHART._repr_html_()).groups()
    x, y = map(float, quick)
    assert (x, y) == pytest.approx(tuple(map(float, full)), abs=0.06)
    assert x > 300 and y < 60


def test_page_drawing_is_the_same_every_time_and_follows_the_theme():
    assert CHART._repr_html_() == CHART._repr_html_()
    assert "var(--gl-first," in CHART._repr_html_()


def test_words_stay_words():
    figure = ElementTree.fromstring(CHART.sketch())
    assert figure[0].get("aria-label") == 'A "test"'
    assert "a <dot> & $x$" in [text.text for text in figure.iter("text")]


def test_labels_of_close_lines_do_not_overlap():
    frame = Frame.of(CHART)
    (x0, y0), (x1, y1) = (
        frame.pixel(word.at) for word in frame.lettering() if word.text in ("rising", "close by")
    )
    assert abs(y0 - y1) > 12 or abs(x0 - x1) > (text_width("rising") + text_width("close by")) / 2


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis(percent=True), ["0%", "20%", "40%", "60%", "80%", "100%"]),
        (
            Axis("", 0.495, 0.52, percent=True),
            ["49.5%", "50.0%", "50.5%", "51.0%", "51.5%", "52.0%"],
        ),
        (Axis("", -6.5, 3), ["−6", "−4", "−2", "0", "2"]),
    ],
)
def test_ticks_are_round(axis, texts):
    assert [text for _, text in axis.labelled_ticks()] == texts


def test_bars_reach_their_values_from_the_top_down():
    chart = bars({"a": 0.2, "b": 0.7}, Axis(percent=True), alt="bars", intervals={"b": (0.6, 0.8)})
    first, second = (mark.points for mark in chart.marks if isinstance(mark, Area))
    assert (first[1][0], second[1][0]) == (0.2, 0.7)
    assert first[0][1] > second[0][1]
    whisker = next(mark for mark in chart.marks if isinstance(mark, Line))
    assert [x for x, _ in whisker.points] == [0.6, 0.8]


def test_heat_map_puts_each_share_at_its_row_and_column():
    chart = heat_map([[0.1, 0.2], [0.3, 0.4]], ["top", "bottom"], ["left", "right"], alt="grid")
    columns, rows = dict(chart.x.labelled_ticks()), dict(chart.y.labelled_ticks())
    cells = {(rows[m.at[1]], columns[m.at[0]]): m.text for m in chart.marks if isinstance(m, Text)}
    assert cells["top", "right"] == "20%" and cells["bottom", "left"] == "30%"


def test_saves_a_png(tmp_path):
    CHART.save(tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
