"""A move in the words of someone advising the player who may make it."""

from collections.abc import Sequence

from gamelib.fish.moves import Ask, Move, Pass
from gamelib.fish.sets import SET_NAMES
from gamelib.kernel.cards import short_name


def describe(move: Move, names: Sequence[str]) -> str:
    """A move as a piece of advice, such as "Ask Pike for Q♥"."""
    if isinstance(move, Ask):
        return f"Ask {names[move.target]} for {short_name(move.card)}"
    if isinstance(move, Pass):
        return f"Hand the turn to {names[move.target]}"
    return f"Declare the {SET_NAMES[move.set]}"
