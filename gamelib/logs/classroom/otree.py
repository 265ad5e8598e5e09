"""oTree's two exports: one app's has a row a choice, and the wide one a row a participant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gamelib.logs.classroom.pairing import Cell, Meeting, Move
from gamelib.logs.classroom.words import Label, Words
from gamelib.prose import listed
from gamelib.sheets import Ambiguous, Choice, Row
from gamelib.sheets.aside import Aside

# In the wide export, a heading starts with the app and the round.
_HEADING = r"(?:(\w+)\.(\d+)\.)?(\w+\.\w+)"
GROUP, ROUND, PLACE = "group.id_in_subsession", "subsession.round_number", "player.id_in_group"


def header_of(rows: Sequence[Row]) -> Row | None:
    return next((row for row in rows[:20] if "participant.code" in map(str.lower, row.cells)), None)


def meetings(header: Row, words: Words, aside: Aside, field: str = "") -> Iterator[Meeting]:
    body = [row for row in aside.rows if row.number > header.number and row.cells != header.cells]
    for row in aside.rows[: aside.rows.index(header)]:
        aside.row(row)
    rounds: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for index, heading in enumerate(header.cells):
        if found := re.fullmatch(_HEADING, heading.lower()):
            rounds[found[1] or "", found[2] or ""][found[3]] = index
    shared = rounds["", ""]
    app, name = _field(rounds, body, words, field)
    aside.notes.append(f"This is an export from oTree. Only the choices in {name} were used.")
    names, groups = _names(body, shared), defaultdict(list)
    for (its_app, number), own in rounds.items():
        if its_app != app or name not in own:
            continue
        at = defaultdict(lambda: len(header.cells), shared | own)
        for row in body:
            if not (row.at(at[name]) or row.at(at[GROUP])):
                continue
            for heading in (GROUP, *([] if number else [ROUND])):
                if not row.at(at[heading]).isdecimal():
                    raise row.fault(at[heading], f"there is no number under {heading}")
            who = Label(names[row.number], words.label(row.at(at["player.role"])).side)
            key = row.at(at["session.code"]), int(number or row.at(at[ROUND])), row.at(at[GROUP])
            groups[key].append(
                (row.at(at[PLACE]), Move(who, Cell(row.at(at[name]), row, at[name])))
            )
    for (_, round_number, group), members in groups.items():
        moves = [move for _, move in sorted(members, key=lambda member: member[0])]
        if len(moves) == 2:
            yield Meeting(moves, None, round_number)
        elif any(move.cell.text for move in moves):
            size = f"group {group} has {len(moves)} players in round {round_number}"
            raise moves[-1].cell.fault(f"{size}, and a pair is two")


def _field(
    rounds: dict[tuple[str, str], dict[str, int]], body: Sequence[Row], words: Words, asked: str
) -> tuple[str, str]:
    """The app, and the players' field in it, that holds the choices."""
    fields = {
        f"{app}.{name}".lstrip("."): (app, name)
        for (app, _), own in rounds.items()
        for name, index in own.items()
        if name.startswith("player.") and name not in (PLACE, "player.role", "player.payoff")
        if any(words.is_choice(row.at(index)) for row in body)
    }
    if not fields:
        raise ValueError(f"no field of the players' holds {listed(words.actions[0], 'or')}")
    if asked not in fields and len(fields) > 1:
        choices = [Choice(name, {"field": name}) for name in fields]
        raise Ambiguous("Which of oTree's fields holds the choices?", choices)
    return fields.get(asked) or next(iter(fields.values()))


def _names(body: Sequence[Row], shared: dict[str, int]) -> dict[int, str]:
    """For each row, the participant's label or number, with their code if another has it too."""

    def read(row: Row, field: str) -> str:
        return row.at(shared.get(f"participant.{field}", len(row.cells)))

    names = {
        read(row, "code"): read(row, "label") or f"Participant {read(row, 'id_in_session')}"
        for row in body
    }
    used = Counter(names.values())
    names = {code: name if used[name] == 1 else f"{name} ({code})" for code, name in names.items()}
    return {row.number: names[read(row, "code")] for row in body}
