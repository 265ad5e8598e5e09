"""A reader's side of one game: turning taps into moves, and keeping track of what just happened."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamelib.cambio.engine.table import Action, Phase, Reach, includes, is_locked
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.moves import Move, Place, backs_of, places_of
from gamelib.cambio.view import known_matches, stickable
from gamelib.kernel import Rng, seed
from gamelib.widgets.cambio.words import beaten, moves_told, worth_sticking
from gamelib.widgets.cards.words import YOU, to_you
from gamelib.widgets.kit import checked


def reseeded(record: Mapping[str, Any], luck: int) -> Cambio:
    """A recorded game, whose shuffles and lapses of memory go on as they would from this seed."""
    saved = Cambio.replay(record)
    deck, refills = saved.deal
    game = Cambio(
        saved.players, saved.rules, luck, first=record["first"], names=saved.names, deck=deck
    )
    for move in saved.moves:
        game.play(move)
        if game.deal.refills != refills[: len(game.deal.refills)]:
            return saved  # Another seed shuffled those discards, and only the record knows how.
    return game


class Sitting:
    """The rules offer two chances to stick on another's discard. The reader is asked only once."""

    def __init__(self, game: Cambio, opponents: Sequence[Chooser], luck: int = 0) -> None:
        self.game, self.opponents, self.luck = game, opponents, luck
        self.remembering = True  # whether the table does the reader's remembering for them
        self.always_ask = False  # about sticking, even when the reader has seen no match
        self.view = game.view(YOU)
        self.news: list[str] = []  # what has happened since the reader's last move
        self.touched: set[int] = set()  # the backs that it involved
        self.glimpsed = self._known()  # and the cards that it showed the reader
        self.lifted: Place | None = None  # the first card of a swap
        self._second_chance: Move | None = None
        self.next_move: Move | None = None  # set by `settle`

    @property
    def waiting(self) -> bool:
        """Whether the game waits for the reader."""
        return not self.game.over and self.game.turn == YOU and not self.watching

    @property
    def watching(self) -> bool:
        """Whether a move is coming that the reader need only watch."""
        return self.next_move is not None

    @property
    def log(self) -> list[str]:
        return [to_you(line) for line in self.game.log(YOU).splitlines()]

    def playable(self) -> set[Place]:
        """The cards that a tap would do something with."""
        if not self.waiting:
            return set()
        if self.view.phase == Phase.STICK:
            return set(stickable(self.view))
        named = [places_of(move, YOU) for move in self.view.legal_moves()]
        return {place for places in named for place in places} - {self.view.spied}

    def tap(self, place: Place) -> None:
        seat, slot = place
        view = self.view
        if view.phase == Phase.STICK:
            self.decide(Move.stick(seat, slot))
        elif view.spied:
            self.decide(Move.swap(view.spied, place))
        elif view.phase != Phase.POWER:
            self.decide(Move.keep(slot) if view.phase == Phase.DRAWN else Move.give(slot))
        elif Move.look(seat, slot) in view.legal_moves():
            self.decide(Move.look(seat, slot))
        elif self.lifted and self.lifted[0] != seat:
            self.decide(Move.swap(self.lifted, place))
        else:
            self.lifted = None if self.lifted == place else place

    def decide(self, move: Move) -> None:
        """Make the reader's move."""
        self.news, self.touched, self.glimpsed, self.lifted = [], set(), set(), None
        if self.view.reach == Reach.OWN and move.seat != YOU:
            self._second_chance, move = move, Move.decline()
        self._play(move)
        self.settle()

    def recent(self) -> dict[str, Any]:
        """What has happened since the reader's last move, as data for `recall`."""
        touched, glimpsed = sorted(self.touched), sorted(self.glimpsed)
        return {"news": self.news, "touched": touched, "glimpsed": glimpsed}

    def recall(self, recent: Any) -> None:
        recent = checked(recent, {"news": [str], "touched": [int], "glimpsed": [int]})
        self.news = recent["news"]
        self.touched, self.glimpsed = set(recent["touched"]), set(recent["glimpsed"])

    def advance(self) -> None:
        """Make the next move that is worth watching."""
        if self.next_move:
            self._play(self.next_move)
        self.settle()

    def settle(self) -> None:
        """Pass over declined chances to stick, up to a move to watch or to ask the reader for."""
        self.next_move = self._automatic()
        while self.next_move == Move.decline() and self.view.phase == Phase.STICK:
            self._play(Move.decline())
            self.next_move = self._automatic()

    def _automatic(self) -> Move | None:
        game, view = self.game, self.view
        if game.over:
            return None
        if game.turn != YOU:
            # A coin for each move, so that neither a reload nor the coach changes how it falls.
            theirs = game.view()
            theirs.coin = Rng.new()
            seed(theirs.coin, self.luck, len(game.moves))
            move = self.opponents[game.turn - 1](theirs)
            if move is None:  # It would pass for the reader's turn, and the table would freeze.
                name = game.names[game.turn]
                raise ValueError(f"{name} returned no move. Is a “return” missing from its code?")
            return move
        if view.phase != Phase.STICK:
            return Move.decline() if view.legal_moves() == [Move.decline()] else None
        if self._second_chance:
            return self._second_chance
        places = stickable(view)
        # To ask only when there is a match would be to remember it for the reader.
        anyway = places and (self.always_ask or not self.remembering)
        return None if anyway or known_matches(view, places) else Move.decline()

    def _wanted(self) -> list[Place]:
        """The cards that the reader could stick on this discard, if their chance came."""
        view = self.view
        if self._second_chance:
            return list(places_of(self._second_chance, YOU))
        if view.table.turn == YOU or includes(view.table.tried, YOU) or not self.remembering:
            return []
        free = [seat for seat in range(view.players) if not is_locked(view.table, seat)]
        places = [(seat, slot) for seat in free for slot in range(len(view.hands[seat]))]
        return worth_sticking(view, known_matches(view, places))

    def _play(self, move: Move) -> None:
        game, mover = self.game, self.game.turn
        told, known, before = len(moves_told(game)), self._known(), self._backs()
        wanted = self._wanted() if move.action == Action.STICK and mover != YOU else []
        excuse = beaten(self.view, game.names, wanted) if wanted else ""
        discards = len(self.view.discards)
        game.play(move)
        self.view = game.view(YOU)
        self.news += map(to_you, moves_told(game)[told:])
        if excuse and len(self.view.discards) > discards:
            self.news.append(excuse)
        named = {before[seat][slot] for seat, slot in places_of(move, mover)}
        self.touched |= named
        for old, new in zip(before, self._backs(), strict=True):
            self.touched |= set(new) - set(old)
        self.glimpsed |= self._known() - known
        if move.action == Action.STICK or (move.action == Action.LOOK and mover == YOU):
            self.glimpsed |= {int(self.view.mind.card[back]) for back in named}
        if self.view.phase != Phase.STICK:
            self._second_chance = None

    def _known(self) -> set[int]:
        seen = (self.view.drawn, *(card for hand in self.view.hands for card in hand))
        return {card for card in seen if card is not None}

    def _backs(self) -> list[list[int]]:
        return [backs_of(self.view.table, seat) for seat in range(self.view.players)]
