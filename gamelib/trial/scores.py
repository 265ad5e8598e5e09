"""Reading a score sheet that students have filled in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamelib.prose import listed, plural
from gamelib.sheets import Row, plain, read_sheet
from gamelib.trial.design import (
    CAMBIO,
    FISH,
    MOST_STUDENTS,
    CardGame,
    Design,
    Entrant,
    Sitting,
)
from gamelib.trial.roster import check_names, heading, is_name_heading
from gamelib.trial.sheet import RESTS, Winnings

GROUPS = {"taught": True, "untaught": False, "un taught": False, "not taught": False}
WON = {"won", "win", "wins", "winner", "w", "yes", "y", "true", "✓", "✔"}
LOST = {"lost", "lose", "loss", "loses", "l", "no", "n", "false"}
ABSENT = {"absent", "abs", "a", "away", "ill", "sick", "n/a", "na", "-", "–", "—", RESTS, "rest"}


@dataclass(frozen=True)
class Scores:
    """The games that were played, and what had to be left out to find them."""

    design: Design
    winnings: Winnings
    notes: Sequence[str] = ()


class Columns(NamedTuple):
    game: CardGame
    student: int
    group: int
    side: int  # the table in Cambio, the team in Fish
    results: dict[int, int]  # by round
    tables: dict[int, int]


class Entry(NamedTuple):
    """What one entrant wrote for one game. With nothing taken, they are absent or it is blank."""

    entrant: int
    row: int
    took: int | None
    absent: bool


def read_scores(content: bytes | str) -> Scores:
    """The sheet's games. Anything unclear is a `ValueError` that gives the row and the cause."""
    columns, rows, notes = _students(read_sheet(content).rows)
    game, sides = columns.game, _sides(columns, rows)
    entrants = [_entrant(columns, side) for side in sides]
    winnings, unplayed = {}, []
    for number in sorted(columns.results):
        for table, entries in sorted(_tables(columns, sides, number).items()):
            present = _present(game, entries, f"round {number}")
            if len(present) < 2:
                unplayed.append(f"round {number} at table {table}")
                continue
            sitting = Sitting(number, table, tuple(entry.entrant for entry in present))
            winnings[sitting] = [entry.took or 0 for entry in present]
            if game is FISH and (sets := sum(winnings[sitting])) < FISH.prizes:
                where = _rows(entry.row for entry in present)
                notes.append(f"Round {number} was cut short at {sets} of 9 sets ({where}).")
    if not winnings:
        raise ValueError(
            f"no game has a result yet: fill in the Round columns from row {rows[0].number}"
        )
    played = {entrant for sitting in winnings for entrant in sitting.entrants}
    if away := [name for i, e in enumerate(entrants) if i not in played for name in e.names]:
        notes.append(f"Left out, having played no game: {_some(away)}.")
    if unplayed:
        notes.append(f"Left out, as not played: {_some(unplayed)}.")
    return Scores(Design(game, entrants, list(winnings)), winnings, notes)


def _students(rows: list[Row]) -> tuple[Columns, list[Row], list[str]]:
    """The columns, the students' rows, and a note for each row below that is no student's."""
    header = next((row for row in rows if "group" in map(heading, row.cells)), None)
    if header is None:
        raise ValueError("no row has the headings Student and Group: is this the score sheet?")
    columns, students, notes = _columns(header), [], []
    for row in rows[rows.index(header) + 1 :]:
        name, group, side = (row.at(i) for i in (columns.student, columns.group, columns.side))
        remark = sum(map(bool, row.cells)) == 1 and not side
        if not group and (remark or heading(name) in ("total", "totals")):
            notes.append(f"Row {row.number} has no group and was skipped.")
        elif list(map(heading, row.cells)) != list(map(heading, header.cells)):
            students.append(row)
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ValueError(f"a sheet has 1 to {MOST_STUDENTS} students, not {len(students):,}")
    check_names((row.number, row.at(columns.student)) for row in students)
    return columns, students, notes


def _columns(header: Row) -> Columns:
    found: dict[tuple[str, int], int] = {}
    for column, cell in enumerate(header.cells):
        title = "student" if is_name_heading(cell) else heading(cell)
        if match := re.fullmatch(r"(?:round|game|r) ?(\d{1,3}) ?(table|sets)?", title):
            key = ("tables" if match[2] == "table" else "results", int(match[1]))
        elif title in ("student", "group", "table", "team"):
            key = (title, 0)
        else:
            continue
        if found.setdefault(key, column) != column:
            raise ValueError(f"row {header.number} has the heading {cell!r} twice")
    results, tables = (
        {number: column for (kind, number), column in found.items() if kind == wanted}
        for wanted in ("results", "tables")
    )
    game, side = (FISH, "team") if tables else (CAMBIO, "table")
    missing = [title.title() for title in ("student", side) if (title, 0) not in found]
    missing += ["Round 1"] * (not results and not tables)
    missing += [f"Round {n} sets" for n in tables if n not in results]
    missing += [f"Round {n} table" for n in results if tables and n not in tables]
    if missing:
        raise ValueError(f"row {header.number} lacks the heading {listed(missing)}")
    return Columns(game, found["student", 0], found["group", 0], found[side, 0], results, tables)


def _sides(columns: Columns, rows: list[Row]) -> list[list[Row]]:
    """Each entrant's rows, in an order that does not depend on how the sheet was sorted."""
    rows = sorted(rows, key=lambda row: plain(row.at(columns.student)))
    if columns.game is CAMBIO:
        return [[row] for row in rows]
    teams = defaultdict(list)
    for row in rows:
        teams[_label(row, columns.side, "team")].append(row)
    return [teams[team] for team in sorted(teams)]


def _entrant(columns: Columns, rows: list[Row]) -> Entrant:
    for row in rows:
        if heading(group := row.at(columns.group)) not in GROUPS:
            raise ValueError(f"row {row.number}: the group is taught or untaught, not {group!r}")
    taught = _agreed({row.number: GROUPS[heading(row.at(columns.group))] for row in rows}, "groups")
    pool = _label(rows[0], columns.side, "table") if columns.game is CAMBIO else 1
    return Entrant(tuple(row.at(columns.student) for row in rows), pool, bool(taught))


def _tables(columns: Columns, sides: list[list[Row]], number: int) -> dict[int, list[Entry]]:
    """One round's entries, table by table."""
    tables = defaultdict(list)
    result, place = columns.results[number], columns.tables.get(number, columns.side)
    for entrant, rows in enumerate(sides):
        marks = {row.number: plain(row.at(result)).rstrip(".!") for row in rows}
        scores = {
            row: _score(columns.game, mark, f"row {row}, round {number}")
            for row, mark in marks.items()
            if mark and mark not in ABSENT
        }
        took = _agreed(scores, f"scores in round {number}")
        seats = {
            row.number: _label(row, place, "table")
            for row in rows
            if row.at(place) and plain(row.at(place)) not in ABSENT
        }
        table = _agreed(seats, f"tables in round {number}")
        if table is not None:
            absent = any(mark in ABSENT - {RESTS} for mark in marks.values())
            # Somebody who missed the whole trial may have been left blank throughout.
            never = not any(row.at(column) for row in rows for column in columns.results.values())
            tables[table].append(Entry(entrant, min(scores or marks), took, absent or never))
        elif scores:
            raise ValueError(f"row {min(scores)}, round {number}: there is a score but no table")
    return tables


def _present(game: CardGame, entries: list[Entry], when: str) -> list[Entry]:
    """Those who played, if their entries make up a possible game."""
    present = [entry for entry in entries if entry.took is not None]
    blank = [entry.row for entry in entries if entry.took is None and not entry.absent]
    if present and blank:
        wanted = "won, lost" if game is CAMBIO else "the team's sets"
        raise ValueError(
            f"{_rows(blank)}, {when}: blank, but others at the table have a result: "
            f"enter {wanted} or absent"
        )
    where, total = f"{_rows(e.row for e in entries)}, {when}", sum(e.took or 0 for e in present)
    if game is FISH and len(present) > 2:
        raise ValueError(f"{where}: {len(present)} teams are at one table")
    if game is FISH and total > FISH.prizes:
        raise ValueError(f"{where}: the teams took {total} sets, but a game has {FISH.prizes}")
    if len(present) > 1 and not total:
        raise ValueError(f"{where}: nobody won")
    return present


def _score(game: CardGame, mark: str, where: str) -> int:
    if game is CAMBIO and mark in WON | LOST:
        return int(mark in WON)
    took = _whole(mark.removesuffix("s").removesuffix("set").strip())
    if took is None or took > game.prizes:
        wanted = "won, lost" if game is CAMBIO else f"a number of sets from 0 to {game.prizes}"
        raise ValueError(f"{where}: {mark!r} is not {wanted} or absent")
    return took


def _label(row: Row, column: int, what: str) -> int:
    number = _whole(plain(row.at(column)).removeprefix(what).strip())
    if number is None:
        raise ValueError(f"row {row.number}: the {what} must be a number, not {row.at(column)!r}")
    return number


def _whole(text: str) -> int | None:
    match = re.fullmatch(r"'?(\d{1,4})(?:[.,]00?)?", text)
    return int(match[1]) if match else None


def _agreed(values: dict[int, int], what: str) -> int | None:
    """The one value that a team's rows give, if any does."""
    if len(set(values.values())) > 1:
        raise ValueError(f"{_rows(values)} are one team, but have different {what}")
    return next(iter(values.values()), None)


def _rows(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return f"{plural('row', len(ordered))} {listed(ordered)}" if ordered else ""


def _some(items: Sequence[str], most: int = 6) -> str:
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most} more"])
