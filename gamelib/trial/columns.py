"""The words of a score sheet, and which of its rows and columns hold what."""

import re
from typing import NamedTuple

from gamelib.prose import listed
from gamelib.sheets import Choice, Row, Sheet, plain
from gamelib.sheets.aside import Aside, numbers, with_number
from gamelib.trial.design import CAMBIO, FISH, MOST_STUDENTS, CardGame
from gamelib.trial.roster import check_names, heading, is_name_heading

WON = {"won", "win", "wins", "winner", "w", "yes", "y", "true", "✓", "✔"}
LOST = {"lost", "lose", "loss", "loses", "l", "no", "n", "false", "✗", "✘"}
_ROUND = r"(?:round|rd|game|r|g|#)? ?(\d{1,3})\b(.*)"
_TOTAL = r"\b(?:totals?|sum|average|wins|losses|notes?|comments?)\b|%"


class Columns(NamedTuple):
    game: CardGame
    student: int
    group: int
    side: int  # the table in Cambio, the team in Fish
    results: dict[int, int]  # by round
    tables: dict[int, int]


def mark(row: Row, column: int) -> str:
    return plain(row.known(column)).rstrip(".!")


def students(sheet: Sheet, aside: Aside, round_columns: str) -> tuple[Columns, list[Row]]:
    """The columns and the students' rows. `round_columns` count as rounds, whatever heads them."""
    header = next((row for row in aside.rows if "group" in map(heading, row.cells)), None)
    if header is None:
        raise ValueError("no row has the headings Student and Group: is this the score sheet?")
    columns, found = _columns(header, numbers(round_columns)), []
    for row, whole in zip(aside.rows, aside.kept(sheet.unmerged()), strict=True):
        if list(map(heading, row.cells)) == list(map(heading, header.cells)):
            continue
        results = [plain(row.at(column)) for column in columns.results.values()]
        lone = sum(map(bool, row.cells)) == 1 and not any(results)
        total = re.match(_TOTAL, heading(next(filter(None, row.cells))))
        if row.number < header.number and (WON | LOST).intersection(results):
            raise aside.ask_row(row, "is above the headings. Move it, or leave it out.")
        if row.number < header.number or (not row.at(columns.group) and (lone or total)):
            aside.row(row)
        else:
            found.append(whole)
    if not 0 < len(found) <= MOST_STUDENTS:
        raise ValueError(f"a sheet has 1 to {MOST_STUDENTS} students, not {len(found):,}")
    check_names((row, columns.student, row.at(columns.student)) for row in found)
    used = {*columns[1:4], *columns.results.values(), *columns.tables.values()}
    others = sorted({i for row in found for i, cell in enumerate(row.cells) if cell} - used)
    for index in others:
        said = [plain(row.at(index)) for row in found if row.at(index)]
        small = any(cell.isdecimal() and int(cell) <= columns.game.prizes for cell in said)
        # Numbers that are all different, and never 0, only count the students.
        scores = small and ("0" in said or len(set(said)) < len(said) or len(said) < len(found))
        if (WON | LOST) & {*said} or (scores and not re.search(_TOTAL, heading(header.at(index)))):
            more = {"round_columns": with_number(numbers(round_columns), index + 1)}
            count = [Choice("Count it as a round", more)] if columns.game is CAMBIO else []
            doubt = "could hold results, but its heading names no round."
            raise aside.ask_column(header, index, doubt, *count)
    aside.columns(header, others)
    return columns, found


def _columns(header: Row, extra: list[int]) -> Columns:
    found: dict[tuple[str, int], int] = {}
    for column, cell in enumerate(header.cells):
        title = "student" if is_name_heading(cell) else heading(cell)
        match = re.fullmatch(_ROUND, title)
        # A heading such as 3 May or Rounds 1 to 4 in total is no round's.
        if match and not re.search(_TOTAL, title) and (not title[0].isdigit() or title.isdigit()):
            key = ("tables" if re.search(r"\btable", match[2]) else "results", int(match[1]))
        elif match := re.fullmatch("(student|group|table|team)(?: no| number| #)?", title):
            key = ("" if match[1] == "student" and title != "student" else match[1], 0)
        else:
            continue
        if found.setdefault(key, column) != column:
            first = header.at(found[key])
            raise header.fault(column, f"the heading {cell!r} repeats {first!r}: change one")
    results, tables = (
        {number: column for (kind, number), column in found.items() if kind == wanted}
        for wanted in ("results", "tables")
    )
    for number in extra:
        if number - 1 not in results.values():
            results[max(results, default=0) + 1] = number - 1
    game, side = (FISH, "team") if tables else (CAMBIO, "table")
    missing = [title.title() for title in ("student", side) if (title, 0) not in found]
    missing += [f"Round {n} sets" for n in tables if n not in results]
    missing += [f"Round {n} table" for n in results if tables and n not in tables]
    if missing:
        raise header.fault(None, f"the heading {listed(missing)} is missing")
    return Columns(game, found["student", 0], found["group", 0], found[side, 0], results, tables)
