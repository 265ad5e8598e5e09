"""Figures of simulated Fish matches."""

from collections.abc import Mapping
from dataclasses import replace

from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Axis, Dots, Line, Mark
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import band, bars
from gamelib.prose import percent

COLOURS: tuple[Colour, ...] = ("first", "second", "third")


def win_bars(rates: Mapping[str, Estimate], title: str, *, caption: str) -> Chart:
    """A bar and its interval for each match, beside the line of an even one."""
    chart = bars(
        rates,
        Axis(title, percent=True),
        intervals={name: (rate.low, rate.high) for name, rate in rates.items()},
        places=0,
        alt="; ".join(f"{name}: {percent(rate)}" for name, rate in rates.items()) + ".",
        caption=caption,
    )
    # One stroke a bar, as a full line would strike through the names.
    even = (
        Line([(0.5, -row - 0.44), (0.5, -row - 0.94)], width=1.2, dashed=True)
        for row in range(len(rates))
    )
    return replace(chart, marks=[*chart.marks, *even])


def win_curves(
    teams: Mapping[str, Mapping[int, Estimate]],
    setting: Axis,
    wins: tuple[float, float] = (0, 1),
    *,
    alt: str,
    caption: str,
) -> Chart:
    """Each team's win rate, in its band, against a setting that is given in percent."""
    even = [(setting.low, 0.5), (setting.high, 0.5)]
    marks: list[Mark] = [Line(even, "muted", width=1, dashed=True)]
    for (name, rates), colour in zip(teams.items(), COLOURS, strict=False):
        points = [(level / 100, rate) for level, rate in rates.items()]
        marks.append(band([(x, rate.low, rate.high) for x, rate in points], colour))
        marks += [Line(points, colour, name), Dots(points, colour, radius=3)]
    return Chart(setting, Axis("Games won", *wins, percent=True), marks, alt=alt, caption=caption)
