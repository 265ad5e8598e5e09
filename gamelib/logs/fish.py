"""The moves in a game of Fish that the coach thinks cost most."""

from collections.abc import Iterator
from typing import NamedTuple

from gamelib.fish.coach import CLOSE, likeliest_declaration, rank_asks
from gamelib.fish.game import Fish
from gamelib.fish.moves import Ask, Declare, Declared, Event, Move, move_of
from gamelib.fish.strategies import best
from gamelib.fish.view import View


class Slip(NamedTuple):
    """The game's move `number`, from 1, and what the coach would have done; None is to wait.

    `cost` is in the coach's score, as `rank_asks` gives it. A lost set has no such score.
    """

    number: int
    played: Move
    better: Move | None
    cost: float | None


def review(played: Fish, seat: int) -> Iterator[Slip | None]:
    """For each of a player's moves, the slip if it was one. The coach sees only what they saw."""
    game = Fish.replay(played.record(), moves=0)
    for number, event in enumerate(played.history, 1):
        if event.seat == seat:
            yield _judged(number, event, game.view(seat))
        game.play(move_of(event))


def _judged(number: int, event: Event, view: View) -> Slip | None:
    move = move_of(event)
    if isinstance(move, Ask):
        ranking = rank_asks(view)
        cost = ranking[0].score - next(each.score for each in ranking if each.ask == move)
        return Slip(number, move, ranking[0].ask, cost) if cost >= CLOSE else None
    if isinstance(event, Declared) and not event.right:
        declaration, chance = likeliest_declaration(view)
        forced = view.turn == view.seat and (view.must_declare or not rank_asks(view))
        better: Declare | None = declaration if forced or chance >= best.nerve else None
        # If the coach would have said the same, it was bad luck and not a bad decision.
        return None if better == move else Slip(number, move, better, None)
    return None
