"""Moves as a player states them, and events as the table sees them turn out."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from gamelib.fish.engine.table import ASK, DECLARE, PASS, Step
from gamelib.fish.sets import DECK, PLACE, SET_NAMES, SET_SIZE, as_card, as_set
from gamelib.kernel.cards import short_name


@dataclass(frozen=True, init=False)
class Ask:
    """Ask the opponent in seat `target` for a card, as in `Ask(1, "QH")`."""

    target: int
    card: int

    def __init__(self, target: int, card: int | str) -> None:
        vars(self).update(target=as_seat(target), card=as_card(card))

    def __repr__(self) -> str:
        return f"Ask({self.target}, {short_name(self.card)!r})"


@dataclass(frozen=True, init=False)
class Declare:
    """Name the seat that holds each card of a set, from low to high. Off turn, give your `seat`."""

    set: int
    holders: tuple[int, ...]
    seat: int | None

    def __init__(self, set: int | str, holders: Sequence[int], seat: int | None = None) -> None:
        seat = None if seat is None else as_seat(seat)
        vars(self).update(set=as_set(set), holders=_six_seats(holders), seat=seat)

    def __repr__(self) -> str:
        return f"Declare({SET_NAMES[self.set]!r}, {self.holders}, seat={self.seat})"


@dataclass(frozen=True)
class Pass:
    """With no cards left, hand the turn to the teammate in seat `target`."""

    target: int

    def __post_init__(self) -> None:
        vars(self).update(target=as_seat(self.target))


@dataclass(frozen=True, init=False)
class Asked:
    """`Asked(0, 1, "QH", hit=False)`: seat 0 asked seat 1 for the queen of hearts, and missed."""

    seat: int
    target: int
    card: int
    hit: bool

    def __init__(self, seat: int, target: int, card: int | str, hit: bool) -> None:
        if hit not in (True, False):
            raise ValueError(f"An ask's hit is True or False, not {hit!r}.")
        seats = {"seat": as_seat(seat), "target": as_seat(target)}
        vars(self).update(seats, card=as_card(card), hit=bool(hit))


@dataclass(frozen=True, init=False)
class Declared:
    """`holders` is where the six cards were. `claimed` is what was said, if that was different."""

    seat: int
    set: int
    holders: tuple[int, ...]
    claimed: tuple[int, ...]

    def __init__(
        self,
        seat: int,
        set: int | str,
        holders: Sequence[int],
        claimed: Sequence[int] | None = None,
    ) -> None:
        said = _six_seats(holders if claimed is None else claimed)
        where = {"holders": _six_seats(holders), "claimed": said}
        vars(self).update(where, seat=as_seat(seat), set=as_set(set))

    @property
    def right(self) -> bool:
        return self.holders == self.claimed


@dataclass(frozen=True)
class Passed:
    seat: int
    target: int

    def __post_init__(self) -> None:
        vars(self).update(seat=as_seat(self.seat), target=as_seat(self.target))


Move = Ask | Declare | Pass
Event = Asked | Declared | Passed


def as_seat(seat: object) -> int:
    if not isinstance(seat, Integral):
        raise ValueError(f"A seat is a whole number, counted from 0, not {seat!r}.")
    return int(seat)


def _six_seats(seats: Sequence[int]) -> tuple[int, ...]:
    if len(seats) != SET_SIZE:
        raise ValueError(f"A declaration names a seat for each of six cards, not for {len(seats)}.")
    return tuple(map(as_seat, seats))


def attempt(move: Move, turn: int) -> Event:
    """A move as an event whose outcome is yet to be filled in."""
    if isinstance(move, Ask):
        return Asked(turn, move.target, move.card, hit=False)
    if isinstance(move, Declare):
        return Declared(turn if move.seat is None else move.seat, move.set, move.holders)
    return Passed(turn, move.target)


def move_of(event: Event) -> Move:
    if isinstance(event, Asked):
        return Ask(event.target, event.card)
    if isinstance(event, Declared):
        return Declare(event.set, event.claimed, event.seat)
    return Pass(event.target)


def to_step(event: Event) -> Step:
    step = Step.new()
    step.seat = event.seat
    if isinstance(event, Asked):
        step.kind, step.target = ASK, event.target
        step.card, step.success = PLACE[event.card], event.hit
    elif isinstance(event, Declared):
        step.kind, step.set, step.success = DECLARE, event.set, event.right
        step.claimed[:], step.holders[:] = event.claimed, event.holders
    else:
        step.kind, step.target = PASS, event.target
    return step


def to_event(step: Step) -> Event:
    if step.kind == ASK:
        return Asked(step.seat, step.target, DECK[step.card], step.success)
    if step.kind == DECLARE:
        return Declared(step.seat, step.set, step.holders, step.claimed)
    return Passed(step.seat, step.target)
