"""Moves as a player states them, and events as the table sees them turn out."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from gamelib.fish.engine import ASK, DECLARE, PASS, Action
from gamelib.fish.sets import DECK, PLACE, SET_NAMES, SET_SIZE, SETS, as_card, as_set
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


def to_action(event: Event) -> Action:
    action = Action.new()
    action.seat = event.seat
    if isinstance(event, Asked):
        action.kind, action.target = ASK, event.target
        action.card, action.success = PLACE[event.card], event.hit
    elif isinstance(event, Declared):
        action.kind, action.set, action.success = DECLARE, event.set, event.right
        action.claimed[:], action.holders[:] = event.claimed, event.holders
    else:
        action.kind, action.target = PASS, event.target
    return action


def to_event(action: Action) -> Event:
    if action.kind == ASK:
        return Asked(action.seat, action.target, DECK[action.card], action.success)
    if action.kind == DECLARE:
        return Declared(action.seat, action.set, action.holders, action.claimed)
    return Passed(action.seat, action.target)


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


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
