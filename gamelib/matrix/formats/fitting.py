"""Trying one layout and one number style on every cell of a table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from gamelib.matrix.formats import cells
from gamelib.matrix.formats.cells import Style
from gamelib.matrix.formats.layouts import Layout
from gamelib.matrix.formats.margins import Frame
from gamelib.matrix.numbers import Number
from gamelib.prose import several
from gamelib.sheets import Ambiguous, Choice, Numeral, Row, place

MOST_CELLS = 1_000_000
ENOUGH_FAULTS = 20  # to give up on a style


@dataclass(frozen=True)
class Fit:
    """A table of the row player's payoffs and, if the cells give them, the column player's."""

    frame: Frame
    layout: Layout
    style: Style
    tables: list[list[list[Number]]]
    example: tuple[str, tuple[Number, ...]]  # a cell, and what it was read as
    has_symbols: bool


@dataclass(frozen=True)
class Misfit:
    faults: int
    first: ValueError


def texts(layout: Layout) -> list[list[str]]:
    """The cells that should be payoffs. A workbook's numbers are the same in every style."""
    span = layout.span
    if len(layout.body) * len(span) > MOST_CELLS * 2:
        raise ValueError(f"the table is over the limit of {MOST_CELLS:,} cells")
    rows = (row.cells[span.start :] + [""] * (span.stop - len(row.cells)) for row in layout.body)
    return [[str(cells.simplest(c)) if type(c) is Numeral else c for c in row] for row in rows]


def fit(
    frame: Frame, layout: Layout, body: list[list[str]], style: Style, options: Mapping[str, str]
) -> Fit | Misfit:
    counts = Counter(cell for row in body for cell in row)
    read: dict[str, tuple[Number, ...]] = {}
    wrong: dict[str, str] = {}
    for cell in counts:
        try:
            typed = cells.as_digits(cell) if options.get("letters") == "digits" else cell
            read[cell] = cells.payoffs(typed, style)
        except ValueError as error:
            wrong[cell] = str(error)
            if len(wrong) == ENOUGH_FAULTS:
                break
    sizes: Counter[int] = Counter()
    for cell, found in read.items():
        sizes[len(found)] += counts[cell]
    split = layout.halves or layout.options["layout"] == "two-matrices"
    size = 1 if split else max(sizes, key=lambda size: (sizes[size], size), default=1)
    for cell in (cell for cell, found in read.items() if len(found) != size):
        wrong[cell] = (
            f"{cell!r} has {several(len(read[cell]), 'payoff')} where the other cells have "
            f"{size}: give two in every cell, or one in every cell"
        )
    symbols = {
        cell: {s for value in values for s in getattr(value, "free_symbols", ())}
        for cell, values in read.items()
        if type(values[0]) is not Fraction or type(values[-1]) is not Fraction
    }
    slips = set() if options.get("letters") == "symbols" else _slips(symbols)
    if frame.saved:  # We write a product with a *, so only a letter after a digit is a slip.
        slips = {cell for cell in slips if re.search(r"\b\d+[^\W\d]", cell)}
    faults = [*_name_faults(frame, layout)]
    if wrong or slips or any(len(row) > len(layout.span) for row in body):
        faults += _cell_faults(frame, layout, body, wrong, slips)
    if faults:
        return Misfit(len(faults), faults[0])
    tables = [[[read[cell][player] for cell in row] for row in body] for player in range(size)]
    if layout.halves:
        tables = [[row[player::2] for row in tables[0]] for player in (0, 1)]
    elif split:
        tables = [tables[0][: len(body) // 2], tables[0][len(body) // 2 :]]
    example = next((cell for cell in read if re.search(r"\d[,./]\d", cell)), body[0][0])
    return Fit(frame, layout, style, tables, (example, read[example]), bool(symbols))


def _slips(symbols: Mapping[str, set[Number]]) -> set[str]:
    """Cells with doubtful letters, unless a formula elsewhere shows that they are symbols."""
    doubtful = set(filter(cells.is_slip, symbols))
    known = {s for cell in symbols.keys() - doubtful for s in symbols[cell]}
    return {cell for cell in doubtful if not symbols[cell] <= known}


def _name_faults(frame: Frame, layout: Layout) -> Iterator[ValueError]:
    across = [(layout.header, i) for i in layout.span if layout.header][:: 1 + layout.halves]
    down = [(row, 0) for row in layout.body if layout.span.start]
    if layout.header and len(layout.header.cells) > layout.span.stop:
        yield frame.fault(layout.header, layout.span.stop, "this name has no payoffs under it")
    for margin in across, down:
        seen = set()
        for row, index in margin:
            if not (name := row.at(index)):
                yield frame.fault(row, index, "an action has no name: give one to each, or to none")
            elif name in seen:
                yield frame.fault(row, index, f"two actions are called {name!r}: rename one")
            seen.add(name)


def _cell_faults(
    frame: Frame, layout: Layout, body: list[list[str]], wrong: dict[str, str], slips: set[str]
) -> list[ValueError]:
    found: list[ValueError] = []
    for row, typed in zip(layout.body, body, strict=True):
        for index, cell in enumerate(typed, layout.span.start):
            if cell and index >= layout.span.stop:
                reason = "the other rows end before this cell: put a pair in quotes or brackets"
                found.append(frame.fault(row, index, reason))
            elif cell in wrong:
                found.append(frame.fault(row, index, wrong[cell]))
            elif cell in slips:
                found.append(_query(row, frame.columns[index], cell))
        if len(found) > ENOUGH_FAULTS:
            break
    return found


def _query(row: Row, index: int, cell: str) -> Ambiguous:
    where = place(row.number, index + 1)
    symbols = Choice(f"the letters in {cell!r} are symbols", {"letters": "symbols"})
    if (mended := cells.as_digits(cell)) != cell:
        digits = Choice(f"it is {mended!r}", {"letters": "digits"})
        return Ambiguous(f"{where}: is {cell!r} meant to be {mended!r}?", [digits, symbols])
    advice = "Write a number in full, without a unit, and delete any remarks."
    return Ambiguous(f"{where}: {cell!r} is not a number. {advice}", [symbols])
