"""A reader's side of one game of Fish: what they have picked, and whose move comes next."""

from collections.abc import Sequence
from typing import Any

from gamelib.fish.beliefs import Beliefs, certain, estimated
from gamelib.fish.game import Chooser, Fish
from gamelib.fish.moves import Ask, Declare, Move, Pass
from gamelib.fish.sets import SET_SIZE, SETS, set_of
from gamelib.fish.view import View
from gamelib.kernel import IllegalMove
from gamelib.kernel.cards import short_name
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.fish.grid import READER
from gamelib.widgets.kit import checked


def knowable(view: View) -> Beliefs[float]:
    """The bots' quick estimate, less any place that only a full search can rule out."""
    rough, chances = estimated(view, READER), {}
    for card, seats in certain(view).items():
        kept = [chance * (seat in seats) for seat, chance in enumerate(rough[card])]
        chances[card] = tuple(chance / sum(kept) for chance in kept)
    return Beliefs(chances)


class Sitting:
    """An ask is picked as a set, a card and an opponent; a declaration as a set and six holders."""

    def __init__(self, game: Fish, teams: Sequence[Chooser]) -> None:
        self.game, self.teams = game, teams
        self.remembering = True  # whether the table does the reader's remembering for them
        self.open_set = -1
        self.card: int | None = None
        self.claims: list[int | None] | None = None  # the holders named so far, while declaring
        self._look()

    @property
    def waiting(self) -> bool:
        """Whether the game waits for the reader."""
        return not self.game.over and self.next_move is None

    @property
    def watching(self) -> bool:
        """Whether a bot's move is coming, and the reader has not broken in to declare."""
        return self.next_move is not None and self.claims is None

    @property
    def held_sets(self) -> list[int]:
        return sorted(set(map(set_of, self.view.hand)))

    @property
    def may_declare(self) -> bool:
        return not self.game.over and (self.waiting or not self.game.rules.declare_on_turn_only)

    @property
    def forced(self) -> bool:
        return self.waiting and self.view.must_declare

    def holder(self, card: int) -> int | None:
        """Who has a card, if the reader can see that or is being reminded of it."""
        holders = self.beliefs.holders(card)
        return holders[0] if len(holders) == 1 and (self.remembering or YOU in holders) else None

    def ready_sets(self) -> list[int]:
        """The sets that the reader can be told are safe to declare."""
        return [w for w in self._sure if all(self.holder(card) is not None for card in SETS[w])]

    def open(self, which: int) -> None:
        self.open_set, self.card = which, None
        if self.claims is not None:
            known = map(self.holder, SETS[which])
            self.claims = [seat if seat in self._team() else None for seat in known]

    def tap(self, index: int) -> None:
        """Pick a card of the open set to ask for, or name its next possible holder."""
        card = SETS[self.open_set][index]
        mine = card in self.view.hand
        if self.claims is not None:
            seats = [YOU] if mine else self._team()[1:] or [YOU]
            named = self.claims[index]
            self.claims[index] = seats[
                (seats.index(named) + 1) % len(seats) if named in seats else 0
            ]
        elif mine and not self.game.rules.trolling:
            raise IllegalMove(
                f"You hold {short_name(card)}. Asking for your own card is trolling, "
                "which this table does not allow."
            )
        else:
            self.card = card

    def picks(self) -> dict[str, Any] | None:
        """The move that the reader is in the middle of choosing, as data for `pick`."""
        if self.game.over:
            return None
        return {"set": self.open_set, "card": self.card, "claims": self.claims}

    def pick(self, picks: Any) -> None:
        if self.game.over:
            return
        self.open_set = checked(picks["set"], set(self.view.sets))
        self.card = checked(picks["card"], {None, *SETS[self.open_set]})
        if picks["claims"] is not None:
            self.claims = checked(picks["claims"], ({None, *self._team()},) * SET_SIZE)

    def address(self, seat: int) -> None:
        """Ask an opponent for the card picked, or hand the turn to a teammate."""
        if seat % 2 == YOU:
            self.play(Pass(seat))
        elif self.card is None:
            raise IllegalMove("First pick one of the six cards to ask for.")
        else:
            self.play(Ask(seat, self.card))

    def stop_declaring(self) -> None:
        self.claims = None
        self._keep_a_set_open()

    def declare(self) -> None:
        """Begin a declaration, or make the one that has been begun."""
        if self.claims is None:
            self._start_declaring()
            return
        holders = [seat for seat in self.claims if seat is not None]
        if len(holders) < len(SETS[self.open_set]):
            raise IllegalMove("Tap each card marked “who?” to name the teammate who has it.")
        self.play(Declare(self.open_set, holders, YOU))

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._look()

    def _start_declaring(self) -> None:
        self.claims, ready = [], self.ready_sets()
        self.open(ready[0] if ready and self.open_set not in ready else self.open_set)

    def _team(self) -> list[int]:
        """The reader, and the teammates who have cards."""
        return [YOU, *(seat for seat in self.view.teammates if self.view.sizes[seat])]

    def _look(self) -> None:
        game = self.game
        self.view = game.view(YOU)
        self.beliefs = knowable(self.view)
        self._sure = [
            which
            for which in self.view.sets
            if all(
                len(seats) == 1 and seats[0] % 2 == YOU
                for seats in map(self.beliefs.holders, SETS[which])
            )
        ]
        # The player on turn has the first chance to declare, so teammates wait for the reader.
        ours = None if game.turn == YOU and self._sure else self.teams[0]
        seats = [self.teams[1] if seat % 2 else ours for seat in range(1, game.players)]
        self.next_move = game.next_move([None, *seats])
        self.card = None
        self.stop_declaring()
        if self.forced:
            self._start_declaring()

    def _keep_a_set_open(self) -> None:
        choices = self.held_sets or self.view.sets
        if choices and self.open_set not in choices:
            self.open(max(choices, key=lambda w: len(set(SETS[w]) & set(self.view.hand))))
