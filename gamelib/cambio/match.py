"""Strategies playing one another, many games at a time."""

from collections.abc import Sequence

from gamelib.cambio.arena import Arena, open_arena, play_deals, score
from gamelib.cambio.engine.table import Ending
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.moves import Move
from gamelib.cambio.rules import Rules, check_players
from gamelib.cambio.strategies import STRATEGIES
from gamelib.cambio.view import View
from gamelib.cards.match import CardMatch
from gamelib.experiments import Tally, score_sheet


class Match(CardMatch[Move, View]):
    """One strategy a seat."""

    def __init__(self, strategies: Sequence[str | Chooser], rules: Rules | None = None) -> None:
        super().__init__(strategies, STRATEGIES)
        check_players(len(strategies))
        self.rules = rules or Rules()

    def game(self, seed: int = 0, number: int = 0, first: int = 0) -> Cambio:
        """One of this match's games, played move by move so that it can be read."""
        game = Cambio(self.rotations, self.rules, seed, number=number, first=first)
        while not game.over:
            self._play_for(game.turn, game, self.strategies[game.turn](game.view()))
        return game

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        sheet = score_sheet(deals, self.rotations)
        if self.all_built_in:
            arena = open_arena(self.strategies, self.rules)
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
