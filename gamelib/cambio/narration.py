"""A game in words: what has happened, and a move as a piece of advice."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelib.cambio.engine.dealer import State
from gamelib.cambio.engine.table import Action, Ending, Phase, Step
from gamelib.cambio.moves import Move, place_of
from gamelib.cambio.view import View
from gamelib.kernel import cards

ENDINGS = {
    Ending.CALL: "The last round is over.",
    Ending.ROUND_LIMIT: "Nobody called before the round limit.",
    Ending.NO_CARDS_TO_DRAW: "There is no card left to draw.",
    Ending.EMPTY_HAND: "A hand is empty.",
}
DECLINES = {
    Phase.POWER: "Skip the power",
    Phase.EXCHANGE: "Leave it there",
    Phase.STICK: "Don’t stick",
    Phase.GIVE: "Give nothing",
}


class Line(NamedTuple):
    """A sentence that everyone hears, and its ending for the one player who saw a card."""

    text: str
    secret: str = ""
    seat: int | None = None

    def told_to(self, seat: int | None) -> str:
        return f"{self.text}{self.secret if seat in (None, self.seat) else ''}."


def narrate(state: State, step: Step, names: Sequence[str]) -> Line | None:
    """A move that is about to be made, other than a draw. Declined sticks are not worth a line."""
    table = state.table
    action, back, other = step
    name = names[table.actor]

    def face(back: int) -> str:
        return cards.short_name(int(state.card[back]))

    def where(back: int) -> str:
        seat, slot = place_of(table, back)
        return f"{'their' if seat == table.actor else names[seat] + '’s'} card {slot + 1}"

    match action:
        case Action.CALL:
            return Line(f"{name} calls Cambio")
        case Action.TAKE:
            return Line(f"{name} takes {cards.short_name(table.top)} from the discards")
        case Action.KEEP:
            return Line(f"{name} keeps it as {where(back)} and discards {face(back)}")
        case Action.DISCARD:
            return Line(f"{name} discards {face(table.drawn)}")
        case Action.LOOK:
            return Line(f"{name} looks at {where(back)}", f": {face(back)}", table.actor)
        case Action.SWAP:
            return Line(f"{name} swaps {where(back)} with {where(other)}")
        case Action.STICK if state.card[back] // 4 == table.top // 4:
            return Line(f"{name} sticks {where(back)}, {face(back)}")
        case Action.STICK:
            return Line(f"{name} wrongly sticks {where(back)}, {face(back)}")
        case Action.GIVE:
            return Line(f"{name} hands {where(back)} to {names[table.robbed]}")
        case Action.PASS if table.phase in (Phase.POWER, Phase.EXCHANGE):
            declined = "use the power" if table.phase == Phase.POWER else "swap"
            return Line(f"{name} does not {declined}")
    return None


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
