"""Moves as a player states them, and the places on the table that they name."""

from typing import Any, NamedTuple

from gamelib.cambio.engine.table import (
    NOTHING,
    Action,
    Step,
    Table,
)

Place = tuple[int, int]  # a seat and a slot in its hand, both counted from 0


class Move(NamedTuple):
    """One decision. Build it with a named constructor, such as `Move.keep(2)`."""

    action: Action
    slot: int | None = None
    seat: int | None = None
    other_slot: int | None = None
    other_seat: int | None = None

    @staticmethod
    def call() -> "Move":
        return Move(Action.CALL)

    @staticmethod
    def draw() -> "Move":
        return Move(Action.DRAW)

    @staticmethod
    def take() -> "Move":
        """Draw the top discard, where the house allows it."""
        return Move(Action.TAKE)

    @staticmethod
    def keep(slot: int) -> "Move":
        """Put the drawn card in this slot of your hand."""
        return Move(Action.KEEP, slot)

    @staticmethod
    def discard() -> "Move":
        return Move(Action.DISCARD)

    @staticmethod
    def look(seat: int, slot: int) -> "Move":
        return Move(Action.LOOK, slot, seat)

    @staticmethod
    def swap(one: Place, other: Place) -> "Move":
        (seat, slot), (other_seat, other_slot) = sorted([tuple(one), tuple(other)])
        return Move(Action.SWAP, slot, seat, other_slot, other_seat)

    @staticmethod
    def stick(seat: int, slot: int) -> "Move":
        return Move(Action.STICK, slot, seat)

    @staticmethod
    def give(slot: int) -> "Move":
        """Hand this card of yours to the player whose card you stuck."""
        return Move(Action.GIVE, slot)

    @staticmethod
    def decline() -> "Move":
        """Let a power, a chance to stick or a gift go."""
        return Move(Action.PASS)

    def __repr__(self) -> str:
        if self.action == Action.SWAP:
            return f"Move.swap({self.seat, self.slot}, {self.other_seat, self.other_slot})"
        name = "decline" if self.action == Action.PASS else self.action.name.lower()
        numbers = [str(number) for number in (self.seat, self.slot) if number is not None]
        return f"Move.{name}({', '.join(numbers)})"

    def to_json(self) -> list[str | int]:
        return [self.action.name.lower(), *(int(n) for n in self[1:] if n is not None)]

    @staticmethod
    def from_json(data: list[Any]) -> "Move":
        return Move(Action[data[0].upper()], *data[1:])


def to_move(table: Table, step: Step) -> Move:
    action = Action(step[0])
    places = [place_of(table, back) for back in step[1:] if back != NOTHING]
    if action == Action.SWAP:
        return Move.swap(*places)
    if not places:
        return Move(action)
    seat, slot = places[0]
    return Move(action, slot, None if action in (Action.KEEP, Action.GIVE) else seat)


def backs_of(table: Table, seat: int) -> list[int]:
    return [int(back) for back in table.hand[seat][: table.size[seat]]]


def place_of(table: Table, back: int) -> Place:
    seat = int(table.owner[back])
    return seat, backs_of(table, seat).index(back)


def places_of(move: Move, mover: int) -> list[Place]:
    """The face-down cards that a move names."""
    named = ((move.seat, move.slot), (move.other_seat, move.other_slot))
    return [(mover if seat is None else seat, slot) for seat, slot in named if slot is not None]
