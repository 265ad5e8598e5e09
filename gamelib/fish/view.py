"""A game as one player sees it: their own hand, and the public record."""

from collections.abc import Sequence
from itertools import product

from gamelib.cards.checks import check_chance
from gamelib.fish.engine.bits import (
    whole_set,
)
from gamelib.fish.engine.mind import Mind, observe, sit_down
from gamelib.fish.engine.table import (
    NOBODY,
    Step,
    Table,
    askable,
    in_stalemate,
    must_declare,
)
from gamelib.fish.moves import Ask, Declare, Event, Move, Pass
from gamelib.fish.rules import Rules
from gamelib.fish.sets import SETS, from_bits, set_of, write
from gamelib.kernel import Rng, copy_into, seed, uniform


class Witness:
    """One seat's dealt hand and the public moves, from which its mind can be rebuilt."""

    def __init__(self, seat: int, hand: int, luck: int, steps: Sequence[Step]) -> None:
        self.seat, self.hand, self.luck, self.steps = seat, hand, luck, steps
        self._minds: dict[float, tuple[Mind, int]] = {}  # by memory, with the moves taken in

    def mind(self, table: Table, memory: float) -> Mind:
        """A copy of the player's mind when the board stood like this."""
        mind, moves = self._minds.get(memory) or (Mind.new(), NOBODY)
        if not 0 <= moves <= table.moves:
            sit_down(mind, table, self.seat, self.hand, memory, self.luck)
            moves = 0
        for step in self.steps[moves : table.moves]:
            observe(mind, step)
        self._minds[memory] = mind, table.moves
        copy = Mind.new()
        copy_into(copy, mind)
        return copy


class View:
    """A copy of the board and of one player's mind. It holds nothing else to peek at.

    `seat` is None for an onlooker, who sees the public record and no hand.
    """

    def __init__(
        self,
        rules: Rules,
        table: Table,
        history: Sequence[Event],
        witness: Witness,
        memory: float = 1.0,
    ) -> None:
        self.rules, self.memory, self._witness = rules, memory, witness
        self.seat = None if witness.seat == NOBODY else witness.seat
        self.table, self.mind = Table.new(), witness.mind(table, memory)
        copy_into(self.table, table)
        self.players, self.turn = rules.players, table.turn
        # A forgetful player has the last round word for word, and before that only the facts.
        self.history = tuple(history if memory == 1 else history[-rules.players :])
        self._coin: Rng | None = None

    @property
    def hand(self) -> tuple[int, ...]:
        return from_bits(self.mind.hand)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(int, self.table.size[: self.players]))

    @property
    def score(self) -> tuple[int, ...]:
        """The sets won by the even seats, and by the odd seats."""
        return tuple(map(int, self.table.score))

    @property
    def sets(self) -> tuple[int, ...]:
        """The sets still in play."""
        return tuple(which for which in range(len(SETS)) if self.table.live & whole_set(which))

    @property
    def teammates(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._team(0) if seat != self.seat)

    @property
    def opponents(self) -> tuple[int, ...]:
        return self._team(1)

    @property
    def must_declare(self) -> bool:
        return self.seat == self.turn and bool(must_declare(self.table, self.mind.hand))

    def legal_moves(self) -> list[Move]:
        """Every ask or pass. Declaring is always allowed, but is listed only when it is forced."""
        if self.seat != self.turn or not self.sets:
            return []
        hand, sizes = self.hand, self.sizes
        if not hand:
            return [Pass(seat) for seat in self.teammates if sizes[seat]]
        if not self.must_declare:
            cards = from_bits(askable(self.table, self.mind.hand))
            return [Ask(seat, card) for card in cards for seat in self.opponents if sizes[seat]]
        others = [seat for seat in self.teammates if sizes[seat]] or [self.turn]
        sets = sorted(set(map(set_of, hand))) if in_stalemate(self.table) else self.sets
        return [
            Declare(which, holders, self.turn)
            for which in sets
            for holders in product(*([self.turn] if c in hand else others for c in SETS[which]))
        ]

    def random(self) -> float:
        """A number from 0 up to 1 that follows the game's seed, for a strategy that mixes."""
        if self._coin is None:
            self._coin = Rng.new()
            seed(self._coin, self.mind.luck, self.table.moves)
        return uniform(self._coin)

    def faded(self, memory: float) -> "View":
        """This view for a player who keeps each fact through a round with chance `memory`."""
        check_chance("Memory", memory)
        if memory >= self.memory:
            return self
        return View(self.rules, self.table, self.history, self._witness, float(memory))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._facts() == other._facts()

    def __repr__(self) -> str:
        who = "An onlooker" if self.seat is None else f"Seat {self.seat}, with {write(self.hand)},"
        return f"<{who} after {self.table.moves} moves of Fish>"

    def _team(self, offset: int) -> tuple[int, ...]:
        return tuple(range(((self.seat or 0) + offset) % 2, self.players, 2))

    def _facts(self) -> tuple[object, ...]:
        mind = self.mind
        notes = [list(notes) for notes in (mind.took, mind.lacks, mind.wanted, mind.shown)]
        public = self.rules, self.turn, self.sizes, self.score, self.history
        return self.seat, self.hand, public, notes
