"""A class list, as a register exports it or a teacher types it."""

import re
from collections.abc import Iterable

from gamelib.sheets import Row, plain, read_sheet
from gamelib.trial.design import numbered

LONGEST_NAME = 80
_STUDENT = "(student|pupil|player)s?"
_NAME = "((student|pupil|player|full)'?s? ?)?names?"
_FIRST = "(first|given|fore) ?names?|first"
_LAST = "(last|family|sur) ?names?|last"


def read_class(content: bytes | str) -> list[str]:
    """The students in a list with one a row, or numbered ones if it holds just a head count."""
    rows = [row for row in read_sheet(content).rows if re.search(r"\w", "".join(row.cells))]
    if len(rows) == 1 and re.fullmatch(r"-?\d{1,9}", " ".join(rows[0].cells)):
        return numbered(int(rows[0].cells[0]))
    header = next((row for row in rows if _name_columns(row)), None)
    if header is None:
        named = [(row.number, _unheaded(row)) for row in rows]
    else:
        columns = _name_columns(header)
        below = [row for row in rows if row.number > header.number and row.cells != header.cells]
        # Under a lone heading, a comma is part of the name: "Byron, Ada".
        alone = sum(map(bool, header.cells)) == 1
        named = [
            (row.number, _unheaded(row) if alone else " ".join(map(row.at, columns)).strip())
            for row in below
        ]
    if not named:
        raise ValueError("the class list is empty: give one name a row, or a head count")
    check_names(named)
    return [name for _, name in named]


def heading(cell: str) -> str:
    return plain(re.sub(r"[_.:*-]", " ", cell))


def is_name_heading(cell: str) -> bool:
    return bool(re.fullmatch(f"{_NAME}|{_STUDENT}", heading(cell)))


def check_names(named: Iterable[tuple[int, str]]) -> None:
    """Each row must name a different student."""
    seen: dict[str, int] = {}
    for row, name in named:
        if not name:
            raise ValueError(f"row {row} has no name")
        if len(name) > LONGEST_NAME:
            raise ValueError(f"row {row}: a name has at most {LONGEST_NAME} letters")
        if re.search("[\\x00-\\x1f\\x7f-\\x9f\\ufffe\\uffff]", name):
            raise ValueError(f"row {row}: the name {name!r} holds a character that cannot print")
        if (first := seen.setdefault(plain(name), row)) != row:
            raise ValueError(
                f"rows {first} and {row} are both {name!r}: delete one, or add an initial"
            )


def _name_columns(row: Row) -> list[int]:
    def headed(pattern: str) -> list[int]:
        return [i for i, cell in enumerate(row.cells) if re.fullmatch(pattern, heading(cell))][:1]

    first, last = headed(_FIRST), headed(_LAST)
    whole = headed(_NAME) or headed(_STUDENT)  # beside Name, a Student column holds numbers
    if first and last:
        return first + last
    return first + whole + last


def _unheaded(row: Row) -> str:
    filled = [cell for cell in row.cells if cell]
    words = [cell for cell in filled if not re.fullmatch(r"\d+[.)]?", cell)] or filled
    if len(words) > 2:
        raise ValueError(
            f"row {row.number} has {len(words)} entries: give one student a row, "
            "and head the column of names with Name"
        )
    return ", ".join(words)
