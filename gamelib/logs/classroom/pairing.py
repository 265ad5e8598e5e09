"""Every layout comes down to meetings of two choices. Here they become each player's rounds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamelib.logs.classroom.words import NOTHING, Label, Words, word
from gamelib.prose import listed, several
from gamelib.sheets import CellError, Row, plain


class Cell(NamedTuple):
    text: str
    row: Row
    column: int

    def fault(self, reason: str) -> CellError:
        self.row.known(self.column)  # A formula without a value has a better reason.
        return self.row.fault(self.column, reason)


class Move(NamedTuple):
    who: Label
    cell: Cell


class Meeting(NamedTuple):
    """One round. A player's meetings belong together if they have the same `series`."""

    moves: Sequence[Move]
    series: Hashable
    round: int | None = None
    result: Cell | None = None


class Turn(NamedTuple):
    """A round as one player saw it. A choice is its place among the chooser's actions."""

    number: int | None
    own: int
    other: int
    cell: Cell
    result: Cell | None


@dataclass
class Player:
    name: str
    side: int
    turns: list[Turn] = field(default_factory=list)


def in_twos(players: Sequence[Move], notes: list[str], lines: str) -> Iterator[tuple[int, int]]:
    """Who plays whom, by place: those with the same pair, or else neighbours."""
    groups: dict[str, list[int]] = {}
    for place, (who, _) in enumerate(players):
        groups.setdefault(plain(who.pair), []).append(place)
    if len(groups.get("", ())) > 2:
        notes.append(f"Neighbouring {lines} are taken as a pair.")
    for pair, places in groups.items():
        names = {plain(players[place].who.name) for place in places}
        who, cell = players[places[-1]]
        if pair and len(names) > 2:
            raise cell.fault(f"{who.pair} has {len(names)} players, and a pair is two")
        if len(places) % 2:
            raise cell.fault(
                f"{who.name or 'this player'} has no opponent: there must be two {lines} of "
                f"choices for {who.pair or 'each pair'}"
            )
        yield from zip(places[::2], places[1::2], strict=True)


def players(
    meetings: Iterable[Meeting], words: Words, first: int, skip_unfinished: bool, notes: list[str]
) -> list[Player]:
    """`first` is the side of the first of two players whose roles are not given."""
    found: dict[Hashable, Player] = {}
    missed: Counter[tuple[str, str]] = Counter()
    for moves, series, number, result in meetings:
        sides = _sides(moves, words, first)
        seats = sorted(zip(sides, moves, strict=True), key=lambda seat: seat[0])
        both = [
            found.setdefault((series, plain(who.name), side), Player(_name(who, words, side), side))
            for side, (who, _) in seats
        ]
        cells = [move.cell for _, move in seats]
        blank = [word(cell.text) in NOTHING for cell in cells]
        if all(blank) and result and word(result.text) not in NOTHING:
            raise result.fault("there is a result, but no choices")
        if all(blank) or (any(blank) and skip_unfinished):
            missed[both[0].name, both[1].name] += any(cell.text for cell in cells)
            continue
        chose = [_choice(*each, words) for each in zip(cells, both, strict=True)]
        for side, player in enumerate(both):
            player.turns.append(Turn(number, chose[side], chose[1 - side], cells[side], result))
    if idle := [player.name for player in found.values() if not player.turns]:
        notes.append(f"{listed(idle)} played no rounds.")
    for (one, other), count in (+missed).items():
        if one not in idle:
            notes.append(
                f"Left out, as not played: {several(count, 'round')} of {one} and {other}."
            )
    return [_in_order(player) for player in found.values() if player.turns]


def _sides(moves: Sequence[Move], words: Words, first: int) -> tuple[int, int]:
    (one, _), (other, cell) = moves
    if one.name and plain(one.name) == plain(other.name):
        raise cell.fault(f"{other.name} is on both sides: put each player beside their opponent")
    if one.side is not None and one.side == other.side:
        role = words.roles[one.side].lower()
        raise cell.fault(f"both players are the {role}: say who plays whom, under Pair")
    side = one.side if one.side is not None else first if other.side is None else 1 - other.side
    return side, 1 - side


def _name(who: Label, words: Words, side: int) -> str:
    role = words.roles[side]
    return who.name or (f"{who.pair}, {role.lower()}" if who.pair else role)


def _choice(cell: Cell, player: Player, words: Words) -> int:
    if word(cell.text) not in words.choices[player.side]:
        found = repr(cell.text[:30]) if cell.text else "nothing"
        raise cell.fault(
            f"{player.name} has {found} for choice {len(player.turns) + 1}: "
            f"write {listed(words.actions[player.side], 'or')}"
        )
    return words.choices[player.side][word(cell.text)]


def _in_order(player: Player) -> Player:
    """By round number, since a sheet that was sorted by a choice would fake a pattern."""
    seen: dict[int, Turn] = {}
    for turn in player.turns:
        if turn.number is not None and seen.setdefault(turn.number, turn) is not turn:
            raise turn.cell.fault(
                f"{player.name} already has a round {turn.number}, in row "
                f"{seen[turn.number].cell.row.number}: renumber them, or add a column headed Pair"
            )
    if len(seen) == len(player.turns):
        player.turns = [seen[number] for number in sorted(seen)]
    return player
