"""Figures of the last seconds of a basketball game."""

from dataclasses import replace
from fractions import Fraction
from math import cos, radians, sin

from gamelib.matrix import Game
from gamelib.matrix.basketball import GUARD_THREE, GUARD_TWO, HOLD, THREE, TWO, Endgame
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Mark, Point, Text
from gamelib.plots.matrix import guarantee_lines
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import heat_map, rectangle
from gamelib.prose import percent

# The court, in feet from the basket.
ARC, BASELINE = 23.75, 5.25
SPOTS: dict[str, tuple[float, float]] = {TWO: (-7.0, -11.0), THREE: (13.0, -22.5)}


def _around_basket(distance: float, degrees: float) -> Point:
    return distance * sin(radians(degrees)), -distance * cos(radians(degrees))


DEFENDERS = {
    GUARD_TWO: [_around_basket(10, angle) for angle in (-75, -38, 0, 38, 75)],
    GUARD_THREE: [_around_basket(22, angle) for angle in (-62, -31, 0, 28, 62)],
}


def on_court(play: list[Mark], alt: str) -> Chart:
    """Half a court from above, with some marks on it."""
    arc = [_around_basket(ARC, angle) for angle in range(-68, 69, 4)]
    line = [(arc[0][0], BASELINE), *arc, (arc[-1][0], BASELINE)]
    floor: list[Mark] = [
        Area(rectangle(-25, -27, 25, BASELINE), "fifth", 0.08),
        Area(line, "fifth", 0.12),
        Line(line, "muted", width=1.5),
        Line([(-3, 1.4), (3, 1.4)], width=3),
        Dots([(0, 0)], radius=7, hollow=True),
        Text((3.8, 1.4), "basket", "muted", align="left", halo=False),
    ]
    x, y = Axis("", -25, 25, ticks=()), Axis("", -27, BASELINE, ticks=())
    return Chart(x, y, floor + play, alt=alt, height=258)


def court(shot: str | None = None, defence: str | None = None, made: bool = False) -> Chart:
    """The two shots on offer, or one shot against one defence."""
    marks: list[Mark] = []
    for name in [shot] if shot else SPOTS:
        marks.append(Dots([SPOTS[name]], "first", radius=8))
        marks.append(Text(SPOTS[name], name, "first", shift=(0, -18), halo=False))
    alt = "Half a court. A shot from inside the arc scores two points, and from outside it three."
    if shot and defence:
        end = (0, 0) if made else (-1.8, 0.2)
        marks += [
            Dots(DEFENDERS[defence], "second", radius=6),
            Line([SPOTS[shot], end], "first", dashed=True),
            Dots([end], "first", radius=4),
            Text((-3.8, 1.4), "In!" if made else "Missed", "first", align="right", halo=False),
            Text((-24, -25), defence, "second", align="left", halo=False),
        ]
        alt = f"{shot} against {defence}: the shot {'goes in' if made else 'misses'}."
    return on_court(marks, alt)


def win_table(game: Game, *, caption: str = "") -> Chart:
    """The offence's chance of winning in each cell, shaded more darkly where it is greater."""
    wins = game.matrix(0)
    most = max(map(max, wins)) or 1
    texts = [[percent(win, 1) for win in row] for row in wins]
    shots, defences = game.actions
    alt = " ".join(
        f"{shot} against {defence} wins {text}."
        for shot, row in zip(shots, texts, strict=True)
        for defence, text in zip(defences, row, strict=True)
    )
    return heat_map(
        [[win / most for win in row] for row in wins],
        shots,
        defences,
        titles=("Offence: chance of winning", "Defence"),
        texts=texts,
        alt=alt,
        caption=caption,
    )


def shot_mix_lines(game: Game, *, at: Fraction | None = None, caption: str = "") -> Chart:
    """The offence's chance of winning against each defence, by how often it shoots the three."""
    chart = guarantee_lines(game, 0, 1, at=at, caption=caption)
    top = 1.1 * float(max(map(max, game.matrix(0)))) or 1
    wins = Axis("Offence: chance of winning", 0, top, percent=True, colour="first")
    # Both axes are percentages, so the peak's label says which one it reads.
    marks = [
        replace(m, label=f"{m.label} threes") if isinstance(m, Dots) and m.label else m
        for m in chart.marks
    ]
    return replace(chart, y=wins, marks=marks)


def standing(margin: int) -> str:
    """`-2` as "Down 2"."""
    return f"{'Up' if margin > 0 else 'Down'} {abs(margin)}" if margin else "Level"


def comeback_map(endgame: Endgame, *, caption: str = "") -> Chart:
    """Every state that can follow down by three with three possessions left, and its worth."""
    scores = (0, 1, 2, 3) if endgame.fouls else (0, 2, 3)
    worth = {(0, -3): endgame.win_chance(-3, 3)}
    marks: list[Mark] = []
    for points in scores:
        margin = points - 3
        worth[1, margin] = endgame.after(margin, 2)
        marks.append(Line([(0, -3), (1, margin)], "first", width=1.5))
        marks.append(Text((0.55, -3 + 0.55 * points), f"+{points}", "first"))
        if margin == 0:
            marks.append(Text((1, 0), "they shoot last", "second", align="left", shift=(29, 0)))
            continue
        throws = list(endgame.other.free_throws(-margin, 2))
        for made in range(3):
            chance = sum(ending.chance for ending in throws if ending.points == made)
            worth[2, margin - made] = endgame.win_chance(margin - made, 1)
            path = [(1, margin), (2, margin - made)]
            marks.append(Line(path, "second", width=0.5 + 8 * float(chance), opacity=0.6))
    if endgame.equilibrium(-3, 3).supports[0] == (HOLD,):
        marks.append(Text((0, -3), "we hold the ball", "first", align="left", shift=(-23, 36)))
    for state, chance in worth.items():
        colour: Colour = "second" if state[0] == 1 else "first"
        marks.append(Dots([state], colour, radius=23, hollow=True))
        marks.append(Text(state, percent(chance, 1), halo=False))
    stages = ["Our ball", "Their ball", "Our last shot"]
    alt = "Our chance of winning. " + " ".join(
        f"{stages[stage]}, {standing(margin).lower()}: {percent(chance, 1)}."
        for (stage, margin), chance in sorted(worth.items())
    )
    x = Axis("", -0.2, 2.2, ticks=list(enumerate(stages)), grid=False)
    y = Axis("", -5.4, 0.4, ticks=[(m, standing(m)) for m in range(-5, 1)], grid=False)
    return Chart(x, y, marks, alt=alt, caption=caption, height=340)
