"""What an unknown card may be worth."""

from gamelib.cambio.odds import Unseen
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Line, Mark, Text
from gamelib.plots.shapes import rectangle
from gamelib.prose import count, decimal


def unseen_chart(unseen: Unseen, caption: str = "") -> Chart:
    """A column for each number of points, and a line at their mean."""
    chances = {points: copies / len(unseen) for points, copies in unseen.counts.items()}
    top, mean = max(0.3, *chances.values()) * 1.15, float(unseen.mean)
    marks: list[Mark] = [
        Area(rectangle(points - 0.4, 0, points + 0.4, chance), "first", 0.8)
        for points, chance in chances.items()
    ]
    marks.append(Line([(mean, 0), (mean, top)], "second", dashed=True))
    label = f"average {decimal(mean)}"
    if mean > 3:
        marks.append(Text((mean, top), label, "second", align="right", shift=(-6, -10)))
    else:
        marks.append(Text((mean, top), label, "second", align="left", shift=(6, -10)))
    values = list(Unseen(rules=unseen.rules).counts)
    ticks = [(points, count(points)) for points in values]
    x = Axis("Points", values[0] - 0.7, values[-1] + 0.7, ticks=ticks, grid=False)
    alt = f"The chance of each value among {len(unseen)} unseen cards, with {label}."
    return Chart(
        x, Axis("Chance", 0, top, percent=True), marks, alt=alt, caption=caption, height=210
    )
