"""A move in the words of someone advising the player who may make it."""

from collections.abc import Sequence

from gamelib.cambio.moves import Move
from gamelib.cambio.engine.table import Action, Phase
from gamelib.cambio.view import View
from gamelib.kernel import cards

DECLINES = {
    Phase.POWER: "Skip the power",
    Phase.EXCHANGE: "Leave it there",
    Phase.STICK: "Don’t stick",
    Phase.GIVE: "Give nothing",
}


def describe(move: Move, view: View, names: Sequence[str]) -> str:
    """A move as a piece of advice, such as "Replace your 9♣"."""

    def place(seat: int | None, slot: int | None) -> str:
        seat, slot = view.seat if seat is None else seat, slot or 0
        card = view.hands[seat][slot]
        owner = "your" if seat == view.seat else f"{names[seat]}’s"
        return f"{owner} {f'card {slot + 1}' if card is None else cards.short_name(card)}"

    match move.action:
        case Action.PASS:
            return DECLINES[view.phase]
        case Action.CALL:
            return "Call Cambio"
        case Action.DRAW:
            return "Draw"
        case Action.TAKE:
            return "Take the discard"
        case Action.DISCARD:
            return "Discard it"
        case Action.SWAP:
            one, other = place(move.seat, move.slot), place(move.other_seat, move.other_slot)
            return f"Swap {one} with {other}"
    verbs = {Action.KEEP: "Replace", Action.LOOK: "Look at", Action.GIVE: "Hand over"}
    return f"{verbs.get(move.action, 'Stick')} {place(move.seat, move.slot)}"
