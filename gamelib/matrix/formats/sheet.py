"""A game as a table in text, the way it is typed or saved from a spreadsheet."""

import csv
import io
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gamelib.matrix.expressions import read_number
from gamelib.matrix.formats import nfg
from gamelib.matrix.formats.cells import read_cells
from gamelib.matrix.formats.layout import find_table
from gamelib.matrix.normal_form import NormalForm, default_actions
from gamelib.matrix.numbers import Number
from gamelib.matrix.typeset import plain, wants_decimals
from gamelib.sheets import guarded, unguarded

MOST_CELLS = 1_000_000
ZERO_SUM = "Each cell has one number, taken as the row player's payoff in a zero-sum game."


@dataclass(frozen=True)
class Reading:
    """A game, and anything that had to be assumed to read it."""

    game: NormalForm
    notes: tuple[str, ...] = ()


def parse(text: str, decimal: str | None = None) -> Reading:
    text = text.lstrip("\ufeff")
    if re.match(r"\s*EFG\s+\d", text):
        raise ValueError("this is a game tree (.efg): export its strategic form as .nfg")
    if re.match(r"\s*NFG\s+\d", text):
        return Reading(nfg.parse(text, MOST_CELLS))
    table = find_table(text)
    shape = len(table.body), len(table.body[0].cells)
    if shape[0] * shape[1] > MOST_CELLS:
        raise ValueError(f"the table is {shape[0]}×{shape[1]}: the limit is {MOST_CELLS:,} cells")
    cells = read_cells(table, decimal)
    labelled = zip((table.row_labels, table.column_labels), default_actions(shape), strict=True)
    actions = [list(map(unguarded, labels or default)) for labels, default in labelled]
    players = _players(unguarded(table.corner))
    tables = [[[cell[i] for cell in row] for row in cells] for i in range(len(cells[0][0]))]
    if len(tables) == 2:
        return Reading(NormalForm(*tables, players=players, actions=actions))
    return Reading(
        NormalForm.constant_sum(tables[0], players=players, actions=actions), (ZERO_SUM,)
    )


def _players(corner: str) -> list[str] | None:
    names = [name.strip() for name in re.split(r"\\" if "\\" in corner else "/", corner)]
    return names if len(set(names)) == len(names) == 2 and all(names) else None


def format_game(game: NormalForm, separator: str) -> str:
    if len(game.players) != 2:
        raise ValueError("a table holds two players: write this game as .nfg")
    decimals = wants_decimals(game.entries())
    out = io.StringIO()
    # Quotes keep a label's punctuation from passing for the separator; a tab needs no such help.
    quoting: Any = csv.QUOTE_MINIMAL if separator == "\t" else csv.QUOTE_ALL
    writer = csv.writer(out, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerow(map(guarded, [" \\ ".join(game.players), *game.actions[1]]))
    for row, name in enumerate(game.actions[0]):
        cells = (game.cell(row, column) for column in range(game.shape[1]))
        typed = (", ".join(_typed(payoff, decimals) for payoff in cell) for cell in cells)
        writer.writerow([guarded(name), *typed])
    return out.getvalue()


def _typed(payoff: Number, decimals: bool) -> str:
    text = plain(payoff, decimals)
    if type(payoff) is not Fraction:
        names = {str(symbol) for symbol in getattr(read_number(text), "free_symbols", ())}
        if names != set(map(str, payoff.free_symbols)):
            raise ValueError(f"a table cannot hold {text}: use rational numbers and plain symbols")
    return text
