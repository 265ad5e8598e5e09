"""What stands around a table: titles above, notes below, and the players' names."""

import re
from collections import Counter
from dataclasses import dataclass, field

from gamelib.matrix.formats.cells import could_be_payoffs, is_symbol, is_words
from gamelib.matrix.formats.notations import Grid
from gamelib.sheets import CellError, Row


@dataclass
class Frame:
    """A table's rows, names of actions included, without blank columns."""

    rows: list[Row]
    columns: list[int]  # where each was in the file
    width: int = 0
    saved: bool = False  # by `Game.write`, so that it has no totals and every letter is meant
    players: list[str] = field(default_factory=lambda: ["", ""])
    aside: list[str] = field(default_factory=list)

    def fault(self, row: Row, index: int, reason: str) -> CellError:
        return row.fault(self.columns[index], reason)

    def set_aside(self, row: Row, what: str) -> None:
        text = " ".join(filled(row))
        shown = text if len(text) <= 60 else text[:60] + "…"
        self.aside.append(f"Row {row.number} was set aside as {what}: {shown!r}.")


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def is_name(cell: str) -> bool:
    """Words, or a symbol such as T or a1. A lone small letter is no name."""
    return is_words(cell) or (is_symbol(cell) and not (len(cell) == 1 and cell.islower()))


def is_corner(cell: str) -> bool:
    """A blank, or the players' names, mean that the first row and column name actions."""
    return not cell or "\\" in cell


def frame(grid: Grid) -> Frame:
    if grid.notation == "saved":
        width = len(grid.rows[0].cells)
        return Frame(grid.rows, list(range(width)), width, saved=True)
    found = _without_blank_columns(grid.rows)
    for comment in grid.comments:
        found.set_aside(comment, "a comment")
    rows, spaced = found.rows, grid.notation in ("gaps", "spaces")
    holding = [row for row in rows if any(map(could_be_payoffs, _after_name(row)))]
    if not holding or (len(rows) == 1 and all(map(is_name, rows[0].cells))):
        raise ValueError("there are no payoffs: give a line for each row, such as (3, 3), (0, 5)")
    numeric = [row for row in holding if _has_numbers(row) and not _is_prose(row, rows)] or holding
    widths = Counter(len(row.cells) for row in numeric)
    found.width = width = max(widths, key=lambda width: (widths[width], width))
    top = _top(rows, next(row for row in numeric if len(row.cells) == width), width)
    above, found.rows = rows[:top], rows[top:]
    notes = []
    while len(found.rows) > 1 and (
        _is_prose(found.rows[-1], rows) or _is_note(found.rows[-2], found.rows[-1], width)
    ):
        notes.append(found.rows.pop())
    _take_players(found, above)
    first = found.rows[0]
    headed = is_corner(first.cells[0]) or all(map(is_name, first.cells))
    for row in above:
        if not (_is_prose(row, rows) or _is_title(row, headed, spaced, width)):
            short = row.cells[0] and len(row.cells) < width
            reason = "it is empty" if short else "it is neither payoffs nor names of actions"
            advice = "if the row is a title, start it with '# '"
            raise row.fault(len(row.cells) if short else None, f"{reason}: {advice}")
        found.set_aside(row, "a title")
    for row in reversed(notes):
        found.set_aside(row, "a note")
    return found


def _without_blank_columns(rows: list[Row]) -> Frame:
    wide = [row for row in rows if len(row.cells) - row.cells.count("") > 1] or rows
    width = max((len(row.cells) for row in rows), default=0)
    used = [i for i in range(width) if any(row.at(i) for row in wide)]
    if len(used) < width:
        # A title may stand alone in a column that is otherwise blank.
        kept = ([row.cells[i] for i in used if i < len(row.cells)] for row in rows)
        rows = [
            Row(row.number, cells if row.cells[-1] in cells[-1:] else filled(row))
            for row, cells in zip(rows, kept, strict=True)
        ]
    return Frame(rows, [*used, *range(width, width + 1)])


def _after_name(row: Row) -> list[str]:
    return row.cells[1:] or row.cells


def _has_numbers(row: Row) -> bool:
    return any(could_be_payoffs(cell) and not is_name(cell) for cell in _after_name(row))


def _top(rows: list[Row], full: Row, width: int) -> int:
    """Where the table starts, given its first full row of numbers or formulas."""
    top = rows.index(full)
    for index, row in enumerate(rows[:top]):
        if is_corner(row.cells[0]) and len(set(filled(row))) > 1:
            return index
    while top and not _is_prose(above := rows[top - 1], rows):
        if len(filled(above)) == 1 and (width > 2 or (width == 2 and above.cells[0])):
            break
        named = is_corner(above.cells[0])
        if is_corner(rows[top].cells[0]) and above.cells[0] and len(above.cells) < width:
            break
        if len(above.cells) == width and all(map(could_be_payoffs, _after_name(above))):
            top -= 1
        else:
            shaped = named or (width > 1 and len(above.cells) in (width, width - 1))
            return top - 1 if shaped and not all(map(is_name, filled(rows[top]))) else top
    return top


def _is_title(row: Row, headed: bool, spaced: bool, width: int) -> bool:
    """A title starts with words. It can hold a number only above the names of the columns."""
    first, *rest = filled(row)
    if not rest:
        return is_name(first) or not re.search(r"\w", first)
    if not row.cells[0] or not (is_words(first) or (spaced and any(map(is_words, rest)))):
        return False
    if spaced:
        return headed or is_words(rest[-1])
    return headed and len(row.cells) < width


def _is_prose(row: Row, rows: list[Row]) -> bool:
    """A credit or a comment; or, where rows have no names, a caption such as "Shots, 2024"."""
    caption = r"(game|table|example|exercise|problem)\t[\d.]+|\D{3,}\t(19|20)\d\d"
    if row is rows[0] and re.fullmatch(caption, "\t".join(row.cells), re.I):
        return not any(is_name(other.cells[0]) for other in rows[1:])
    if not re.match(r"(?i)(notes?|sources?):|# ", row.cells[0]):
        return False
    alike = sum(len(other.cells) == len(row.cells) > 1 for other in rows) > 1
    return not (alike and all(map(could_be_payoffs, _after_name(row))))


def _is_note(before: Row, row: Row, width: int) -> bool:
    """A note is a sentence, or stands apart. Anything else may be an action with no payoffs yet."""
    cells = filled(row)
    if not is_words(cells[0]) or not is_words(cells[-1]) or any(c[0].isdigit() for c in cells[:2]):
        return False
    apart = row.number > before.number + 1 and len(cells) != width
    return apart or bool(re.search(r":.|\w\.$", " ".join(cells)))


def _take_players(found: Frame, above: list[Row]) -> None:
    """The row player may have a column to themselves, and the column player a row."""
    header, *body = found.rows
    side = [row.cells[0] for row in found.rows if row.cells[0]]
    cornered = not header.at(1) or "\\" in header.at(1)
    if len(body) > 1 and len(set(side)) == 1 and cornered and all(row.at(1) for row in body):
        if is_name(side[0]):
            found.players[0] = side[0]
            found.rows = [Row(row.number, row.cells[1:]) for row in found.rows]
            found.columns, found.width = found.columns[1:], found.width - 1
    elif is_name(header.cells[0]) and above and not above[-1].cells[0]:
        found.players[0] = header.cells[0]
    if found.players[0] and above and len(set(filled(above[-1]))) == 1 and not above[-1].cells[0]:
        found.players[1] = above.pop().cells[-1]
