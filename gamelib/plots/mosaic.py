"""A payoff table drawn to scale, so that a cell's area is the chance of landing in it."""

from itertools import accumulate, pairwise
from typing import Any

from gamelib import prose
from gamelib.matrix import Game
from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Line, Mark, Text
from gamelib.plots.palette import Colour
from gamelib.plots.shapes import rectangle


def mosaic(game: Game, row_mix: Any, column_mix: Any, *, caption: str = "") -> Chart:
    """Rows as tall, and columns as wide, as their chances. A cell has its winner's colour."""
    rows, columns = (
        [(float(a), float(b)) for a, b in pairwise(accumulate(game.mix(player, mix), initial=0))]
        for player, mix in enumerate((row_mix, column_mix))
    )
    marks: list[Mark] = []
    for i, (top, bottom) in enumerate(rows):
        for j, (left, right) in enumerate(columns):
            if not (area := (bottom - top) * (right - left)):
                continue
            mine, theirs = game.cell(i, j)
            colour: Colour = "first" if mine > theirs else "second" if mine < theirs else "muted"
            cell = rectangle(left, -top, right, -bottom)
            marks += [
                Area(cell, colour, 0.1 if mine == theirs else 0.45),
                Line([*cell, cell[0]], "paper"),
            ]
            if mine != theirs and bottom - top > 0.06 and right - left > 0.09:
                words = ("+" if mine > theirs else "−") + prose.percent(area)
                marks.append(Text(((left + right) / 2, -(top + bottom) / 2), words, halo=False))
    down = [(-(a + b) / 2, n) for (a, b), n in zip(rows, game.actions[0], strict=True) if a < b]
    along = [((a + b) / 2, n) for (a, b), n in zip(columns, game.actions[1], strict=True) if a < b]
    x = Axis(game.players[1], ticks=along, colour="second", grid=False)
    y = Axis(game.players[0], -1, 0, ticks=down, colour="first", grid=False)
    alt = (
        "The payoff table, with each cell as large as its chance. The row player averages "
        f"{prose.decimal(game.expected_payoffs(row_mix, column_mix)[0])}."
    )
    return Chart(x, y, marks, alt=alt, caption=caption)
