"""What every card table does: deal, let the bots move, keep the score, and save and load."""

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from gamelib.cards.game import CardGame
from gamelib.cards.review import Review
from gamelib.cards.saving import check_record
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.kit import Download, Experiment, read_json, row, set_visible

Game = TypeVar("Game", bound=CardGame[Any, Any])


class CardTable(Experiment, ABC, Generic[Game]):
    """The reader against bots, one game after another.

    What lasts is `game`, `results` and the controls' values. `sit_down` works out the rest.
    """

    beat: ClassVar[float]  # seconds between the bots' moves
    game: Game

    def __init__(self, title: str, seed: int) -> None:
        super().__init__(title)
        self.seed = seed
        self.results: list[Fraction] = []  # the reader's share of each game finished here
        self.review: Review | None = None
        self._scored = False
        self.again = self.button("Deal again", self.deal, classes="gl-primary gl-home")
        self.saved = Download()
        self.files = row(self.saved, self.upload("Load a saved game", self.load, ".json"))

    # Each game supplies these.

    @abstractmethod
    def shuffled(self) -> Game:
        """A new game from `seed`, under the settings as they stand."""

    @abstractmethod
    def reopened(self, game: Game) -> Game:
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

    def hand_over(self) -> None:
        """Start any work that waits for the bots to finish."""

    # Starting a game.

    def lead(self, players: int) -> int:
        """The first turn passes round the table, game by game."""
        return len(self.results) % players

    def open(self, game: Game) -> None:
        self.game, self.review, self._scored = game, None, game.over
        self.sit_down()

    def deal(self) -> None:
        self.seed = random.getrandbits(48)
        self._begin(self.shuffled())

    def redeal_if_unplayed(self) -> None:
        if not self.game.moves:
            self._begin(self.shuffled())

    def load(self, name: str, content: bytes) -> None:
        saved = type(self.game).replay(check_record(read_json(name, content)))
        self._begin(self.reopened(saved))

    def _begin(self, game: Game) -> None:
        self.open(game)
        self.carry_on()

    # Playing.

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
        self.saved.offer("Save this game", f"{self.game.KIND}.json", json.dumps(self.game.record()))
        set_visible(self.again, self.game.over)
        self.draw()

    def with_score(self, outcome: str) -> str:
        """How a game ended and, from the second game on, the running score."""
        won, games = float(sum(self.results)), len(self.results)
        return f"{outcome} You have won {won:.3g} of {games} games." if games > 1 else outcome
