"""Figures of mixes on the move, in a 2×2 game."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import hypot

from gamelib import prose
from gamelib.matrix import Game
from gamelib.matrix.learning import State, nudge
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Mark, Point
from gamelib.plots.matrix import chance_axis
from gamelib.plots.palette import PLAYERS, Colour

MOST_POINTS = 300  # On one curve: more would not show.


def square(game: Game, marks: Sequence[Mark], *, alt: str, caption: str = "") -> Chart:
    """Every pair of mixes: the row player's first action across, and the column player's up."""
    x, y = (chance_axis(game, player, 0) for player in (0, 1))
    return Chart(x, y, marks, alt=alt, caption=caption, height=340)


def arrowhead(tip: Point, behind: Point, colour: Colour, size: float = 0.035) -> Area:
    """The head of an arrow in the square, pointing from `behind` to `tip`."""
    x, y = map(float, tip)
    dx, dy = x - float(behind[0]), y - float(behind[1])
    scale = size / (hypot(dx, dy) or 1)
    dx, dy = dx * scale, dy * scale
    return Area(
        [(x, y), (x - dx - dy / 2, y - dy + dx / 2), (x - dx + dy / 2, y - dy - dx / 2)], colour, 1
    )


def equilibrium_dots(game: Game, label: str = "equilibrium") -> Dots:
    points = [(eq.strategies[0][0], eq.strategies[1][0]) for eq in game.equilibria()]
    return Dots(points, label=label)


def nudge_arrows(game: Game, *, caption: str = "") -> Chart:
    """The direction in which Nash's map moves each pair of mixes."""
    marks: list[Mark] = []
    for p, q in product([Fraction(k, 8) for k in range(9)], repeat=2):
        row, column = nudge(game, [p, 1 - p], [q, 1 - q])
        dx, dy = float(row[0] - p), float(column[0] - q)
        if length := hypot(dx, dy):
            tip = (p + 0.08 * dx / length, q + 0.08 * dy / length)
            marks += [Line([(p, q), tip], "muted", width=1), arrowhead(tip, (p, q), "muted", 0.028)]
    alt = "A square full of arrows. Only at an equilibrium is there none."
    still = Dots(equilibrium_dots(game).points, "third", radius=7)
    return square(game, [*marks, still], alt=alt, caption=caption)


def orbits(
    game: Game, paths: Sequence[Sequence[State]], *, alt: str = "", caption: str = ""
) -> Chart:
    """Paths through the square, each from a hollow dot, with arrowheads early on and at the end."""
    marks: list[Mark] = []
    for path in paths:
        marks += [
            Line([state for _, state in _thinned(path)], "third"),
            Dots(path[:1], "third", hollow=True),
        ]
        for at in {len(path) // 8, len(path) - 1} - {0}:
            marks.append(arrowhead(path[at], path[at - 1], "third", 0.04))
    start, end = (" and ".join(map(prose.percent, paths[0][at])) for at in (0, -1))
    alt = alt or f"The two players' mixes as one point, which moves from {start} to {end}."
    return square(game, [*marks, equilibrium_dots(game)], alt=alt, caption=caption)


def history(game: Game, path: Sequence[State], seasons: int = 0, *, caption: str = "") -> Chart:
    """Each player's mix season by season, with its equilibrium level dashed."""
    last = max(seasons, len(path) - 1, 1)
    marks: list[Mark] = []
    for player, (name, colour) in enumerate(zip(game.players, PLAYERS, strict=False)):
        levels = {eq.strategies[player][0] for eq in game.equilibria()}
        marks += [Line([(0, y), (last, y)], colour, width=1.2, dashed=True) for y in sorted(levels)]
        marks.append(Line([(t, state[player]) for t, state in _thinned(path)], colour, name))
    first = " or ".join(dict.fromkeys(actions[0] for actions in game.actions))
    alt = f"How often {prose.listed(game.players)} play {first}, over {len(path) - 1} seasons."
    x, y = Axis("Seasons", 0, last), Axis(f"Share playing {first}", percent=True)
    return Chart(x, y, marks, alt=alt, caption=caption)


def _thinned(path: Sequence[State]) -> list[tuple[int, State]]:
    last = len(path) - 1
    return [(t, path[t]) for t in (*range(0, last, last // MOST_POINTS + 1), last)]
