"""The loop in which built-in strategies play whole games without leaving compiled code."""

from typing import Annotated

from gamelib.cambio.dealer import State, deal, seed_coin, shuffle_deck
from gamelib.cambio.engine import play, winners
from gamelib.cambio.rules import MAX_PLAYERS
from gamelib.cambio.strategies.player import Player, choose
from gamelib.cambio.table import NOBODY, Ending, PerSeat, Phase
from gamelib.experiments.tally import WIN
from gamelib.kernel import Record, Rng, Shape, compiled


class Room(Record):
    """A game, the built-in strategies playing it, and totals over the games so far."""

    state: State
    players: Annotated[list[Player], Shape(MAX_PLAYERS)]
    coin: Rng
    watched: int
    moves: int
    rounds: int
    endings: Annotated[list[int], Shape(len(Ending))]
    calls: PerSeat
    calls_won: PerSeat


@compiled
def play_out(room: Room) -> None:
    """Play to the end of the game, or to the watched seat's next turn."""
    state, table = room.state, room.state.table
    while table.phase != Phase.OVER:
        seat = table.actor
        play(state, choose(table, state.minds[seat], room.players[seat], room.coin))
        room.moves += 1
        if table.actor == room.watched and table.phase == Phase.TURN:
            return


@compiled
def start(room: Room, seed: int, number: int, first: int) -> None:
    shuffle_deck(room.state, seed, number)
    seed_coin(room.coin, seed, number, first)
    deal(room.state, first)


@compiled
def score(room: Room, state: State, row: list[int]) -> None:
    """Add a finished game to a deal's row of the score sheet, and to the room's totals."""
    table = state.table
    seats, count = winners(state)
    for seat in range(table.players):
        row[seat] += (seats >> seat & 1) * (WIN // count)
    room.rounds += table.round
    room.endings[table.ending] += 1
    if table.caller != NOBODY:
        room.calls[table.caller] += 1
        room.calls_won[table.caller] += seats >> table.caller & 1


@compiled
def play_deals(room: Room, seed: int, first_deal: int, sheet: list[list[int]]) -> None:
    """Play each deal once with each player starting, and so holding each hand."""
    for row in range(len(sheet)):
        for first in range(room.state.table.players):
            start(room, seed, first_deal + row, first)
            play_out(room)
            score(room, room.state, sheet[row])
