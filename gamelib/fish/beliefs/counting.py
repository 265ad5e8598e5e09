"""Counting the deals that fit a record, exactly.

The cards are handed out one at a time. All that matters about the cards so far is how much room
each hand has left, and which seats still owe a card of the current set, so we count by that state.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import factorial, prod

Weights = Mapping[int, int]  # for one card: the seats that may hold it, and a weight for each
ROOM_BITS = 6  # a state packs each seat's room into one integer, above a bit for each debtor
DEBTORS = 8
MOST_ROOM = 2**ROOM_BITS - 1


@dataclass(frozen=True)
class Puzzle:
    """Who may hold each card, how many each seat holds, and who holds at least one of a group."""

    weights: Mapping[int, Weights]
    room: Sequence[int]
    groups: Sequence[tuple[Sequence[int], Sequence[int]]]  # every card once, with the debtors


def total_weight(puzzle: Puzzle) -> int:
    """The deals' total weight alone, which takes less than half the work."""
    _, _, layers = _hand_out(puzzle)
    seats = len(puzzle.room)
    return sum(reached * _fillings(_room(state, seats)) for state, reached in layers[-1].items())


def count_deals(puzzle: Puzzle) -> tuple[int, dict[int, list[int]]]:
    """The deals' total weight, and for each card and seat the weight of those that join them."""
    seats = range(len(puzzle.room))
    free, steps, layers = _hand_out(puzzle)
    ways, with_seat = {}, [0] * len(seats)
    for state, reached in layers.pop().items():
        room = _room(state, len(seats))
        ways[state] = _fillings(room)
        for seat in seats:
            with_seat[seat] += reached * ways[state] * room[seat]
    tallies = {card: [weight // len(free) for weight in with_seat] for card in free}
    for step in reversed(steps):
        layer, later, ways = layers.pop(), ways, defaultdict(int)
        tally = tallies[step.card] = [0] * len(seats)
        for seat, weight, before, after in step.moves(layer):
            if onwards := weight * later[after]:
                ways[before] += onwards
                tally[seat] += onwards * layer[before]
    return sum(ways.values()), tallies


@dataclass(frozen=True)
class _Step:
    card: int
    weights: Weights
    owing: int  # the debtors who join the state at this card
    last: bool  # all debts must be paid after it

    def moves(self, states: Mapping[int, int]) -> Iterator[tuple[int, int, int, int]]:
        """Each way to hand out the card: the seat, its weight, and the states before and after."""
        unpaid = (1 << DEBTORS) - 1 if self.last else 0
        for seat, weight in self.weights.items():
            one, owing, paid = 1 << _shift(seat), self.owing, ~(1 << seat)
            room = MOST_ROOM * one
            for state in states:
                if state & room:
                    after = ((state - one) | owing) & paid
                    if not after & unpaid:
                        yield seat, weight, state, after


def _hand_out(puzzle: Puzzle) -> tuple[list[int], list[_Step], list[dict[int, int]]]:
    """The cards that may go anywhere, a step for each other, and the ways to reach each state."""
    seats = range(len(puzzle.room))
    anywhere = {seat: 1 for seat in seats if puzzle.room[seat]}
    free, steps = [], []
    for cards, debtors in sorted(puzzle.groups, key=lambda group: not group[1]):
        for card in cards:
            if not debtors and puzzle.weights[card] == anywhere:
                free.append(card)  # these are interchangeable, and a multinomial counts them
                continue
            owing = sum(1 << seat for seat in debtors) if card == cards[0] else 0
            steps.append(_Step(card, puzzle.weights[card], owing, card == cards[-1]))

    layers = [{sum(puzzle.room[seat] << _shift(seat) for seat in seats): 1}]
    for step in steps:
        layer: dict[int, int] = defaultdict(int)
        for _, weight, before, after in step.moves(layers[-1]):
            layer[after] += weight * layers[-1][before]
        layers.append(layer)
    return free, steps, layers


def _room(state: int, seats: int) -> list[int]:
    return [state >> _shift(seat) & MOST_ROOM for seat in range(seats)]


def _fillings(room: Sequence[int]) -> int:
    """The ways to fill this room with cards that may go anywhere."""
    return _factorial(sum(room)) // prod(map(_factorial, room))


def _shift(seat: int) -> int:
    return DEBTORS + ROOM_BITS * seat


_factorial = cache(factorial)


def find_deal(puzzle: Puzzle) -> dict[int, int] | None:
    """A seat for each card, if any deal fits: we match cards to places, one kept for each debt."""
    places: list[tuple[int, list[int]]] = []
    for seat, room in enumerate(puzzle.room):
        possible = [card for card, seats in puzzle.weights.items() if seat in seats]
        debts = [cards for cards, debtors in puzzle.groups if seat in debtors]
        if room < len(debts):
            return None
        places += [(seat, [card for card in cards if card in possible]) for cards in debts]
        places += [(seat, possible)] * (room - len(debts))
    placed: dict[int, int] = {}

    def fill(place: int, tried: set[int]) -> bool:
        """Find this place a card: a spare one, or one whose own place can be filled afresh."""
        for card in sorted(places[place][1], key=placed.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in placed or fill(placed[card], tried):
                    placed[card] = place
                    return True
        return False

    if not all(fill(place, set()) for place in range(len(places))):
        return None
    return {card: places[place][0] for card, place in placed.items()}
