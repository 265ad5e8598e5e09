"""What everybody at the table can see, and what it allows."""

from typing import Annotated

from gamelib.fish.engine.bits import sets_touched
from gamelib.fish.rules import ASK_LIMIT, MOST_PLAYERS, QUIET_LIMIT, Rules
from gamelib.kernel import Record, Shape, compiled

ASK, DECLARE, PASS = range(3)
NOBODY = -1

BySeat = Annotated[list[int], Shape(MOST_PLAYERS)]


class Step(Record):
    """A move and, once it is played, what everyone saw come of it."""

    kind: int
    seat: int
    target: int  # who is asked, or who is handed the turn
    card: int
    set: int
    claimed: Annotated[list[int], Shape(6)]  # a declaration's seat for each card of the set
    holders: Annotated[list[int], Shape(6)]  # and where the cards turned out to be
    success: bool  # a hit, or a right declaration


class Table(Record):
    players: int
    cards: int
    trolling: bool
    declare_on_turn_only: bool
    misplaced_is_void: bool
    turn: int
    live: int  # the cards of the sets not yet declared
    size: BySeat
    score: Annotated[list[int], Shape(2)]
    moves: int
    asks: int
    quiet: int  # asks since the last hit or declaration
    needed_stalemate: bool


def adopt(table: Table, rules: Rules) -> None:
    for name, value in vars(rules).items():
        setattr(table, name, value)


@compiled(inline=True)
def are_opponents(seat: int, other: int) -> bool:
    return seat % 2 != other % 2


@compiled(inline=True)
def team_size(table: Table, team: int) -> int:
    """How many cards a team holds."""
    cards = 0
    for seat in range(team, table.players, 2):
        cards += table.size[seat]
    return cards


@compiled(inline=True)
def askable(table: Table, hand: int) -> int:
    """The cards that the holder of this hand may ask for."""
    cards = sets_touched(hand)
    return cards if table.trolling else cards & ~hand


@compiled(inline=True)
def in_stalemate(table: Table) -> bool:
    return table.quiet >= QUIET_LIMIT or table.asks >= ASK_LIMIT


@compiled(inline=True)
def must_declare(table: Table, hand: int) -> bool:
    """Whether the player on turn, who holds this hand, has no move but to declare."""
    alone = team_size(table, 1 - table.turn % 2) == 0
    return hand != 0 and (alone or askable(table, hand) == 0 or in_stalemate(table))
