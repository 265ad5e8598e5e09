"""What every card table does: deal, let the bots move, keep the score, save, load and replay."""

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any, ClassVar, Generic

from gamelib.cards.review import Review
from gamelib.cards.saving import Bots, bots_of, check_record
from gamelib.widgets.cards.replay import Game, Replay
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.kit import Download, Experiment, checked, column, read_json, row, set_visible
from gamelib.widgets.kit.parts import Widget

MOST_WINNERS = 8


class CardTable(Experiment, ABC, Generic[Game]):
    """The reader against bots, one game after another.

    What lasts is `game`, its `bots` and `results`. `sit_down` works out the rest. The bots' luck
    depends on their seed and the number of the move alone, so a reload does not change it.
    """

    beat: ClassVar[float]  # seconds between the bots' moves
    game: Game
    bots: Bots

    def __init__(self, title: str, replay: Callable[[Experiment, Widget], Replay[Game]]) -> None:
        super().__init__(title)
        self.results: list[Fraction] = []  # the reader's share of each game finished here
        self.review: Review | None = None
        self.replaying = self._scored = False
        self.again = self.button("Deal again", self.deal, classes="gl-primary gl-home")
        self.rewind = self.button("Replay", self.start_replay)
        self.back = self.button("Back to the result", self.stop_replay)
        self.replay = replay(self, self.back)
        self.saved, self.picker = Download(), self.upload("Load a saved game", self.load, ".json")
        self.files = row(self.saved, self.picker)
        self.keep("game", self.record, lambda record: self.open(*self._read(record)))
        self.keep("score", self._score, self._set_score)
        self.keep("replay", self._position, self._go_to)

    # Each game supplies these.

    @abstractmethod
    def shuffled(self, seed: int) -> tuple[Game, Bots]:
        """A new game, under the settings as they stand."""

    @abstractmethod
    def reopened(self, game: Game, bots: Bots | None) -> tuple[Game, Bots]:
        """A saved game with the reader seated, or a `ValueError` if it cannot be played here."""

    @property
    @abstractmethod
    def watching(self) -> bool:
        """Whether a bot is about to move."""

    @abstractmethod
    def advance(self) -> None:
        """Make the bot's move."""

    @abstractmethod
    def draw(self) -> None:
        """Show the game."""

    # And may replace these.

    @property
    def seat(self) -> int:
        """The reader's."""
        return YOU

    @property
    def pause(self) -> float:
        return self.beat

    def sit_down(self) -> None:
        """Take a seat at a `game` that has just been dealt or loaded."""

    def show_settings(self, game: Game, bots: Bots) -> None:
        """Set the controls to the players and rules of a game from a file."""

    def hand_over(self) -> None:
        """Start any work that waits for the bots to finish."""

    def set_out(self, felt: Widget, aside: Sequence[Widget], below: Sequence[Widget]) -> None:
        """The replay takes the place of the felt and of what is `aside`."""
        self._felt, self._beside = felt, column(*aside)
        self._stage = column(felt, self.replay.widget)
        self.arrange(self._stage, below=[self._beside, *below])

    # Starting a game.

    def lead(self, players: int) -> int:
        """The first turn passes round the table, game by game."""
        return len(self.results) % players

    def open(self, game: Game, bots: Bots) -> None:
        self.game, self.bots = game, bots
        self.review, self.replaying, self._scored = None, False, game.over
        self.sit_down()

    def deal(self) -> None:
        self.undoable("A new game is dealt.")
        self._begin(*self.shuffled(random.getrandbits(48)))
        self.bring_into_view(self._stage)

    def redeal_if_unplayed(self) -> None:
        if not self.game.moves:
            self.undoable("The game is dealt again with that change.")
            self._begin(*self.shuffled(self.bots.seed))

    def load(self, name: str, content: bytes) -> None:
        record = read_json(name, content)
        game, bots = self._read(record)
        self.undoable(f"You loaded {name}.")
        if bots.strategies and not bots_of(record) and not game.over:
            self.tell(
                f"{name} does not name its bots. “Players and house rules” shows who plays on."
            )
        self.show_settings(game, bots)
        self._begin(game, bots)
        self.bring_into_view(self._stage)

    def record(self) -> dict[str, Any]:
        return self.game.record() | {"bots": asdict(self.bots)}

    def _read(self, record: Any) -> tuple[Game, Bots]:
        return self.reopened(type(self.game).replay(check_record(record)), bots_of(record))

    def _begin(self, game: Game, bots: Bots) -> None:
        self.open(game, bots)
        self.carry_on()

    # Playing.

    def resume(self) -> None:
        self.carry_on()

    def carry_on(self) -> None:
        """Start whatever comes next, unless the game is under review."""
        if self.review:
            return
        self.stop()
        if self.watching:
            self.run(self.bots_moving(), self.pause)
        else:
            self.hand_over()

    def bots_moving(self) -> Iterator[None]:
        """A bot's move a step, until the reader is needed."""
        while self.watching:
            self.advance()
            if not self.watching:
                self.carry_on()
            self.refresh()
            yield None

    def refresh(self) -> None:
        if self.game.over and not self._scored:
            self.results.append(self.game.shares[self.seat])
            self._scored = True
        self.saved.offer("Save this game", f"{self.game.KIND}.json", json.dumps(self.record()))
        for button in (self.again, self.rewind):
            set_visible(button, self.game.over)
        for part in (self._felt, self._beside):
            set_visible(part, not self.replaying)
        set_visible(self.replay.widget, self.replaying)
        self.draw()
        if self.replaying:
            self.say(self.replay.show())

    # The score.

    def with_score(self, outcome: str) -> str:
        """How a game ended and, from the second game on, the running score."""
        won, games = float(sum(self.results)), len(self.results)
        return (
            f"{outcome} You have won {round(won, 2):g} of {games} games." if games > 1 else outcome
        )

    def _score(self) -> list[tuple[int, int]]:
        return [share.as_integer_ratio() for share in self.results]

    def _set_score(self, score: Any) -> None:
        shares = checked(score, [(range(2), range(1, MOST_WINNERS + 1))])
        self.results = [Fraction(*share) for share in shares]

    # Replaying.

    def start_replay(self) -> None:
        self.stop()
        self.replay.open(self.game)
        self.replaying = True
        self.bring_into_view(self._stage)

    def stop_replay(self) -> None:
        self.replaying = False
        self.bring_into_view(self._stage)

    def _position(self) -> dict[str, int] | None:
        return self.replay.position() if self.replaying else None

    def _go_to(self, position: Any) -> None:
        if position is not None and self.game.over:  # A replay shows every hand.
            self.replay.open(self.game)
            self.replay.go_to(position)
            self.replaying = True
