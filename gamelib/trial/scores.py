"""Reading a score sheet that students have filled in."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gamelib.prose import listed, percent
from gamelib.sheets import Ambiguous, CellError, Choice, Row, place, plain, read_sheet
from gamelib.sheets.aside import Aside
from gamelib.trial.analysis import analyse
from gamelib.trial.columns import LOST, WON, Columns, mark, students
from gamelib.trial.design import CAMBIO, FISH, CardGame, Design, Entrant, Scores, Sitting
from gamelib.trial.roster import heading
from gamelib.trial.sheet import RESTS

GROUPS = {"taught": True, "untaught": False, "un taught": False, "not taught": False}
ABSENT = {"absent", "abs", "a", "away", "ill", "sick", "n/a", "na"}
DASHES = {"-", "--", "–", "—", "−"}
NO_SCORE = {"", RESTS, "rest", *ABSENT, *DASHES}


class Entry(NamedTuple):
    """What one entrant wrote for one game. `gap` is absent, dashes or blanks, or else empty."""

    entrant: int
    row: int
    column: int
    took: int
    gap: str

    def fault(self, reason: str) -> CellError:
        return CellError(self.row, self.column + 1, reason)


Games = Mapping[tuple[int, int], Sequence[Entry]]  # by round and table


def read_scores(
    content: bytes | str,
    *,
    dashes: str = "",
    blanks: str = "",
    round_columns: str = "",
    skip_rows: str = "",
    skip_columns: str = "",
) -> Scores:
    """The sheet's games. The keywords are the answers to whatever an `Ambiguous` error asked."""
    answers = {"absent": "absent", "dashes": dashes, "blanks": blanks}
    if not {dashes, blanks} <= {"", "absent", "lost"}:
        raise ValueError('dashes and blanks each mean "absent" or "lost"')
    sheet = read_sheet(content)
    aside = Aside(sheet, skip_rows, skip_columns)
    columns, rows = students(sheet, aside, round_columns)
    sides = _sides(columns, rows)
    design = Design(columns.game, [_entrant(columns, side) for side in sides], [])
    games = _games(columns, sides)
    # Where nobody has a result, the game was not played. Elsewhere a gap could be a loss.
    begun = [entries for entries in games.values() if not all(entry.gap for entry in entries)]
    if not begun:
        raise rows[0].fault(None, "no game has a result yet: fill in the Round columns")
    gaps = sorted((e for entries in begun for e in entries if e.gap), key=lambda e: e[1:3])
    lost = {entry for entry in gaps if answers[entry.gap] == "lost"}
    if away := [place(e.row, e.column + 1) for e in gaps if e.gap == "absent"]:
        aside.notes.append(f"Marked absent from a game: {_some(away, 3, '; ')}.")
    for kind in ("dashes", "blanks"):
        if where := [place(e.row, e.column + 1) for e in gaps if e.gap == kind]:
            meaning = "lost games" if answers[kind] == "lost" else "absences"
            aside.notes.append(
                f"{kind.capitalize()} were read as {meaning}: {_some(where, 3, '; ')}."
            )
    if doubts := [entry for entry in gaps if not answers[entry.gap]]:
        aside.notes.append(_harmless(design, games, lost, doubts))
    return _tally(design, games, lost, aside.notes)


def _harmless(design: Design, games: Games, lost: set[Entry], doubts: Sequence[Entry]) -> str:
    """Ask what the gaps mean, unless they look like absences and no reading shows an effect."""
    scored = [entry for entries in games.values() for entry in entries if not entry.gap]
    played, losers = {e.entrant for e in scored}, {e.entrant for e in scored if not e.took}
    odd = [
        e for e in doubts if e.entrant in played and (e.gap == "blanks" or e.entrant not in losers)
    ]
    taught = {entry for entry in doubts if design.entrants[entry.entrant].taught}
    readings = [set[Entry](), set(doubts), taught, set(doubts) - taught]
    try:
        results = [] if odd else [analyse(_tally(design, games, lost | more)) for more in readings]
    except CellError:
        raise
    except ValueError:  # Without the gaps, there is nothing to compare.
        results = []
    if results and not any(result.found for result in results):
        share = percent(results[1].share)
        return f"If those were lost games, the taught share would be {share}, with no clear effect."
    first = (odd or doubts)[0]
    loss = "Lost the game" if design.game is CAMBIO else "Took the other sets"
    raise Ambiguous(
        f"What do the {first.gap} mean? The first is in {place(first.row, first.column + 1)}, in a "
        "game that others played. If they differ, type the result or absent in each.",
        [Choice("Absent", {first.gap: "absent"}), Choice(loss, {first.gap: "lost"})],
    )


def _tally(
    design: Design, games: Games, lost: Collection[Entry], notes: Sequence[str] = ()
) -> Scores:
    game, winnings, unplayed, notes = design.game, {}, [], list(notes)
    for (number, table), entries in sorted(games.items()):
        present = [entry for entry in entries if not entry.gap or entry in lost]
        total = sum(entry.took for entry in present)
        if game is FISH and (len(present) > 2 or len(present) == len(entries) == 1):
            teams = "only one team is" if len(entries) == 1 else f"{len(present)} teams are"
            raise present[-1].fault(f"in round {number}, {teams} at table {table}")
        if len(present) < 2:
            unplayed.append(f"round {number} at table {table}")
            continue
        took = [FISH.prizes - total if e.gap and game is FISH else e.took for e in present]
        if game is FISH and total > FISH.prizes:
            raise present[-1].fault(f"the teams took {total} sets, but a game has {FISH.prizes}")
        if not sum(took):
            raise present[0].fault(f"nobody won round {number} at table {table}")
        if game is FISH and sum(took) < FISH.prizes:
            where = f"rows {listed(sorted(entry.row for entry in present))}"
            notes.append(f"Round {number} was cut short at {total} of 9 sets ({where}).")
        winnings[Sitting(number, table, tuple(entry.entrant for entry in present))] = took
    played = {entrant for sitting in winnings for entrant in sitting.entrants}
    away = [
        name for i, each in enumerate(design.entrants) if i not in played for name in each.names
    ]
    if away:
        notes.append(f"Left out, having played no game: {_some(away)}.")
    if unplayed:
        notes.append(f"Left out, as not played: {_some(unplayed)}.")
    if not winnings:
        raise ValueError("no game has a result for two players")
    return Scores(Design(game, design.entrants, list(winnings)), winnings, notes)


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
        if heading(group := row.known(columns.group)) not in GROUPS:
            raise row.fault(columns.group, f"the group is taught or untaught, not {group!r}")
    groups = {row.number: GROUPS[heading(row.at(columns.group))] for row in rows}
    taught = _agreed(groups, columns.group, "group")
    pool = _label(rows[0], columns.side, "table") if columns.game is CAMBIO else 1
    return Entrant(tuple(row.at(columns.student) for row in rows), pool, bool(taught))


def _games(columns: Columns, sides: list[list[Row]]) -> Games:
    games = defaultdict(list)
    for number, result in columns.results.items():
        seat = columns.tables.get(number, columns.side)
        for entrant, rows in enumerate(sides):
            marks = {mark(row, result) for row in rows}
            scored = [row for row in rows if mark(row, result) not in NO_SCORE]
            seated = [row for row in rows if mark(row, seat) not in NO_SCORE]
            took = _agreed(
                {r.number: _score(columns.game, r, result) for r in scored}, result, "score"
            )
            table = _agreed({r.number: _label(r, seat, "table") for r in seated}, seat, "table")
            if table is None and (scored or columns.game is CAMBIO):
                raise (scored or rows)[0].fault(seat, "there is no table")
            # One of a Fish team may rest while the others play, so there it says nothing.
            away = marks & ABSENT or marks <= {RESTS, "rest"}
            gap = "absent" if away else "dashes" if marks & DASHES else "blanks"
            row = min(row.number for row in scored or rows)
            if table is not None:
                games[number, table].append(
                    Entry(entrant, row, result, took or 0, "" if scored else gap)
                )
    return games


def _score(game: CardGame, row: Row, column: int) -> int:
    text = mark(row, column)
    if game is CAMBIO and text in WON | LOST:
        return int(text in WON)
    took = _whole(text.removesuffix("s").removesuffix("set").strip())
    if took is None or took > game.prizes:
        wanted = "won, lost" if game is CAMBIO else f"a number of sets from 0 to {game.prizes}"
        raise row.fault(column, f"{row.at(column)[:30]!r} is not {wanted} or absent")
    return took


def _label(row: Row, column: int, what: str) -> int:
    number = _whole(mark(row, column).removeprefix(what).strip())
    if number is None:
        raise row.fault(column, f"the {what} must be a number, not {row.at(column)!r}")
    return number


def _whole(text: str) -> int | None:
    match = re.fullmatch(r"'?(\d{1,4})(?:[.,]00?)?", text)
    return int(match[1]) if match else None


def _agreed(values: Mapping[int, int], column: int, what: str) -> int | None:
    """The one value that a team's rows give, if any does."""
    first = min(values, default=0)
    for row in sorted(values):
        if values[row] != values[first]:
            raise CellError(row, column + 1, f"their teammate in row {first} has another {what}")
    return values.get(first)


def _some(items: Sequence[str], most: int = 6, between: str = "") -> str:
    shown = items if len(items) <= most else [*items[:most], f"{len(items) - most} more"]
    return between.join(shown) if between else listed(shown)
