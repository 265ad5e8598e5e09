"""Strategies playing one another, many games at a time."""

from collections.abc import Sequence

from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.room import Room, play_deals, score
from gamelib.cambio.rules import Rules, check_players
from gamelib.cambio.strategies import named
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.table import NOBODY, Ending, lay
from gamelib.experiments import Tally, score_sheet
from gamelib.kernel import IllegalMove


def open_room(strategies: Sequence[Strategy], rules: Rules) -> Room:
    room = Room.new()
    room.watched = NOBODY
    lay(room.state.table, len(strategies), rules)
    for seat, strategy in enumerate(strategies):
        strategy.seat(room.players[seat], len(strategies))
    return room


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
