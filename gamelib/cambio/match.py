"""Strategies playing one another, many games at a time."""

from collections.abc import Sequence

from gamelib.cambio.arena import Arena, open_arena, play_deals, score
from gamelib.cambio.engine.table import Ending
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.rules import Rules, check_players
from gamelib.cambio.strategies import named
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.experiments import Tally, score_sheet
from gamelib.kernel import IllegalMove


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
            arena = open_arena(built_in, self.rules)
            play_deals(arena, seed, first_deal, sheet)
        else:
            arena = Arena.new()
            for row in range(deals):
                for first in range(self.rotations):
                    game = self.game(seed, first_deal + row, first)
                    arena.moves += len(game.moves)
                    score(arena, game._state, sheet[row])
        return Tally.of(sheet, self._counters(arena))

    def _counters(self, arena: Arena) -> dict[str, int]:
        counters = {"moves": arena.moves, "rounds": arena.rounds}
        for ending in (Ending.ROUND_LIMIT, Ending.NO_CARDS_TO_DRAW, Ending.EMPTY_HAND):
            counters[ending.name.lower().replace("_", " ")] = arena.endings[ending]
        for seat in range(self.rotations):
            counters[f"calls by seat {seat}"] = arena.calls[seat]
            counters[f"calls won by seat {seat}"] = arena.calls_won[seat]
        return counters


def _name(strategy: Chooser) -> str:
    return str(getattr(strategy, "name", None) or getattr(strategy, "__name__", "your strategy"))
