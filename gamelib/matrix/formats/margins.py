"""What stands around a table: titles above, notes below, and the players' names."""

import re
from collections import Counter
from typing import NamedTuple

from gamelib.matrix.formats.cells import is_corner, is_name, is_value, is_words
from gamelib.sheets import Row

_CAPTION = r"(?i)(game|table|example|exercise|problem)\t[\d.]+|\D{3,}\t(19|20)\d\d"


class Table(NamedTuple):
    """A table's rows and the indices of its columns, with any that name the actions."""

    rows: list[Row]
    columns: list[int]
    players: list[str]
    aside: list[str]


def table_in(rows: list[Row], spaced: bool) -> Table:
    """The table among a file's rows. Where `spaced`, a sentence has been cut into its words."""
    numeric = [row for row in rows if is_value(row.cells[-1]) and not _is_credit(row)]
    columns, top, end = _columns(numeric or rows), 0, len(rows)
    while top < end and _is_title(rows[top], rows[top + 1 : top + 10], columns, spaced):
        top += 1
    while end > top + 1 and _is_note(rows[end - 1], rows[end - 2], len(columns)):
        end -= 1
    titles, body, notes = rows[:top], rows[top:end], rows[end:]
    if not numeric and len(body) < 2:
        raise ValueError("there are no payoffs: give a line for each row, such as (3, 3), (0, 5)")
    players, body = _players(titles, body)
    aside = [set_aside(row, "a title") for row in titles[: -1 if players[1] else None]]
    return Table(body, _columns(body), players, aside + [set_aside(n, "a note") for n in notes])


def set_aside(row: Row, what: str) -> str:
    text = " ".join(filled(row))
    shown = text if len(text) <= 60 else text[:60] + "…"
    return f"Row {row.number} was set aside as {what}: {shown!r}."


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _columns(rows: list[Row]) -> list[int]:
    """The columns in use. A cell that is alone in its column is a stray, unless it is the first."""
    counts = Counter(index for row in rows for index, cell in enumerate(row.cells) if cell)
    first = min(counts, default=0)
    return sorted(i for i, count in counts.items() if count > 1 or i == first or len(rows) < 3)


def _is_credit(row: Row) -> bool:
    first, *rest = filled(row)
    like_payoffs = len(rest) > 1 and all(map(is_value, rest))
    return bool(re.match(r"(?i)(notes?|sources?):|# ", first)) and not like_payoffs


def _is_title(row: Row, below: list[Row], columns: list[int], spaced: bool) -> bool:
    """A title starts with a word, and is neither a row of payoffs nor the names of the columns."""
    cells, width = filled(row), len(columns)
    if _is_credit(row):
        return True
    if len(set(cells)) == 1 and (len(cells) == 1 or not row.cells[0]):
        heads_a_column = width == 2 and row.at(columns[1])
        return not heads_a_column and (is_name(cells[0]) or not re.search(r"\w", cells[0]))
    if not (below and is_name(row.cells[0]) and any(map(is_words, cells))):
        return False
    header = next((other for other in below if len(set(filled(other))) > 1), below[0])
    if is_corner(header.at(columns[0])):
        return len(cells) != width or is_words(cells[-1])
    if len({is_words(name) for name in filled(header)}) == 1 and all(map(is_name, filled(header))):
        return len(cells) != width or (spaced and is_words(cells[-1]))
    unnamed = not any(is_name(other.at(columns[0])) for other in below[:2])
    if re.fullmatch(_CAPTION, "\t".join(cells)):
        return unnamed
    wordy = is_words(cells[-1]) and (
        unnamed or not any(is_value(c) and c[-1] != ":" for c in cells)
    )
    return spaced and wordy and len(cells) not in (width, width - 1)


def _is_note(row: Row, before: Row, width: int) -> bool:
    """A note is a sentence, or stands apart. Anything else may be an action with no payoffs yet."""
    cells = filled(row)
    wordy = is_words(cells[0]) and is_words(cells[-1]) and not any(map(is_value, cells[1:2]))
    apart = row.number > before.number + 1 and len(cells) != width
    return _is_credit(row) or (wordy and (apart or bool(re.search(r":.|\w\.$", " ".join(cells)))))


def _players(titles: list[Row], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The players that the margins name, and the rows without the row player's own column."""
    header, *body = rows
    above = titles[-1].cells[-1] if titles and not titles[-1].cells[0] else ""
    left = min(row.cells.index(filled(row)[0]) for row in rows)
    name, *others = dict.fromkeys(row.at(left) for row in rows if row.at(left))
    cornered = len(body) > 1 and is_corner(header.at(left + 1)) and len(header.cells) > left + 2
    if cornered and is_name(name) and not others and all(row.at(left + 1) for row in body):
        return [name, above], [Row(n, [""] * (left + 1) + cells[left + 1 :]) for n, cells in rows]
    return [name, above] if above and is_name(header.at(left)) else ["", ""], rows
