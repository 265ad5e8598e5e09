"""Two teams playing each other, many games at a time."""

from collections.abc import Sequence

from gamelib.experiments import Tally, score_sheet
from gamelib.fish.arena import Arena, Counts, count_game, count_move, is_forced, play_deals
from gamelib.fish.engine import adopt
from gamelib.fish.game import Chooser, Fish
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy, named
from gamelib.kernel import IllegalMove

COUNTERS = {
    "sets": "sets",
    "asks": "asks",
    "hits": "hits",
    "trolls": "trolls",
    "free": "free declarations",
    "free_right": "right free declarations",
    "forced": "forced declarations",
    "forced_right": "right forced declarations",
}


class Match:
    """One strategy a team: a name, a built-in strategy, or any function from a view to a move."""

    rotations = 2

    def __init__(self, strategies: Sequence[str | Chooser], rules: Rules | None = None) -> None:
        if isinstance(strategies, str) or len(strategies) != 2:
            raise ValueError("Fish takes two strategies, one a team, such as best and convention.")
        self.strategies = [each if callable(each) else named(each) for each in strategies]
        self.rules = rules or Rules()
        self.names = tuple(
            str(getattr(each, "name", None) or getattr(each, "__name__", "your strategy"))
            for each in self.strategies
        )

    def game(self, seed: int = 0, number: int = 0, rotation: int = 0) -> Fish:
        """One of this match's games, to read. In rotation 0 the first team has the even seats."""
        return self._play_slowly(seed, number, rotation, Counts.new())

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        sheet, arena = score_sheet(deals, 2), Arena.new()
        built_in = [each for each in self.strategies if isinstance(each, Strategy)]
        if len(built_in) == 2:
            adopt(arena.table.board, self.rules)
            for side, strategy in enumerate(built_in):
                strategy.seat(arena.bots[side], self.rules)
            play_deals(arena, seed, first_deal, deals, sheet)
        else:
            for row in range(deals):
                for rotation in range(2):
                    game = self._play_slowly(seed, first_deal + row, rotation, arena.counts)
                    count_game(arena.counts, game._board, rotation, sheet[row])
        counters = {"stalemates": arena.counts.stalemates}
        for side in range(2):
            for field, label in COUNTERS.items():
                counters[f"{label} by team {side}"] = getattr(arena.counts, field)[side]
        return Tally.of(sheet, counters)

    def _play_slowly(self, seed: int, number: int, rotation: int, counts: Counts) -> Fish:
        game = Fish(self.rules, seed, number=number)
        teams = self.strategies[::-1] if rotation else self.strategies
        while (move := game.next_move(teams)) is not None:
            seat: int = getattr(move, "seat", game.turn)
            side, hand = (seat + rotation) % 2, int(game._table.hand[seat])
            forced = is_forced(game._board, seat, hand)
            try:
                game.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"{self.names[side]} played {move!r}. {error}") from None
            count_move(counts, game._actions[-1], side, hand, forced)
        return game
