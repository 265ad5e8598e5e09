"""Reading a table's cells, where a comma may part two payoffs, mark decimals or group thousands."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from gamelib.matrix.expressions import read_number
from gamelib.matrix.formats.layout import Layout, Row, unclosed
from gamelib.matrix.numbers import Number

Cells: TypeAlias = list[list[tuple[Number, ...]]]
Style: TypeAlias = Callable[[str], str]  # rewrites a cell so that commas only part payoffs

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d+[-. ]+({_MONTHS})\b.*|({_MONTHS})[-. ]+\d+|\d+([-/.])\d+\3\d+( \d+:.*)?", re.I
)
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)+")


def _pairs(cell: str) -> str:
    if re.search(r"\d,0\d", cell):
        raise ValueError(f"a comma in {cell!r} is neither between two payoffs nor like the others")
    return cell


def _marked(point: str, group: str) -> Style:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+)"
    shape = re.compile(rf"{whole}(?:{re.escape(point)}\d+)?")

    def rewrite(numeral: re.Match[str]) -> str:
        if not shape.fullmatch(numeral[0]):
            raise ValueError(f"{numeral[0]} does not have {point!r} as its decimal mark")
        return numeral[0].replace(group, "").replace(point, ".")

    return lambda cell: _NUMERAL.sub(rewrite, cell)


_thousands, _decimal_commas = _marked(".", ","), _marked(",", ".")


class _Misread(ValueError):
    """A cell that one style cannot read, and how many it read before that."""

    def __init__(self, row: Row, column: int, reason: object, progress: int) -> None:
        super().__init__(f"{_place(row, column)}: {reason}")
        self.progress = progress


def _place(row: Row, column: int) -> str:
    return f"line {row.line}, payoff cell {column + 1}"


def read_cells(table: Layout, decimal: str | None) -> Cells:
    """Each cell's payoffs, in the one style that fits the whole table."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"the decimal mark is '.' or ',', not {decimal!r}")
    text = "\n".join(cell for row in table.body for cell in row.cells)
    tight = re.findall(r"[\d.]+,\d+", text)
    styles: list[Style] = [_pairs, _thousands] if tight else [_pairs]
    if decimal == ",":
        styles = [_decimal_commas]
    elif decimal is None and (tight or table.separator == ";"):
        styles.append(_decimal_commas)
    readings, failures = {}, []
    for style in styles:
        try:
            readings[style] = _read(table, style)
        except _Misread as failure:
            failures.append(failure)
    if not readings:
        raise ValueError(str(max(failures, key=lambda failure: failure.progress)))
    if tight and _pairs in readings and len(readings) > 1:
        # Nobody's game gives one player nothing but zeros, or per cents to the other alone.
        odd = all(cell.startswith("0,") for cell in tight) or re.search(
            r"(?<![%\d]),?\d+,\d+ ?%", text
        )
        if odd and _decimal_commas in readings and len(set(tight)) > 1:
            return readings[_decimal_commas]
        if decimal or table.separator in ", |" or re.search(r"[(\[]", text):
            return readings[_pairs]
    first, *others = readings.values()
    for other in others:
        _agree(table, first, other)
    return first


def _agree(table: Layout, first: Cells, second: Cells) -> None:
    for row, ones, twos in zip(table.body, first, second, strict=True):
        for column, (cell, one, two) in enumerate(zip(row.cells, ones, twos, strict=True)):
            if one != two:
                meanings = " or ".join(
                    f"the {'number' if len(m) == 1 else 'payoffs'} {' and '.join(map(str, m))}"
                    for m in (one, two)
                )
                reason = (
                    f"{cell!r} could be {meanings}. Put a space after a comma that parts two "
                    "payoffs, or say which the decimal mark is (--decimal . or --decimal ,)"
                )
                raise ValueError(f"{_place(row, column)}: {reason}")


def _read(table: Layout, style: Style) -> Cells:
    payoffs = cache(lambda cell: _payoffs(cell, style))
    found: Cells = []
    for row in table.body:
        found.append([])
        for column, cell in enumerate(row.cells):
            try:
                found[-1].append(payoffs(cell))
                if len(found[-1][-1]) != len(found[0][0]):
                    raise ValueError(
                        f"{cell!r} and the first cell, {table.body[0].cells[0]!r}, differ in how "
                        "many payoffs they hold: give two in every cell, or one in every cell"
                    )
            except ValueError as error:
                raise _Misread(row, column, error, len(found) * len(row.cells) + column) from None
    return found


def _payoffs(cell: str, style: Style) -> tuple[Number, ...]:
    # What a spreadsheet adds: a mark that keeps a cell as text, currency, spaces in thousands.
    text = re.sub(r"""^['=]"?|"$|[$€£¥]|(?<=\d)[ '’](?=\d{3}(?![\d/]))""", "", cell).strip()
    if not text:
        raise ValueError("it is empty: write 0 if that is the payoff")
    if text.lower() == "n/a":
        raise ValueError(f"{cell!r} is a missing value: give a payoff in every cell")
    if _DATE.fullmatch(text):
        raise ValueError(f"{cell!r} looks like a date: format the cells as text, and retype it")
    if re.fullmatch(r"\([\d.]+%?\)", text):
        raise ValueError(f"{cell!r} could be negative, as in accounts: drop the brackets, or use -")
    text = style(text)
    parts = re.split("[,;]", text)
    if len(parts) > 2:
        raise ValueError(f"{cell!r} has {len(parts)} payoffs: for more players, use an .nfg file")
    if len(parts) == 2 and text[0] + text[-1] in ("()", "[]") and unclosed(parts[0]):
        parts = [parts[0][1:], parts[1][:-1]]
    numbers = tuple(map(read_number, parts))
    if any(type(number) is not Fraction for number in numbers) and re.search(
        r"\w +[^\W\d]\w", text
    ):
        raise ValueError(f"{cell!r} looks like words: give only numbers, or write * for a product")
    return numbers
