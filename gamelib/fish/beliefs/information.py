"""What a player has still to find out, in bits, and how much of it each move tells them.

A bit halves the number of deals that fit what the player has seen. Only proof is counted: what an
ask merely suggests, because of how people tend to play, is left out.
"""

from collections.abc import Iterator
from math import log2

from gamelib.fish.beliefs import deals_that_fit
from gamelib.fish.game import Fish
from gamelib.fish.view import View


def uncertainty(view: View) -> float:
    """How many times the deals that fit this view could be halved."""
    return log2(deals_that_fit(view))


def uncertainties(game: Fish, seat: int) -> list[float]:
    """One player's uncertainty at the deal, and after each move."""
    return [uncertainty(again.view(seat)) for again in stages(game)]


def stages(game: Fish) -> Iterator[Fish]:
    """A copy of the game at the deal, and the same copy again after each move."""
    again = Fish.replay(game.record(), 0)
    yield again
    for move in game.moves:
        again.play(move)
        yield again
