"""How the work of finding every equilibrium grows with the size of the game."""

from collections.abc import Mapping
from math import ceil, log10

from gamelib import prose
from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Axis, Line, Mark
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import band

COLOURS: tuple[Colour, ...] = ("fourth", "third", "ink")


def growth(counts: Mapping[str, Mapping[int, Estimate]], *, alt: str, caption: str = "") -> Chart:
    """Up to three counts against the number of actions, on a scale of powers of ten."""
    marks: list[Mark] = []
    for (name, by_size), colour in zip(counts.items(), COLOURS, strict=False):
        rows = [(size, log10(count.low), log10(count.high)) for size, count in by_size.items()]
        points = [(size, log10(count.value)) for size, count in by_size.items()]
        marks += [band(rows, colour), Line(points, colour, name)]
    sizes = sorted({size for by_size in counts.values() for size in by_size})
    top = ceil(max(log10(count.high) for by_size in counts.values() for count in by_size.values()))
    x = Axis("Actions for each player", sizes[0], sizes[-1], ticks=[(n, str(n)) for n in sizes])
    y = Axis("How many", 0, top, ticks=[(k, prose.count(10**k)) for k in range(top + 1)])
    return Chart(x, y, marks, alt=alt, caption=caption, height=320)
