"""Figures of the classroom trial."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import floor
from typing import TYPE_CHECKING

from gamelib.experiments import Estimate
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Mark, Point, Text
from gamelib.plots.palette import PLAYERS
from gamelib.plots.shapes import rectangle
from gamelib.prose import interval, percent

if TYPE_CHECKING:
    from gamelib.trial.analysis import Analysis


def against_luck(analysis: "Analysis") -> Chart:
    """The taught group's share and its interval, over the shares that luck alone would give."""
    share, prize = analysis.share, analysis.design.game.prize
    start, width = _bins(analysis.by_luck)
    counts = Counter(floor((luck - start) / width + 0.51) for luck in analysis.by_luck)
    marks: list[Mark] = []
    for place, count in sorted(counts.items()):
        middle, height = start + place * width, count / max(counts.values())
        bar = rectangle(middle - 0.45 * width, 0, middle + 0.45 * width, height)
        marks.append(Area(bar, "muted", 0.4))
    side = 0.02 if share.value >= 0.5 else 0.98
    title = "Simulated class" if analysis.design.simulated else "Your class"
    marks += [
        Line([(0.5, 0), (0.5, 1.4)], "muted", width=1, dashed=True),
        Line([(share.value, 0), (share.value, 1.25)], "first", width=1),
        Line([(share.low, 1.25), (share.high, 1.25)], "first", width=3),
        Dots([(share.value, 1.25)], "first", radius=5.5),
        Text((min(max(share.value, 0.25), 0.75), 1.5), f"{title}: {percent(share)}", "first"),
        Text((side, 0.8), "Luck alone", "muted", align="left" if side < 0.5 else "right"),
    ]
    return Chart(
        Axis(f"{prize.capitalize()} won by the taught group", percent=True),
        Axis("", 0, 1.65, ticks=()),
        marks,
        alt=f"{title}: the taught group won {percent(share)} of the {prize}, with a 95% interval "
        f"from {interval(share.low, share.high, 0)}.",
        caption=f"{title}. The blue bar is the 95% interval, and no effect is the dashed line. The "
        "grey hill is what the same results would have shown under other draws of the groups.",
        height=240,
    )


def _bins(shares: Sequence[float], width: float = 0.035) -> tuple[float, float]:
    """A bar's middle and its width. Whole wins fall on a comb, so each bar gets as many teeth."""
    (start, _), *others = Counter(round(share, 6) for share in shares).most_common(4)
    tooth = min((abs(other - start) for other, _ in others), default=width)
    return start, tooth * max(round(width / tooth), 1)


def promise_kept(
    planned: Mapping[str, Sequence[Point]],
    among_equals: Mapping[str, Sequence[Point]],
    seen: Mapping[str, Sequence[tuple[Estimate, Estimate]]],
    caption: str,
) -> Chart:
    """For each game, the planned chance of finding an effect, and how often trials found one."""
    marks: list[Mark] = [Line([(0.5, 0.8), (0.85, 0.8)], "muted", width=1, dashed=True)]
    for colour, (name, curve) in zip(PLAYERS, planned.items(), strict=False):
        marks.append(Area([*curve, *reversed(among_equals[name])], colour))
        marks.append(Line(curve, colour, name))
        for share, found in seen[name]:
            marks.append(Line([(share, found.low), (share, found.high)], colour, width=1.5))
            marks.append(Dots([(share, found)], colour, radius=3, hollow=True))
    return Chart(
        Axis("The taught group's true share", 0.5, 0.85, percent=True),
        Axis("Trials that report an effect", percent=True),
        marks,
        alt="The chance of reporting an effect rises with the true effect. Simulated classes lie "
        "above the planned curves, close to those for a class of equals.",
        caption=caption,
    )
