"""A game as one player sees it."""

from collections.abc import Sequence
from functools import cached_property

from gamelib.cambio.engine.clues import NO_CLUE
from gamelib.cambio.engine.mind import UNKNOWN, Mind, average_unseen, recall
from gamelib.cambio.engine.table import (
    NOBODY,
    NOTHING,
    Phase,
    Power,
    Reach,
    Table,
    includes,
    is_locked,
)
from gamelib.cambio.moves import Move, Place, backs_of, place_of, places_of
from gamelib.cambio.referee import legal_moves
from gamelib.cambio.rules import Rules
from gamelib.cards.checks import check_chance
from gamelib.kernel import Rng, cards, copy_into, uniform

Hand = tuple[int | None, ...]  # None is a card that the viewer does not know


class View:
    """A copy of the public table and of one player's mind. It holds nothing else to peek at."""

    def __init__(self, seat: int, rules: Rules, table: Table, mind: Mind, coin: Rng) -> None:
        self.seat, self.rules, self.coin = seat, rules, coin
        self.table, self.mind = Table.new(), Mind.new()
        copy_into(self.table, table)
        copy_into(self.mind, mind)
        self.players = table.players
        self.phase = Phase(table.phase)
        self.round = table.round
        self.turn = table.actor  # who decides now
        self.caller = None if table.caller == NOBODY else table.caller
        self.pile_size = table.pile_size
        self.top = None if table.top == NOTHING else table.top
        self.drawn = None if table.drawn == NOTHING else self._card(table.drawn)
        self.power = Power(table.power) if self.phase == Phase.POWER else None
        self.reach = Reach(table.reach) if self.phase == Phase.STICK else None

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(tuple(map(self._card, backs)) for backs in self._backs)

    @property
    def hand(self) -> Hand:
        return self.hands[self.seat]

    @property
    def discards(self) -> Hand:
        """From the bottom up. Only a forgetful player has gaps here."""
        return tuple(map(self._card, self.table.discards[: self.table.discard_count]))

    @property
    def unseen(self) -> list[int]:
        """The cards that could be behind any back that the viewer does not know."""
        return sorted(set(range(cards.DECK_SIZE)) - {int(card) for card in self.mind.card})

    @property
    def average_unseen(self) -> float:
        return average_unseen(self.mind)

    @property
    def spied(self) -> Place | None:
        """The card that a black king has just shown its player."""
        exchanging = self.phase == Phase.EXCHANGE
        return place_of(self.table, self.table.spied) if exchanging else None

    def seen_by(self, seat: int, slot: int) -> frozenset[int]:
        """Who has seen this card. Everybody watches every look, so that is public."""
        seats = int(self.table.seen_by[self._backs[seat][slot]])
        return frozenset(each for each in range(self.players) if includes(seats, each))

    def clue(self, seat: int, slot: int) -> int | None:
        """The fewest points that have been thrown away by a player who knew and held this card."""
        clue = int(self.table.clue[self._backs[seat][slot]])
        return None if clue == NO_CLUE else clue

    def total(self, seat: int | None = None, unknown: float | None = None) -> float:
        """A hand's points (by default the viewer's), with unknown cards at the unseen average."""
        unknown = self.average_unseen if unknown is None else unknown
        hand = self.hand if seat is None else self.hands[seat]
        return sum(unknown if card is None else self.rules.points(card) for card in hand)

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.table) if self.turn == self.seat else []

    def random(self) -> float:
        """A number from 0 up to 1 that follows the game's seed, for a strategy that mixes."""
        return uniform(self.coin)

    def faded(self, memory: float) -> "View":
        """This view for a player who keeps each card through a round with chance `memory`."""
        check_chance("Memory", memory)
        mind = Mind.new()
        recall(self.table, self.mind, float(memory), mind)
        return View(self.seat, self.rules, self.table, mind, self.coin)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._facts() == other._facts()

    def __repr__(self) -> str:
        lines = [f"Round {self.round}, {self.phase.name.lower()}, seat {self.turn} to move"]
        for seat, hand in enumerate(self.hands):
            you = " (you)" if seat == self.seat else ""
            called = " (called)" if seat == self.caller else ""
            lines.append(f"Seat {seat}: {write(hand) or 'no cards'}{you}{called}")
        shown = {"Top discard": self.top, "Drawn": self.drawn}
        lines += [f"{name}: {write((card,))}" for name, card in shown.items() if card is not None]
        return "\n".join(lines)

    @cached_property
    def _backs(self) -> list[list[int]]:
        return [backs_of(self.table, seat) for seat in range(self.players)]

    def _card(self, back: int) -> int | None:
        card = int(self.mind.card[back])
        return None if card == UNKNOWN else card

    def _facts(self) -> object:
        places = [(seat, slot) for seat, hand in enumerate(self.hands) for slot in range(len(hand))]
        history = [(self.seen_by(*place), self.clue(*place)) for place in places]
        return repr(self), self.rules, self.discards, self.power, self.reach, self.spied, history


def write(hand: Hand) -> str:
    return " ".join("?" if card is None else cards.short_name(card) for card in hand)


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
