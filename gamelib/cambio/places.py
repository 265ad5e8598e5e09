"""The places on the table that a move names, or that a player might stick."""

from collections.abc import Sequence

from gamelib.cambio.moves import Move, Place
from gamelib.cambio.table import Reach, is_locked
from gamelib.cambio.view import View


def places_of(move: Move, mover: int) -> list[Place]:
    """The face-down cards that a move names."""
    named = ((move.seat, move.slot), (move.other_seat, move.other_slot))
    return [(mover if seat is None else seat, slot) for seat, slot in named if slot is not None]


def stickable(view: View) -> list[Place]:
    """The cards that a player may try on this discard, now or when their second chance comes."""
    if view.reach != Reach.OWN:
        return [place for move in view.legal_moves() for place in places_of(move, view.seat)]
    free = [seat for seat in range(view.players) if not is_locked(view.table, seat)]
    return [(seat, slot) for seat in free for slot in range(len(view.hands[seat]))]


def known_matches(view: View, places: Sequence[Place]) -> list[Place]:
    """Those of the places that the viewer knows to match the top discard."""
    held = {(seat, slot): view.hands[seat][slot] for seat, slot in places}
    top = view.top or 0
    return [place for place, card in held.items() if card is not None and card // 4 == top // 4]
