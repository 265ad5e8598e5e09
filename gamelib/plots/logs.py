"""Figures of real play beside the theory."""

from collections.abc import Mapping, Sequence
from math import floor

from gamelib.experiments import Estimate
from gamelib.experiments.significance import switch_chances, switches
from gamelib.logs.play import Play
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Mark, Text
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import rectangle
from gamelib.prose import percent


def cost_of_habits(play: Play) -> Chart:
    """What each mix guarantees, and where a player's mix and their order of choices leave them."""
    share, spotted = play.share, play.against_spotter
    corners = sorted({float(play.ideal), *(k / 50 for k in range(51))})
    top = min(1, (floor(10 * max(spotted.high, float(play.value))) + 2) / 10)
    marks: list[Mark] = [
        Area(rectangle(share.low, 0, share.high, top), "first", 0.12),
        Line([(mix, play.guaranteed_by(mix)) for mix in corners], "muted"),
        Line([(share, spotted.low), (share, spotted.high)], "second", width=1.5),
        Dots([(play.ideal, play.value)], "ink", "equilibrium", hollow=True, radius=6),
        Dots([(share, spotted)], "second", "against the spotter"),
        Dots([(share, play.guarantee)], "first", "mix played", radius=3.5),
    ]
    alt = (
        f"The equilibrium guarantees {percent(play.value)} of rounds. The mix played guarantees "
        f"{percent(play.guarantee)}, and against the spotter these choices win {percent(spotted)}."
    )
    caption = (
        "The grey line is what each mix guarantees. The band and the whisker are 95% intervals."
    )
    x = Axis(f"{play.actions[0]}, as a share of rounds", percent=True)
    return Chart(
        x, Axis("Chance of winning", 0, top, percent=True), marks, alt=alt, caption=caption
    )


def shuffled_switches(choices: Sequence[object], caption: str = "") -> Chart:
    """How many switches a shuffle of these choices makes, and how many they really have."""
    first, seen = choices.count(choices[0]), switches(choices)
    chances = switch_chances(first, len(choices) - first)
    peak = max(chances.values())
    shown = [seen, *(count for count, chance in chances.items() if chance > peak / 500)]
    marks: list[Mark] = [
        Area(rectangle(count - 0.42, 0, count + 0.42, chance), "first", 0.7)
        for count, chance in chances.items()
        if min(shown) <= count <= max(shown)
    ]
    usual = max(chances, key=chances.__getitem__)
    marks += [
        Text((usual, peak), "shuffled", "first", shift=(0, 10)),
        Line([(seen, 0), (seen, 0.6 * peak)], "second"),
        Text((seen, 0.6 * peak), "as played", "second", shift=(0, 10)),
    ]
    x = Axis("Switches", min(shown) - 3, max(shown) + 3, grid=False)
    alt = f"Shuffles make about {usual} switches, and the choices as played make {seen}."
    y = Axis("Share of shuffles", 0, 1.2 * peak, percent=True)
    return Chart(x, y, marks, alt=alt, caption=caption, height=230)


def whiskers(
    groups: Sequence[Mapping[str, Estimate]], axis: Axis, *, alt: str, caption: str = ""
) -> Chart:
    """A dot and its interval for each estimate, and a colour for each group."""
    colours: Sequence[Colour] = ("first", "second")
    marks: list[Mark] = []
    names, y = [], 0.0
    for number, group in enumerate(groups):
        for name, estimate in group.items():
            colour = colours[number % 2]
            marks.append(Line([(estimate.low, y), (estimate.high, y)], colour))
            marks.append(Dots([(estimate, y)], colour))
            names.append((y, name))
            y -= 1
        y -= 0.5
    down = Axis("", y + 0.9, 0.6, ticks=names, grid=False)
    return Chart(axis, down, marks, alt=alt, caption=caption, height=round(50 - 28 * y))
