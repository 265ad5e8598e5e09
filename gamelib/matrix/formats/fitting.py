"""Trying a layout in each number style, on every cell of a table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from gamelib.matrix.formats import cells
from gamelib.matrix.formats.cells import DASHES, DECIMAL_COMMA, PLAIN, SLASHES, THOUSANDS, Style
from gamelib.matrix.formats.layouts import Layout
from gamelib.matrix.formats.options import Options
from gamelib.matrix.numbers import Number
from gamelib.prose import several
from gamelib.sheets import Ambiguous, Choice, Numeral, Row, place

ENOUGH_FAULTS = 20  # to give up on a style
Faults = list[ValueError]


class Fit(NamedTuple):
    """A table of the row player's payoffs and, if the cells give them, the column player's."""

    style: Style
    tables: list[list[list[Number]]]
    example: tuple[str, tuple[Number, ...]]  # a cell, and what it was read as


def fits(layout: Layout, notation: str, options: Options) -> tuple[list[Fit], Faults]:
    """The styles that fit; or, if none does, the faults in the one that comes nearest."""
    typed = (map(row.at, layout.columns) for row in layout.rows)
    body = [[str(cells.simplest(c)) if type(c) is Numeral else c for c in row] for row in typed]
    styles = _styles("\n".join(map("\n".join, body)), notation, options)
    tried = [_fit(layout, body, style, notation, options) for style in styles]
    if not (found := [fit for fit in tried if isinstance(fit, Fit)]):
        return [], min((faults for faults in tried if isinstance(faults, list)), key=len)
    pairs, singles = ([fit for fit in found if len(fit.tables) == size] for size in (2, 1))
    if pairs and singles and "payoffs" in options:
        return pairs if options["payoffs"] == "pairs" else singles, []
    if pairs and singles and pairs[0].style is PLAIN:
        size = _payoffs_in_a_cell(pairs[0], notation)
        return [fit for fit in found if size in (None, len(fit.tables))], []
    return found, []


def _styles(text: str, notation: str, options: Options) -> list[Style]:
    """The styles that could make a difference to these cells."""
    if options.get("decimal") == ",":
        return [DECIMAL_COMMA]
    tight = re.search(r"\d,\d", text)
    points = notation == "semicolon" and re.search(r"\d\.\d{3}", text)
    no_fraction = "/" in text and re.search(r"/[01]\b|\b(\d+)/\1\b", text)  # 5/0, 4/1 or 3/3
    signs = {
        PLAIN: True,
        THOUSANDS: tight,
        DECIMAL_COMMA: (tight or points)
        and "decimal" not in options
        and not re.search("[$£]", text),
        DASHES: re.search(r"\d ?[-–] ?-?\d", text),
        SLASHES: no_fraction or options.get("payoffs") == "pairs",
    }
    return [style for style, sign in signs.items() if sign]


def _payoffs_in_a_cell(as_pairs: Fit, notation: str) -> int | None:
    """Whether cells such as 3,5 hold two payoffs or one, unless both are really possible."""
    firsts, seconds = ([payoff for row in table for payoff in row] for table in as_pairs.tables)
    if as_pairs.example[0].startswith("("):
        return 2
    if set(firsts) == {0} and len(set(seconds)) > 1:  # No game gives a player nothing but zeros.
        return 1
    if notation == "semicolon" or max(firsts) < min(seconds) or max(seconds) < min(firsts):
        return None
    # Decimals would not mirror their whole parts, and only a spreadsheet shows 5 as 5,0.
    mirrored = (
        set(firsts) == set(seconds) or len({*map(sum, zip(firsts, seconds, strict=True))}) == 1
    )
    padded = 0 in seconds and notation != "tab"
    return 2 if mirrored or padded or notation in ("latex", "xlsx", "list") else None


def _fit(
    layout: Layout, body: list[list[str]], style: Style, notation: str, options: Options
) -> Fit | Faults:
    counts, letters = Counter(cell for row in body for cell in row), options.get("letters")
    read: dict[str, tuple[Number, ...]] = {}
    wrong: dict[str, str] = {}
    for cell in counts:
        try:
            read[cell] = cells.payoffs(
                cells.as_digits(cell) if letters == "digits" else cell, style
            )
        except ValueError as error:
            wrong[cell] = str(error)
            if len(wrong) == ENOUGH_FAULTS:
                break
    stacked = layout.name == "two-matrices"
    pairs = sum(counts[cell] for cell in read if len(read[cell]) == 2)
    size = 1 if stacked or layout.halves or 2 * pairs < sum(counts[cell] for cell in read) else 2
    for cell in (cell for cell in read if len(read[cell]) != size):
        held = several(len(read[cell]), "payoff")
        wrong[cell] = f"{cell!r} has {held} where the other cells have {size}: make them alike"
    slips = set() if letters == "symbols" else _slips(read, notation)
    if wrong or slips or layout.faults:
        return list(islice(_faults(layout, body, wrong, slips), ENOUGH_FAULTS))
    tables = [[[read[cell][player] for cell in row] for row in body] for player in range(size)]
    if layout.halves:
        tables = [[row[player::2] for row in tables[0]] for player in (0, 1)]
    elif stacked:
        tables = [tables[0][: len(body) // 2], tables[0][len(body) // 2 :]]
    example = next((cell for cell in read if re.search(r"\d[,./]\d", cell)), body[0][0])
    return Fit(style, tables, (example, read[example]))


def _slips(read: Mapping[str, tuple[Number, ...]], notation: str) -> set[str]:
    """Cells with doubtful letters, unless a formula elsewhere shows that they are symbols."""
    symbols = {
        cell: {symbol for value in values for symbol in getattr(value, "free_symbols", ())}
        for cell, values in read.items()
        if type(values[0]) is not Fraction or type(values[-1]) is not Fraction
    }
    doubtful = set(filter(cells.is_slip, symbols))
    if (
        notation == "saved"
    ):  # We write a product with a *, so only a letter after a digit is a slip.
        doubtful = {cell for cell in doubtful if re.search(r"\b\d+[^\W\d]", cell)}
    known = {symbol for cell in symbols.keys() - doubtful for symbol in symbols[cell]}
    return {cell for cell in doubtful if not symbols[cell] <= known}


def _faults(
    layout: Layout, body: list[list[str]], wrong: dict[str, str], slips: set[str]
) -> Iterator[ValueError]:
    yield from layout.faults
    for row, typed in zip(layout.rows, body, strict=True):
        for index, cell in zip(layout.columns, typed, strict=True):
            if cell in wrong or cell in slips:
                yield row.fault(index, wrong[cell]) if cell in wrong else _query(row, index)


def _query(row: Row, index: int) -> Ambiguous:
    cell, where = row.at(index), place(row.number, index + 1)
    symbols = Choice(f"the letters in {cell!r} are symbols", {"letters": "symbols"})
    if (mended := cells.as_digits(cell)) != cell:
        digits = Choice(f"it is {mended!r}", {"letters": "digits"})
        return Ambiguous(f"{where}: is {cell!r} meant to be {mended!r}?", [digits, symbols])
    advice = "Write a number in full, without a unit, and delete any remarks."
    return Ambiguous(f"{where}: {cell!r} is not a number. {advice}", [symbols])
