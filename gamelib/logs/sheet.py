"""A class's rounds of matching pennies or penalties, from the sheet that they were typed into."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gamelib import sheets
from gamelib.logs.layouts import NOTHING, Cell, Choices, Layout, Pair, word
from gamelib.logs.play import Play, Round
from gamelib.logs.rounds import ACCURACY, PENNIES, is_possible
from gamelib.matrix.game import Game
from gamelib.matrix.named import penalty_kick
from gamelib.matrix.spotter import MAX_ROUNDS
from gamelib.prose import listed, percent
from gamelib.sheets import Row

MOST_PAIRS = 100
COINS = {"h": 0, "head": 0, "heads": 0, "t": 1, "tail": 1, "tails": 1}
SIDES = {"l": 0, "left": 0, "strong": 0, "r": 1, "right": 1, "weak": 1}
GOAL = ("goal", "g", "scored", "score", "in", "yes", "y", "true", "1", "✓", "✔")
NO_GOAL = ("no goal", "saved", "save", "miss", "missed", "wide", "no", "n", "false", "0", "✗")


class Sheet(NamedTuple):
    """Two plays for each pair, and whatever had to be assumed or left out to read them."""

    plays: list[Play]
    notes: list[str]


def read_sheet(content: bytes | str, accuracy: Fraction = ACCURACY) -> Sheet:
    """Heads and tails mean matching pennies; left and right, `penalty_kick(accuracy)`."""
    rows = [_spread(row) for row in _separated(sheets.read_sheet(content).rows)]
    words = Counter(word(text) for row in rows for text in row.cells)
    coins, sides = (sum(words[name] for name in names) for names in (COINS, SIDES))
    if not coins + sides:
        raise ValueError("there are no rounds: write each choice as H or T, or as L or R")
    if coins + sides > 2 * MAX_ROUNDS:
        raise ValueError(f"a sheet holds at most {MAX_ROUNDS:,} rounds")
    game, choices = (PENNIES, COINS) if coins > sides else (penalty_kick(accuracy), SIDES)
    layout = Layout(rows, choices, [role.lower() for role in game.players])
    if len(layout.pairs) > MOST_PAIRS:
        raise ValueError(f"there are {len(layout.pairs):,} pairs, and the limit is {MOST_PAIRS}")
    plays, notes = [], layout.notes
    for pair in layout.pairs:
        if rounds := list(_rounds(pair, game, choices)):
            theirs = [Round(b, a, None if won is None else not won) for a, b, won in rounds]
            plays += [
                Play(pair.names[0], game, 0, [rounds]),
                Play(pair.names[1], game, 1, [theirs]),
            ]
        else:
            notes.append(f"{listed(pair.names)} played no rounds.")
    if game is not PENNIES:
        notes.append(
            f"Kicks to the right are taken to be on target {percent(accuracy)} of the time."
        )
    return Sheet(plays, notes)


def _rounds(pair: Pair, game: Game, choices: Choices) -> Iterator[Round]:
    def choice(cell: Cell, name: str) -> int:
        if word(cell.text) not in choices:
            found = repr(cell.text[:30]) if cell.text else "nothing"
            wanted = listed(game.actions[0], "or")
            raise ValueError(f"row {cell.row} has {found} for {name}: write {wanted}")
        return choices[word(cell.text)]

    for first, second, result in pair.rounds:
        if word(first.text) in NOTHING and word(second.text) in NOTHING:
            continue
        own, other = map(choice, (first, second), pair.names)
        if game is PENNIES or not result:
            chance = game.cell(own, other)[0]
            yield Round(own, other, bool(chance) if chance in (0, 1) else None)
            continue
        if word(result) not in GOAL + NO_GOAL:
            raise ValueError(
                f"row {first.row} has the result {result[:30]!r}: write Goal or No goal"
            )
        if not is_possible(game, played := Round(own, other, word(result) in GOAL)):
            raise ValueError(
                f"row {first.row} has the result {result!r}, which cannot follow those choices: "
                "a right guess always saves, and only a kick to the weak (right) side can go wide"
            )
        yield played


def _separated(rows: list[Row]) -> list[Row]:
    """A list typed with spaces between its columns, cut into cells."""
    if 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
        return rows
    return [Row(row.number, re.findall(r"[^\s:]+", " ".join(row.cells)) or [":"]) for row in rows]


def _spread(row: Row) -> Row:
    """A row that ends in a string of choices, such as HTTH, with a cell for each."""
    if re.match("[A-Z][a-z]*[aeiou]", row.cells[-1]):  # A name such as Ruth H.
        return row
    letters = re.sub(r"[\s,;-]", "", row.cells[-1])
    if len(letters) > 3 and 4 * len(re.findall("[HTLR]", letters.upper())) > 3 * len(letters):
        return Row(row.number, [*row.cells[:-1], *letters])
    return row
