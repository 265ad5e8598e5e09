"""Why a move may not be made, in the game's words. Each check returns a reason, or None."""

from collections.abc import Sequence

from gamelib.fish.engine.table import Table, in_stalemate, must_declare
from gamelib.fish.moves import Asked, Declared, Event
from gamelib.fish.sets import SET_NAMES, SETS, set_of, to_bits
from gamelib.kernel.cards import short_name


def objection_from_anyone(table: Table, event: Event, names: Sequence[str]) -> str | None:
    """What is wrong on the face of it, whoever has the turn and whatever the hands."""
    if not table.live:
        return "The game is over."
    named = (*event.holders, *event.claimed) if isinstance(event, Declared) else (event.target,)
    for seat in (event.seat, *named):
        if seat not in range(table.players):
            return f"There is no seat {seat}: seats run from 0 to {table.players - 1}."
    who = names[event.seat]
    if isinstance(event, Asked | Declared):
        which = event.set if isinstance(event, Declared) else set_of(event.card)
        if not table.live & to_bits(SETS[which]):
            why = "have been declared" if 6 * which < table.cards else "are not in this deck"
            return f"The {SET_NAMES[which]} {why}."
    if isinstance(event, Declared):
        rivals = [seat for seat in event.claimed if (seat - event.seat) % 2]
        return f"{who} can only name teammates, and not {names[rivals[0]]}." if rivals else None
    target, same_team = names[event.target], (event.target - event.seat) % 2 == 0
    if isinstance(event, Asked):
        if not table.size[event.seat]:
            return f"{who} has no cards, and must hand the turn to a teammate."
        if same_team:
            return f"{who} can only ask an opponent, and {target} is on the same team."
    elif table.size[event.seat]:
        return f"{who} still has cards, and so cannot hand over the turn."
    elif not same_team:
        return f"{who} can only hand the turn to a teammate, and {target} is an opponent."
    return None if table.size[event.target] else f"{target} has no cards."


def objection_to_hand(table: Table, hand: int, ask: Asked, names: Sequence[str]) -> str | None:
    """What is wrong with an ask by the holder of this hand."""
    who, which = names[ask.seat], set_of(ask.card)
    if not hand & to_bits(SETS[which]):
        return f"{who} holds none of the {SET_NAMES[which]}, and so cannot ask for one."
    if hand & to_bits([ask.card]) and not table.trolling:
        return f"{who} holds {short_name(ask.card)}, and this table does not allow trolling."
    return None


def objection(table: Table, hands: Sequence[int], event: Event, names: Sequence[str]) -> str | None:
    """What is wrong with a move in a game that we are dealing."""
    if reason := objection_from_anyone(table, event, names):
        return reason
    who, hand = names[event.seat], int(hands[event.seat])
    if isinstance(event, Asked):
        if in_stalemate(table):
            return f"The game is in stalemate, so {who} must declare a set."
        if must_declare(table, hand):
            return f"{who} has no legal ask, and must declare a set."
        return objection_to_hand(table, hand, event, names)
    if isinstance(event, Declared):
        if event.seat != table.turn and table.declare_on_turn_only:
            return f"At this table {who} may only declare on their own turn."
        bound = event.seat == table.turn and hand and in_stalemate(table)
        if bound and not hand & to_bits(SETS[event.set]):
            return f"In a stalemate, {who} must declare a set that they hold a card of."
    return None
