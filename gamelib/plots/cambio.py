"""Figures of what a change of play gains at Cambio, each with its intervals."""

from collections.abc import Mapping, Sequence

from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Mark, Text
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import bars, heat_map, rectangle
from gamelib.prose import decimal


def per_hundred(gain: Estimate) -> str:
    """A change in the chance of winning, as games in a hundred: "0.7 ± 0.1"."""
    return f"{decimal(100 * gain.value, 1)} ± {decimal(100 * gain.error, 1)}"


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
            sign = "+" if round(gain.value, 3) > 0 else ""
            marks.append(Text((j, -i), sign + decimal(100 * gain.value, 1), halo=False))
    frame = heat_map([], rows, columns, titles=titles, alt=alt)
    error = 100 * max(gain.error for row in gains for gain in row)
    caption += f" Every figure is good to ± {decimal(error, 1)}."
    return Chart(frame.x, frame.y, marks, alt=alt, caption=caption, height=frame.height)


def _colour(gain: Estimate) -> Colour:
    return "muted" if 0 in gain else "first" if gain.value > 0 else "second"
