"""A sheet as rows of cells. Every cell is text, and a workbook's numbers and errors say so."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamelib.sheets.errors import CellError
from gamelib.sheets.names import unguarded

MOST_COLUMNS = 16_384  # as in a workbook


class Numeral(str):
    """A workbook's number, to the 15 digits that it is good for, with a point as decimal mark."""


class Unknown(str):
    """A workbook's cell with no value: an error such as #DIV/0!, or a formula never calculated."""

    @property
    def reason(self) -> str:
        if self.startswith("#"):
            return f"it holds the error {self}: correct its formula"
        return (
            f"its formula, {self[:40]}, was never calculated: "
            "open the workbook in a spreadsheet, and save it again"
        )


class Row(NamedTuple):
    """A row's `number` (in text, its line), and its cells from column 1 to the last one filled."""

    number: int
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def known(self, index: int) -> str:
        """The cell, for a reader that needs its value. One that has none is refused."""
        if isinstance(cell := self.at(index), Unknown):
            raise self.fault(index, cell.reason)
        return cell

    def fault(self, index: int | None, reason: str) -> CellError:
        return CellError(self.number, None if index is None else index + 1, reason)


class Span(NamedTuple):
    """Merged cells: their rows by number, and their columns by index. The first holds the value."""

    rows: range
    indices: range


class Sheet(NamedTuple):
    """The rows that are not blank, and a sentence on anything set aside or assumed to get them."""

    rows: list[Row]
    notes: tuple[str, ...] = ()
    merged: Sequence[Span] = ()

    def unmerged(self) -> list[Row]:
        """The rows, with a merged cell's value in every cell that it covers."""
        cells = {row.number: list(row.cells) for row in self.rows}
        for rows, indices in self.merged:
            if value := Row(rows[0], cells.get(rows[0], [])).at(indices[0]):
                for covered in (cells[number] for number in rows if number in cells):
                    covered += [""] * (indices.stop - len(covered))
                    covered[indices.start : indices.stop] = [value] * len(indices)
        return [Row(*row) for row in cells.items()]


def tidy(text: str) -> str:
    return unguarded(" ".join(text.split()))


def filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank, each without the blank cells at its end."""
    found = []
    for row in rows:
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            found.append(row)
    return found
