"""Common shapes and charts, made from the four marks."""

from collections.abc import Callable, Mapping, Sequence
from typing import SupportsFloat

from gamelib import prose
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Line, Mark, Point, Text
from gamelib.plots.palette import Colour


def curve(f: Callable[[float], SupportsFloat], low: float = 0, high: float = 1) -> list[Point]:
    """Enough points of a function for it to look smooth."""
    xs = [low + (high - low) * k / 80 for k in range(81)]
    return [(x, f(x)) for x in xs]


def rectangle(x0: float, y0: float, x1: float, y1: float) -> list[Point]:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def band(rows: Sequence[tuple[float, float, float]], colour: Colour = "muted") -> Area:
    """An interval along a curve, from rows of (x, low, high)."""
    lower: list[Point] = [(x, low) for x, low, _ in rows]
    return Area([*lower, *((x, high) for x, _, high in reversed(rows))], colour)


def bars(
    values: Mapping[str, SupportsFloat],
    axis: Axis,
    *,
    alt: str,
    caption: str = "",
    intervals: Mapping[str, Sequence[float]] | None = None,
    colours: Mapping[str, Colour] | None = None,
    reference: float | None = None,
    places: int = 1,
) -> Chart:
    """Level bars from zero, each under its name and value; `reference` adds a dashed line."""
    show = prose.percent if axis.percent else prose.decimal
    marks: list[Mark] = []
    for row, (name, value) in enumerate(values.items()):
        y, colour = -row - 0.68, (colours or {}).get(name, "first")
        marks.append(Area(rectangle(0, y - 0.18, float(value), y + 0.18), colour, 0.8))
        if intervals and name in intervals:
            low, high = intervals[name]
            marks.append(Line([(low, y), (high, y)], width=1.5))
            marks += [Line([(x, y - 0.1), (x, y + 0.1)], width=1.5) for x in (low, high)]
        marks.append(Text((axis.low, y + 0.42), f"{name}: {show(value, places)}", align="left"))
    if reference is not None:
        marks.append(Line([(reference, 0), (reference, -len(values))], width=1.2, dashed=True))
    names = Axis("", -len(values), 0, ticks=())
    return Chart(axis, names, marks, alt=alt, caption=caption, height=60 + 40 * len(values))


def heat_map(
    shares: Sequence[Sequence[SupportsFloat]],
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    alt: str,
    caption: str = "",
    titles: tuple[str, str] = ("", ""),
    texts: Sequence[Sequence[str]] | None = None,
    colour: Colour = "first",
) -> Chart:
    """A grid shaded by shares from 0 to 1. Each cell shows its share, or its entry of `texts`."""
    marks: list[Mark] = []
    for i, row in enumerate(shares):
        for j, share in enumerate(row):
            cell = rectangle(j - 0.48, -i - 0.46, j + 0.48, -i + 0.46)
            # Never so dark that the text is lost.
            marks.append(Area(cell, colour, 0.04 + 0.52 * float(share)))
            marks.append(Text((j, -i), texts[i][j] if texts else prose.percent(share), halo=False))
    down = [(-i, name) for i, name in enumerate(rows)]
    y = Axis(titles[0], 0.5 - len(rows), 0.5, ticks=down, grid=False)
    x = Axis(titles[1], -0.5, len(columns) - 0.5, ticks=list(enumerate(columns)), grid=False)
    return Chart(x, y, marks, alt=alt, caption=caption, height=82 + 30 * len(rows))
