"""A game in words: what has happened, and a move as a piece of advice."""

from collections.abc import Sequence

from gamelib.fish.moves import Ask, Asked, Event, Move, Pass, Passed
from gamelib.fish.sets import SET_NAMES, SETS
from gamelib.kernel.cards import short_name


def narrate(event: Event, names: Sequence[str]) -> str:
    """An event as one or two sentences."""
    who = names[event.seat]
    if isinstance(event, Asked):
        outcome = "a hit" if event.hit else "a miss"
        return f"{who} asks {names[event.target]} for {short_name(event.card)}: {outcome}."
    if isinstance(event, Passed):
        return f"{who} has no cards, and hands the turn to {names[event.target]}."
    said = (
        f"{who} declares the {SET_NAMES[event.set]} ({_placing(event.set, event.claimed, names)})"
    )
    if event.right:
        return f"{said}: right."
    return f"{said}: wrong. In fact {_placing(event.set, event.holders, names)}."


def _placing(which: int, holders: Sequence[int], names: Sequence[str]) -> str:
    hands: dict[int, list[str]] = {}
    for card, seat in zip(SETS[which], holders, strict=True):
        hands.setdefault(seat, []).append(short_name(card))
    return "; ".join(f"{' '.join(hand)} with {names[seat]}" for seat, hand in sorted(hands.items()))


def describe(move: Move, names: Sequence[str]) -> str:
    """A move as a piece of advice, such as "Ask Pike for Q♥"."""
    if isinstance(move, Ask):
        return f"Ask {names[move.target]} for {short_name(move.card)}"
    if isinstance(move, Pass):
        return f"Hand the turn to {names[move.target]}"
    return f"Declare the {SET_NAMES[move.set]}"
