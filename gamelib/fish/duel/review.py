"""The solver's verdict on each of a player's questions in a duel against it."""

from collections.abc import Iterator

from gamelib.cards.review import Review
from gamelib.fish.duel.game import DuelGame
from gamelib.fish.duel.rules import Duel
from gamelib.fish.duel.studies import stored_strategy

METHOD = "A cost is in points of winning chance against the solver, and is exact."


def judge(game: DuelGame, seat: int = 0) -> Iterator[Review]:
    """Review a player's questions, which takes one step."""
    if game.rules != Duel():
        raise ValueError("only a duel of six cards, in which both may troll, can be reviewed here")
    yield Review(game.review(seat, stored_strategy(1 - seat)), METHOD)
