from gamelib.experiments import Estimate
from gamelib.plots import Area, Text
from gamelib.plots.cambio import gain_map


def test_a_gain_map_colours_only_what_is_clear_of_zero():
    gains = [
        [Estimate(0.02, 0.01, 0.03), Estimate(0.005, -0.01, 0.02), Estimate(-0.1, -0.11, -0.09)]
    ]
    chart = gain_map(gains, ["a"], "xyz", full=0.05, titles=("", ""), alt="", caption="Gains.")
    assert [m.colour for m in chart.marks if isinstance(m, Area)] == ["first", "muted", "second"]
    assert [m.text for m in chart.marks if isinstance(m, Text)] == ["+2.0", "+0.5", "−10.0"]
    assert chart.caption.endswith("± 1.5.")
