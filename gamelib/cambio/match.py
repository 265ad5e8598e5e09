"""Strategies playing one another, many games at a time."""

from collections.abc import Sequence
from typing import Annotated

from gamelib.cambio.dealer import State, deal, seed_coin, shuffle_deck
from gamelib.cambio.engine import play, winners
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.rules import MAX_PLAYERS, Rules, check_players
from gamelib.cambio.strategies import named
from gamelib.cambio.strategies.player import Player, choose
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.table import NOBODY, Ending, PerSeat, Phase, lay
from gamelib.experiments import WIN, Tally, score_sheet
from gamelib.kernel import IllegalMove, Record, Rng, Shape, compiled


class Room(Record):
    """A game, the built-in strategies playing it, and totals over the games so far."""

    state: State
    players: Annotated[list[Player], Shape(MAX_PLAYERS)]
    coin: Rng
    moves: int
    rounds: int
    endings: Annotated[list[int], Shape(len(Ending))]
    calls: PerSeat
    calls_won: PerSeat


def open_room(strategies: Sequence[Strategy], rules: Rules) -> Room:
    room = Room.new()
    lay(room.state.table, len(strategies), rules)
    for seat, strategy in enumerate(strategies):
        strategy.seat(room.players[seat], len(strategies))
    return room


@compiled
def play_out(room: Room) -> None:
    state, table = room.state, room.state.table
    while table.phase != Phase.OVER:
        seat = table.actor
        play(state, choose(table, state.minds[seat], room.players[seat], room.coin))
        room.moves += 1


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


class Match:
    """One strategy a seat: a name, a built-in strategy, or any function from a view to a move."""

    def __init__(self, strategies: Sequence[str | Chooser], rules: Rules | None = None) -> None:
        if isinstance(strategies, str):
            raise ValueError("Give a list of strategies, one a seat, such as ['best', 'guide'].")
        check_players(len(strategies))
        self.strategies = [each if callable(each) else named(each) for each in strategies]
        self.rules = rules or Rules()
        self.names = tuple(map(_name, self.strategies))
        self.rotations = len(strategies)

    def game(self, seed: int = 0, number: int = 0, first: int = 0) -> Cambio:
        """One of this match's games, played move by move so that it can be read."""
        game = Cambio(self.rotations, self.rules, seed, number=number, first=first)
        while not game.over:
            move = self.strategies[game.turn](game.view())
            try:
                game.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"{self.names[game.turn]} played {move!r}. {error}") from None
        return game

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        sheet = score_sheet(deals, self.rotations)
        built_in = [each for each in self.strategies if isinstance(each, Strategy)]
        if len(built_in) == self.rotations:
            room = open_room(built_in, self.rules)
            play_deals(room, seed, first_deal, sheet)
        else:
            room = Room.new()
            for row in range(deals):
                for first in range(self.rotations):
                    game = self.game(seed, first_deal + row, first)
                    room.moves += len(game.moves)
                    score(room, game._state, sheet[row])
        return Tally.of(sheet, self._counters(room))

    def _counters(self, room: Room) -> dict[str, int]:
        counters = {"moves": room.moves, "rounds": room.rounds}
        for ending in (Ending.ROUND_LIMIT, Ending.NO_CARDS_TO_DRAW, Ending.EMPTY_HAND):
            counters[ending.name.lower().replace("_", " ")] = room.endings[ending]
        for seat in range(self.rotations):
            counters[f"calls by seat {seat}"] = room.calls[seat]
            counters[f"calls won by seat {seat}"] = room.calls_won[seat]
        return counters


def _name(strategy: Chooser) -> str:
    return str(getattr(strategy, "name", None) or getattr(strategy, "__name__", "your strategy"))
