"""The ways in which a table can be laid out, and which of them its margins allow."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamelib.matrix.formats.cells import is_corner, is_name, is_pair, is_symbol, is_words
from gamelib.matrix.formats.margins import Table, filled
from gamelib.sheets import CellError, Row

# Whether the first row, and the first column, name actions.
NAMED = {
    "both-names": (True, True),
    "row-names": (False, True),
    "column-names": (True, False),
    "no-names": (False, False),
}
Names = list[str]
UNSURE = "Is this how to read the table?"
_SUMMARY = re.compile(
    r"(?i:((row|col(umn)?|grand|sub) ?)?(totals?|sums?|average|avg|mean|(min|max)(imum|ima)?)\W*"
    r"|m(axi|ini)m(in|ax)|prob(s?|abilit\w+)\b.*|expected .*|(\w+[- ])?mix)|[Σpq]|E[UV]"
)


class Layout(NamedTuple):
    """The rows and columns that hold payoffs, and the names beside them."""

    name: str
    rows: list[Row]
    columns: list[int]
    actions: tuple[Names, Names]
    corner: str
    faults: list[CellError]  # in the names, or cells that have no place
    halves: bool  # whether two cells are under each name
    left_out: Sequence[str] = ()


def laid_out(table: Table, name: str) -> Layout:
    top, side = NAMED.get(name, (False, False))
    header, left, columns = table.rows[0], table.columns[0], table.columns[side:]
    rows = table.rows[top:]
    if name == "two-matrices":
        rows = rows[_is_sized(table) :]
    if not (rows and columns) or (name == "two-matrices" and len(rows) % 2):
        raise ValueError(f"the table does not have the layout {name}")
    corner = header.at(left) if top and side else ""
    across = [i for i, cell in enumerate(header.cells) if top and cell and (i != left or not side)]
    if len(across) == len(columns) - 1 and not is_corner(corner) and not header.at(columns[-1]):
        corner, across = "", [left, *across]  # The names start in the corner.
    if [header.at(i) for i in across[::2]] == [header.at(i) for i in across[1::2]]:
        across = across[::2]
    spread = across == columns[::2] or (side and is_corner(corner))
    halves = spread and 2 * len(across) == len(columns) > 2
    if top and len(across) < len(columns) and not halves:
        across = columns
    margins = [(row, left) for row in rows if side], [(header, index) for index in across]
    faults = [fault for margin in margins for fault in _name_faults(margin)]
    if len(across) > len(columns):
        faults.append(header.fault(max({*across} - {*columns}), "this name has no payoffs"))
    for row in rows:
        for index in sorted({i for i, cell in enumerate(row.cells) if cell} - {*table.columns}):
            faults.append(row.fault(index, "no other row has a cell here: put a pair in quotes"))
    down, along = ([row.at(index) for row, index in margin] for margin in margins)
    return Layout(name, rows, columns, (down, along), corner, faults, halves)


def _name_faults(margin: list[tuple[Row, int]]) -> Iterator[CellError]:
    seen = set()
    for row, index in margin:
        if not (name := row.at(index)):
            yield row.fault(index, "an action has no name: give one to each, or to none")
        elif name in seen:
            yield row.fault(index, f"two actions are called {name!r}: rename one")
        seen.add(name)


def without_summaries(layout: Layout) -> Layout:
    """The layout without any last rows and columns that have a name such as Total."""
    down, along = actions = list(layout.actions[0]), list(layout.actions[1])
    left_out = []
    for names in actions:
        while len(names) > 1 and _SUMMARY.fullmatch(names[-1]):
            left_out.append(names.pop())
    rows = layout.rows[: len(down) or None]
    columns = layout.columns[: len(along) * (2 if layout.halves else 1) or None]
    return layout._replace(rows=rows, columns=columns, actions=actions, left_out=left_out)


def allowed(table: Table, spaced: bool) -> dict[str, str]:
    """The layouts that the margins allow, each with a question if it must not be taken unasked."""
    first, *below = ([row.at(index) for index in table.columns] for row in table.rows)
    (corner, *across), down = first, [row[0] for row in below]
    inner = {cell for row in below or [first] for cell in row[1:]}
    if is_corner(corner) and below and across:
        lost = f"{table.rows[0].fault(table.columns[0], 'it is empty')}: is a payoff missing?"
        return {"both-names": lost if not corner and _like_payoffs(across, down, inner) else ""}
    found = {} if is_words(corner) else _stacked(table)
    if "" in found.values():
        return found
    possible = [n for n, (top, side) in NAMED.items() if len(below) >= top and len(first) > side]
    for name in possible:
        top, side = NAMED[name]
        short = top and side and not first[-1]
        names = [cell for cell in first[side and not short :] if cell]
        kinds = [_kind(names, inner, len(below)), _kind([corner, *down][top:], inner, len(across))]
        alike = below and is_symbol(corner) == is_symbol(down[-1]) and across != down
        if side and not top and alike and all(map(is_symbol, across)):
            kinds[0] = "letters"  # After a row's name, they may as well be its payoffs.
        margins = set(zip((top, side), kinds, strict=True))
        if margins & {(True, "payoffs"), (False, "names")}:
            continue
        if (True, "numbers") not in margins:
            # With a second row of names under it, the first may be a title.
            found[name] = (
                UNSURE if top and (spaced or short) and all(map(is_name, below[0])) else ""
            )
        elif top and side and (names == down or is_words(corner) or (short and is_name(corner))):
            found[name] = "" if names == down and is_words(corner) else UNSURE
    if spaced and len(below) > 1 and filled(table.rows[0]) == [str(len(below)), str(len(first))]:
        found["no-names"] = "Does the first line give the table's size? If so, delete it."
    if "no-names" in found and len(first) > 2 and _halved(table.columns):
        found["no-names"] = "Are these two players' matrices? If so, put one below the other."
    return found or dict.fromkeys(possible, UNSURE)


def _like_payoffs(across: list[str], down: list[str], inner: set[str]) -> bool:
    """Whether the margins beside a blank corner could be payoffs, of which the first was lost."""
    both, shared = across + down, min(len(across), len(down))
    named = any(map(is_words, both)) or sum(map(is_symbol, both)) > 1
    same = shared > 1 and across[:shared] == down[:shared]
    return not (named or same) and set(map(is_pair, both)) <= set(map(is_pair, inner))


def _kind(cells: list[str], inner: set[str], others: int) -> str:
    """What a margin holds: "names", "payoffs", or "letters" or "numbers" that could be either.

    Were it names, the other player would have `others` actions.
    """
    if others and all(map(is_name, cells)) and any(map(is_words, cells)):
        return "names"
    if len(set(cells)) < len(cells) or others * len(cells) < 2:
        return "payoffs"
    # Were the commas in pairs decimal, whole numbers beside them would be payoffs.
    sure = all(re.search(r"[(\[;]|, ", cell) for cell in inner) or all(map(str.isalpha, cells))
    if inner and sure and all(map(is_pair, inner)) and not any(map(is_pair, cells)):
        return "names"
    if others < 2 or len(cells) < 2:
        return "payoffs"
    if all(map(is_name, cells)):
        return "letters" if re.search(r"[^\W\deE]", "".join(inner)) else "names"
    numerals = [re.fullmatch(r"[$€£¥]?(-?\d+\.?\d*) ?[%€]?", cell) for cell in cells]
    values = [float(numeral[1]) for numeral in numerals if numeral]
    ordered = values in (sorted(values), sorted(values, reverse=True))
    return "numbers" if all(numerals) and (ordered or min(values) >= 0) else "payoffs"


def _stacked(table: Table) -> dict[str, str]:
    """Each player's matrix in turn, parted by a blank line or after their size, as in lrsnash."""
    sized = _is_sized(table)
    rows = table.rows[sized:]
    parted = len(rows) > 2 and _halved([row.number for row in rows])
    if sized and (parted or len(table.columns) != 2):
        return {"two-matrices": ""}
    return {"two-matrices": UNSURE} if (sized or parted) and len(rows) > 3 else {}


def _is_sized(table: Table) -> bool:
    return filled(table.rows[0]) == [f"{(len(table.rows) - 1) / 2:g}", str(len(table.columns))]


def _halved(places: list[int]) -> bool:
    """Whether rows, or columns, have one gap, in the middle."""
    return [i for i, (a, b) in enumerate(pairwise(places), 1) if b > a + 1] == [len(places) / 2]
