"""Which moves are legal, and why any other is refused, in the game's words."""

from collections.abc import Iterator
from itertools import combinations
from numbers import Integral

from gamelib.cambio.engine.table import (
    NOBODY,
    NOTHING,
    Action,
    Phase,
    Power,
    Reach,
    Step,
    Table,
    has_missed,
    is_locked,
    may_look,
    may_stick,
    may_swap,
)
from gamelib.cambio.moves import Move, backs_of, to_move
from gamelib.kernel import IllegalMove

_EXPECTED: dict[Phase, tuple[str, *tuple[Action, ...]]] = {
    Phase.TURN: ("call Cambio or draw", Action.CALL, Action.DRAW, Action.TAKE),
    Phase.DRAWN: ("keep the drawn card or discard it", Action.KEEP, Action.DISCARD),
    Phase.POWER: ("use the card's power or decline", Action.LOOK, Action.SWAP, Action.PASS),
    Phase.EXCHANGE: ("swap the card you looked at or decline", Action.SWAP, Action.PASS),
    Phase.STICK: ("stick a card or decline", Action.STICK, Action.PASS),
    Phase.GIVE: ("hand over one of your cards or decline", Action.GIVE, Action.PASS),
}


POWERS = {
    Power.PEEK: "A 7 or 8 lets you look at one of your own cards.",
    Power.SPY: "A 9 or 10 lets you look at another player's card.",
    Power.SWAP: "A jack or queen lets you swap two players' cards, unseen.",
    Power.SPY_AND_SWAP: "A black king lets you look at another player's card, and then swap it.",
}


_LOCKED = "The caller's cards are locked."


def to_step(table: Table, move: Move) -> Step:
    """The move in the engine's terms, or `IllegalMove` with the reason why not."""
    if not isinstance(move, Move) or not isinstance(move.action, Action):
        raise IllegalMove(f"{move!r} is not a move. Use Move.draw(), Move.keep(0) and the like.")
    if table.phase == Phase.OVER:
        raise IllegalMove("The game is over.")
    advice, *actions = _EXPECTED[Phase(table.phase)]
    if move.action not in actions:
        raise IllegalMove(f"You cannot {move.action.name.lower()} now: {advice}.")
    back = other = NOTHING
    if move.action in (Action.KEEP, Action.GIVE):
        back = _back_at(table, table.actor, move.slot)
    elif move.action in (Action.LOOK, Action.STICK, Action.SWAP):
        back = _back_at(table, move.seat, move.slot)
    if move.action == Action.SWAP:
        other = _back_at(table, move.other_seat, move.other_slot)
    if reason := _objection(table, move.action, back, other):
        raise IllegalMove(reason)
    return move.action, back, other


def legal_moves(table: Table) -> list[Move]:
    """Every move open to the actor. It depends on nothing hidden."""
    return [to_move(table, step) for step in _candidates(table) if not _objection(table, *step)]


def _back_at(table: Table, seat: int | None, slot: int | None) -> int:
    if seat is None or not isinstance(seat, Integral) or not 0 <= seat < table.players:
        raise IllegalMove(f"There is no seat {seat!r}: seats run from 0 to {table.players - 1}.")
    size = table.size[seat]
    if slot is None or not isinstance(slot, Integral) or not 0 <= slot < size:
        slots = f"its slots run from 0 to {size - 1}" if size else "it is empty"
        raise IllegalMove(f"That hand has no slot {slot!r}: {slots}.")
    return int(table.hand[seat][slot])


def _candidates(table: Table) -> Iterator[Step]:
    if table.phase == Phase.OVER:
        return
    everyone = [back for seat in range(table.players) for back in backs_of(table, seat)]
    _, *actions = _EXPECTED[Phase(table.phase)]
    for action in actions:
        if action in (Action.KEEP, Action.GIVE):
            yield from ((action, back, NOTHING) for back in backs_of(table, table.actor))
        elif action in (Action.LOOK, Action.STICK):
            yield from ((action, back, NOTHING) for back in everyone)
        elif action == Action.SWAP:
            yield from ((action, *pair) for pair in combinations(everyone, 2))
        else:
            yield action, NOTHING, NOTHING


def _objection(table: Table, action: int, back: int, other: int) -> str | None:
    if action == Action.CALL and table.caller != NOBODY:
        return "Cambio has been called already: this is your last turn."
    if action == Action.TAKE:
        if not table.draw_discards:
            return "This table does not allow drawing from the discards."
        if table.discard_count == 0:
            return "There is no discard to draw."
        if table.size[table.actor] == 0:
            return "A drawn discard must be kept, and you have no card for it to replace."
    if action == Action.DISCARD and table.must_keep:
        return "A card drawn from the discards must be kept."
    if action == Action.LOOK and (
        table.power == Power.SWAP or not may_look(table, int(table.owner[back]))
    ):
        return POWERS[Power(table.power)]
    if action == Action.SWAP:
        return _swap_objection(table, back, other)
    if action == Action.STICK:
        return _stick_objection(table, back)
    return None


def _swap_objection(table: Table, one: int, other: int) -> str | None:
    if table.phase == Phase.POWER and table.power != Power.SWAP:
        return POWERS[Power(table.power)]
    owners = int(table.owner[one]), int(table.owner[other])
    if not may_swap(table, *owners):
        return "A swap is between two different players." if owners[0] == owners[1] else _LOCKED
    if table.phase == Phase.EXCHANGE and not (
        table.spied in (one, other) and table.actor in owners
    ):
        return "A black king swaps the card you looked at with one of your own."
    return None


def _stick_objection(table: Table, back: int) -> str | None:
    owner = int(table.owner[back])
    if has_missed(table, back):
        return "You have tried that card on this discard already."
    if may_stick(table, owner):
        return None
    if is_locked(table, owner):
        return _LOCKED
    if table.reach == Reach.OWN:
        return "This chance is for your own cards. Other players' come next."
    return "Your chance to stick your own cards has passed."
