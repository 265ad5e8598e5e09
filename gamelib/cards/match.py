"""What the matches of every card game share: who plays, and who is to blame for a bad move."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from gamelib.cards.game import CardGame, Move, View
from gamelib.cards.strategy import BuiltIn, look_up, name_of
from gamelib.kernel import IllegalMove


class CardMatch(Generic[Move, View]):
    """One strategy a side: a name, a built-in strategy, or any function from a view to a move.

    Each deal is played once for each side, so that every side holds every hand.
    """

    def __init__(
        self, sides: Sequence[str | Callable[[View], Move]], known: Mapping[str, BuiltIn]
    ) -> None:
        if isinstance(sides, str):
            raise ValueError("Give a list of strategies, one a side, such as ['best', 'random'].")
        self.strategies: list[Any] = [
            side if callable(side) else look_up(known, side) for side in sides
        ]
        self.names = tuple(map(name_of, self.strategies))
        self.rotations = len(sides)

    @property
    def all_built_in(self) -> bool:
        """Whether whole games can be played in an arena, without leaving compiled code."""
        return all(isinstance(strategy, BuiltIn) for strategy in self.strategies)

    def _play_for(self, side: int, game: CardGame[Move, View], move: Move) -> None:
        try:
            game.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"{self.names[side]} played {move!r}. {error}") from None
