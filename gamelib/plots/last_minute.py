"""Figures of the last minute: a play on the court, what waiting is worth, and real counts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gamelib.experiments import Estimate
from gamelib.matrix.basketball import FOUL
from gamelib.plots.basketball import DEFENDERS, SPOTS, on_court
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Axis, Dots, Line, Mark, Text
from gamelib.plots.palette import PLAYERS, Colour
from gamelib.plots.shapes import bars

ENTRY, THROW_LINE = (-16.0, -26.0), (0.0, -13.75)
CHASERS = ((-2.5, 1.5), (2.5, 1.5), (0, 3))  # Feet from the ball.


def play_on_court(
    shot: str, defence: str, *, ours: bool, progress: float, made: bool | None = None
) -> Chart:
    """The ball, some share of the way to its shot. `made` is None until it has been shot."""
    attack: Colour = "first" if ours else "second"
    guard: Colour = "second" if ours else "first"
    (x0, y0), (x1, y1) = ENTRY, SPOTS[shot]
    x, y = x0 + progress * (x1 - x0), y0 + progress * (y1 - y0)
    chasers = [(x + across, y + up) for across, up in CHASERS]
    marks: list[Mark] = [
        Dots(chasers if defence == FOUL else DEFENDERS[defence], guard, radius=6),
        Text((24, -25.5), defence, guard, align="right", halo=False),
        Dots([(x, y)], attack, radius=8),
    ]
    if made is not None:
        marks += _flight((x, y), made, attack)
    return on_court(marks, f"{'Your' if ours else 'Their'} ball: {shot} against {defence}.")


def throw_on_court(*, ours: bool, made: bool) -> Chart:
    colour: Colour = "first" if ours else "second"
    marks = [Dots([THROW_LINE], colour, radius=8), *_flight(THROW_LINE, made, colour)]
    return on_court(marks, f"A free throw {'goes in' if made else 'misses'}.")


def _flight(start: tuple[float, float], made: bool, colour: Colour) -> list[Mark]:
    end = (0, 0) if made else (-1.8, 0.2)
    return [
        Line([start, end], colour, dashed=True),
        Dots([end], colour, radius=4),
        Text((-3.8, 1.4), "In!" if made else "Missed", colour, align="right", halo=False),
    ]


def against_the_clock(
    curves: Mapping[str, Mapping[int, float]],
    clock: str,
    wins: Axis,
    *,
    alt: str,
    caption: str,
    peaks: bool = False,
) -> Chart:
    """A line for each curve, with the clock running down from left to right."""
    marks: list[Mark] = []
    for colour, (name, curve) in zip(PLAYERS, curves.items(), strict=False):
        marks.append(Line([(-seconds, y) for seconds, y in curve.items()], colour, name))
        if peaks:
            best = max(curve, key=curve.__getitem__)
            marks.append(Dots([(-best, curve[best])], colour))
    most = max(max(curve) for curve in curves.values())
    ticks = [(-seconds, str(seconds)) for seconds in range(0, most + 1, 10 if most > 25 else 5)]
    x = Axis(clock, -most - 0.5, 0.5, ticks=ticks)
    return Chart(x, wins, marks, alt=alt, caption=caption)


def counted_bars(
    counts: Mapping[str, Sequence[int]],
    title: str,
    *,
    caption: str,
    high: float = 1,
    reference: float | None = None,
) -> Chart:
    """A bar for each (successes, cases), with its 95% interval."""
    rates = {
        f"{name} ({successes} of {cases})": Estimate.proportion(successes, cases)
        for name, (successes, cases) in counts.items()
    }
    chart = bars(
        rates,
        Axis(title, 0, high, percent=True),
        intervals={name: (rate.low, rate.high) for name, rate in rates.items()},
        places=0,
        alt="; ".join(f"{name}: {rate}" for name, rate in rates.items()),
        caption=caption,
    )
    if reference is None:
        return chart
    # One stroke a bar, as a full line would strike through the names.
    strokes = [
        Line([(reference, -row - 0.44), (reference, -row - 0.94)], "second", width=2.5)
        for row in range(len(rates))
    ]
    return replace(chart, marks=[*chart.marks, *strokes])
