"""A class's record of any small game, read without guessing."""

from collections import Counter
from typing import NamedTuple

from gamelib import sheets
from gamelib.logs.classroom import otree
from gamelib.logs.classroom.blocks import blocks
from gamelib.logs.classroom.columns import Columns
from gamelib.logs.classroom.layouts import layout_of
from gamelib.logs.classroom.meetings import meetings_of
from gamelib.logs.classroom.pairing import Meeting, Player, players
from gamelib.logs.classroom.typed import in_cells
from gamelib.logs.classroom.words import Words
from gamelib.prose import listed
from gamelib.sheets import Ambiguous, Choice
from gamelib.sheets.aside import Aside

LINES = {"columns": "column of choices", "letters": "of each two letters"}


class Record(NamedTuple):
    """Each player's rounds, and a sentence on everything that was assumed or left out."""

    players: list[Player]
    notes: list[str]


def read_record(
    sheet: sheets.Sheet,
    words: Words,
    *,
    layout: str = "",
    first: str = "",
    field: str = "",
    unfinished: str = "",
    skip_rows: str = "",
    skip_columns: str = "",
) -> Record:
    """The keywords are the answers to whatever an `Ambiguous` error asked."""
    aside = Aside(sheet, skip_rows, skip_columns)
    if header := otree.header_of(aside.rows):
        meetings, line = list(otree.meetings(header, words, aside, field)), "place in each group"
        _check_finished(meetings, unfinished)
    else:
        meetings, line = [], ""
        for block in blocks(aside.kept(in_cells(sheet.rows, words)), words, aside):
            columns = Columns(block, words, aside)
            found = layout_of(columns, aside, layout)
            meetings += meetings_of(columns, found, aside.notes)
            line = LINES.get(found, "row of choices")
    side = 0
    if any(all(move.who.side is None for move in meeting.moves) for meeting in meetings):
        # A title or a remark that speaks of roles may contradict the usual order.
        used = {move.cell.row.number for meeting in meetings for move in meeting.moves}
        texts = (cell for row in aside.rows if row.number not in used for cell in row.cells)
        side = _first(words, first, line, doubted=bool(header) or any(map(words.sides, texts)))
        role = words.roles[side].lower()
        several = len({meeting.series for meeting in meetings}) > 1
        opening = "In each pair, the" if several else "The"
        aside.notes.append(f"{opening} first {line} is taken as the {role}'s.")
    read = players(meetings, words, side, unfinished == "skip", aside.notes)
    if not read:
        raise ValueError(
            f"there are no rounds: write each choice as {listed(words.actions[0], 'or')}"
        )
    # Somebody who played both sides has two entries, which their roles tell apart.
    sides = Counter(name for name, _ in {(player.name, player.side) for player in read})
    namesakes: Counter[str] = Counter()
    for player in read:
        if sides[player.name] > 1:
            player.name += f", {words.roles[player.side].lower()}"
        namesakes[player.name] += 1
        if namesakes[player.name] > 1:
            player.name += f" ({namesakes[player.name]})"
    return Record(read, list(dict.fromkeys(aside.notes)))


def _first(words: Words, asked: str, line: str, doubted: bool) -> int:
    roles = [role.lower() for role in words.roles]
    if asked and len(words.sides(asked)) != 1:
        raise ValueError(f"first is {listed(roles, 'or')}, not {asked!r}")
    if doubted and not asked:
        choices = [Choice(f"The {role}", {"first": role}) for role in roles]
        raise Ambiguous(f"No heading gives the roles. Whose is the first {line}?", choices)
    return words.sides(asked)[0] if asked else 0


def _check_finished(meetings: list[Meeting], unfinished: str) -> None:
    """oTree leaves a blank where somebody ran out of time, and nobody can correct that."""
    for moves, *_ in meetings:
        blank = [move.cell for move in moves if not move.cell.text]
        if len(blank) == 1 and unfinished != "skip":
            where = sheets.place(blank[0].row.number, blank[0].column + 1)
            skip = Choice("Leave out the unfinished rounds", {"unfinished": "skip"})
            raise Ambiguous(f"Only one player chose in a round: {where} is blank.", [skip])
