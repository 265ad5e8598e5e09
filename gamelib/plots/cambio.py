"""Figures of simulated Cambio results, each with its intervals."""

from collections.abc import Mapping, Sequence

from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Line, Mark, Text
from gamelib.plots.palette import PLAYERS, Colour
from gamelib.plots.shapes import band, bars, heat_map, rectangle
from gamelib.prose import decimal


def per_hundred(gain: Estimate) -> str:
    """A change in the chance of winning, as games in a hundred: "0.7 ± 0.1"."""
    return f"{decimal(100 * gain.value, 1)} ± {decimal(100 * gain.error, 1)}"


def rate_bars(
    rates: Mapping[str, Estimate],
    *,
    players: int | None = None,
    high: float = 1,
    title: str = "Games won",
    colours: Mapping[str, Colour] | None = None,
    caption: str = "",
) -> Chart:
    """A bar for each win rate. Given the number of `players`, a dashed line is the fair share."""
    return bars(
        rates,
        Axis(title, 0, high, percent=True),
        intervals={name: (rate.low, rate.high) for name, rate in rates.items()},
        colours=colours,
        reference=1 / players if players else None,
        alt="; ".join(f"{name}: {rate}" for name, rate in rates.items()),
        caption=caption,
    )


def gain_bars(
    gains: Mapping[str, Estimate], title: str, low: float, high: float, *, caption: str
) -> Chart:
    """A bar for each gain, in games per hundred, coloured as in `gain_map`."""
    scaled = {name: 100 * gain for name, gain in gains.items()}
    return bars(
        scaled,
        Axis(title, low, high),
        intervals={name: (gain.low, gain.high) for name, gain in scaled.items()},
        colours={name: _colour(gain) for name, gain in gains.items()},
        alt="; ".join(f"{name}: {per_hundred(gain)}" for name, gain in gains.items()),
        caption=caption,
    )


def gain_map(
    gains: Sequence[Sequence[Estimate]],
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    full: float,
    titles: tuple[str, str] = ("", ""),
    alt: str,
    caption: str,
) -> Chart:
    """Gains in games per hundred: blue above zero, orange below, grey where the interval spans it.

    A gain of `full` or more has the deepest shade.
    """
    marks: list[Mark] = []
    for i, row in enumerate(gains):
        for j, gain in enumerate(row):
            depth = 0.1 + 0.45 * min(abs(gain.value) / full, 1)
            cell = rectangle(j - 0.48, -i - 0.46, j + 0.48, -i + 0.46)
            marks.append(Area(cell, _colour(gain), depth))
            text = decimal(100 * gain.value, 1)
            marks.append(Text((j, -i), "+" * (round(gain.value, 3) > 0) + text, halo=False))
    frame = heat_map([], rows, columns, titles=titles, alt=alt)
    error = 100 * max(gain.error for row in gains for gain in row)
    caption += f" Every figure is good to ± {decimal(error, 1)}."
    return Chart(frame.x, frame.y, marks, alt=alt, caption=caption, height=frame.height)


def banded_lines(curves: Mapping[str, Mapping[int, Estimate]]) -> list[Mark]:
    """A labelled line for each curve, on the band of its intervals."""
    marks: list[Mark] = []
    for colour, (name, curve) in zip(PLAYERS, curves.items(), strict=False):
        marks.append(band([(x, y.low, y.high) for x, y in curve.items()], colour))
        marks.append(Line(list(curve.items()), colour, name))
    return marks


def _colour(gain: Estimate) -> Colour:
    return "muted" if 0 in gain else "first" if gain.value > 0 else "second"
