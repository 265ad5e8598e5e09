"""What a reader of rounds, names or scores leaves out of a sheet: always said, and often asked."""

import re
from collections.abc import Iterable

from gamelib.prose import listed
from gamelib.sheets.errors import Ambiguous, Choice, place
from gamelib.sheets.rows import Row, Sheet


class Aside:
    """A sheet's `rows` without those that the user chose to skip, and `notes` on all that goes.

    `skip_rows` and `skip_columns` are numbers from 1, as in "3,7".
    """

    def __init__(self, sheet: Sheet, skip_rows: str = "", skip_columns: str = "") -> None:
        self.notes = list(sheet.notes)
        self._skipped = {"row": numbers(skip_rows), "column": numbers(skip_columns)}
        self.rows = self.kept(sheet.rows)
        if asked := [f"{kind} {n}" for kind, each in self._skipped.items() for n in each]:
            self.notes.append(f"Left out, as asked: {listed(asked)}.")

    def kept(self, rows: Iterable[Row]) -> list[Row]:
        """A skipped column is left blank, so that the others keep their numbers."""
        found = []
        for number, cells in rows:
            cells = ["" if c in self._skipped["column"] else t for c, t in enumerate(cells, 1)]
            while cells and not cells[-1]:
                cells.pop()
            if cells and number not in self._skipped["row"]:
                found.append(Row(number, cells))
        return found

    def row(self, row: Row) -> None:
        self.notes.append(f"Row {row.number} ({quoted(row)}) is left out.")

    def columns(self, header: Row, indices: Iterable[int]) -> None:
        names = [header.at(index) or f"column {index + 1}" for index in indices]
        if names and (note := f"Not used: {', '.join(names)}.") not in self.notes:
            self.notes.append(note)

    def ask_row(self, row: Row, doubt: str, *others: Choice) -> Ambiguous:
        question = f"{place(row.number).capitalize()} ({quoted(row)}) {doubt}"
        return Ambiguous(question, [*others, self._skip("row", row.number)])

    def ask_column(self, header: Row, index: int, doubt: str, *others: Choice) -> Ambiguous:
        heading = repr(header.at(index)) if header.at(index) else "no heading"
        question = f"Column {index + 1} ({heading}) {doubt}"
        return Ambiguous(question, [*others, self._skip("column", index + 1)])

    def _skip(self, kind: str, number: int) -> Choice:
        skipped = with_number(self._skipped[kind], number)
        return Choice(f"Leave out {kind} {number}", {f"skip_{kind}s": skipped})


def numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[\d, ]*", text):
        raise ValueError(f"rows and columns are given by number, as in 3,7, not as {text!r}")
    return [int(number) for number in re.findall(r"\d+", text)]


def with_number(earlier: Iterable[int], number: int) -> str:
    """An option's value for one more answer, which must repeat the earlier ones."""
    return ",".join(map(str, [*earlier, number]))


def quoted(row: Row) -> str:
    text = ", ".join(filter(None, row.cells))
    return repr(text if len(text) <= 40 else f"{text[:39]}…")
