"""Figures of simulated win rates, each with its interval."""

from collections.abc import Mapping
from dataclasses import replace

from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Axis, Dots, Line, Mark
from gamelib.plots.palette import PLAYERS, Colour
from gamelib.plots.shapes import band, bars

COLOURS: tuple[Colour, ...] = ("first", "second", "third")


def rate_bars(
    rates: Mapping[str, Estimate],
    title: str = "Games won",
    *,
    players: int | None = None,
    high: float = 1,
    places: int = 1,
    colours: Mapping[str, Colour] | None = None,
    caption: str = "",
) -> Chart:
    """A bar for each win rate. Given how many `players` or teams, dashes mark the fair share."""
    chart = bars(
        rates,
        Axis(title, 0, high, percent=True),
        intervals={name: (rate.low, rate.high) for name, rate in rates.items()},
        colours=colours,
        places=places,
        alt="; ".join(f"{name}: {rate}" for name, rate in rates.items()),
        caption=caption,
    )
    if not players:
        return chart
    # One stroke a bar, as a full line would strike through the names.
    fair = (
        Line([(1 / players, -row - 0.44), (1 / players, -row - 0.94)], width=1.2, dashed=True)
        for row in range(len(rates))
    )
    return replace(chart, marks=[*chart.marks, *fair])


def banded_lines(curves: Mapping[str, Mapping[int, Estimate]]) -> list[Mark]:
    """A labelled line for each curve, on the band of its intervals."""
    marks: list[Mark] = []
    for colour, (name, curve) in zip(PLAYERS, curves.items(), strict=False):
        marks.append(band([(x, y.low, y.high) for x, y in curve.items()], colour))
        marks.append(Line(list(curve.items()), colour, name))
    return marks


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
