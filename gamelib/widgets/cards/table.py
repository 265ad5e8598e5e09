"""What the Cambio and Fish tables share: dealing, pace, score, review, and saved games."""

import json
import random
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from gamelib.logs.records import check_record
from gamelib.widgets.cards.pictures import log_html, note_html
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.kit import Download, Experiment, Panel, fold, read_json, row, set_visible
from gamelib.widgets.kit.parts import Widget

PACES = {"Slow": 1.8, "Steady": 1.0, "Brisk": 0.45}  # as multiples of a table's own beat
HURRY = 0.05  # seconds between moves while skipping ahead


class Playable(Protocol):
    @property
    def moves(self) -> Sequence[object]: ...
    @property
    def over(self) -> bool: ...
    @property
    def shares(self) -> Sequence[Fraction]: ...
    def record(self) -> dict[str, Any]: ...


Game = TypeVar("Game", bound=Playable)


class CardTable(Experiment, Generic[Game]):
    """The reader against bots, one game after another."""

    beat: ClassVar[float]  # seconds between the bots' moves
    game: Game

    def __init__(self, title: str, seed: int) -> None:
        super().__init__(title)
        self.seed = seed
        self.results: list[Fraction] = []  # the reader's share of each game finished here
        self._scored = False
        self.pace = self.menu("Pace", PACES, PACES["Steady"], self.carry_on)
        self.coaching = self.switch("Coach", action=self.carry_on)
        self.remembering = self.switch("Remember cards for me", True)
        self.skip = self.button("Skip ahead", self.hurry, spoken="Skip ahead to my turn")
        self.again = self.button("Deal again", self.deal, classes="gl-primary gl-home")
        self.look_back = self.button("Review my decisions", self.start_review)
        self.earlier = self.button("Previous", partial(self.step_review, -1))
        self.later = self.button("Next", partial(self.step_review, 1), classes="gl-home")
        self.afterwards = (self.earlier, self.later, self.again, self.look_back)
        self.shown = 0  # which of the moments under review is on the felt
        self.advice, self.key, self.log, self.saved = Panel(), Panel(), Panel(), Download()

    # Each game supplies these.

    def shuffled(self) -> Game:
        """A new game from `seed`, under the settings as they stand."""
        raise NotImplementedError

    def reopened(self, record: Mapping[str, Any]) -> Game:
        """A saved game, with the reader in the first seat."""
        raise NotImplementedError

    def sit_down(self) -> None:
        """Take a seat at `game`."""
        raise NotImplementedError

    def bots_moving(self) -> Iterable[None]:
        """A bot's move a step, until the reader is needed."""
        raise NotImplementedError

    def carry_on(self) -> None:
        """Start whatever comes next."""
        raise NotImplementedError

    def start_review(self) -> None:
        """Have the coach go through the finished game."""
        raise NotImplementedError

    # Starting a game.

    def lay_out(
        self,
        felt: Widget,
        *,
        aids: Sequence[Widget] = (),
        panels: Sequence[Widget],
        settings: Sequence[Widget],
    ) -> None:
        """Deal the first game, and put the same things in the same places round either felt."""
        self._open(self.shuffled())
        later = Panel(note_html("Once play has begun, changes wait for the next deal."))
        new_game = row(self.button("Deal a new game", self.deal))
        files = row(self.saved, self.upload("Load a saved game", self.load, ".json"))
        below = [
            row(self.coaching, *aids, self.remembering, classes="pc-aids"),
            *panels,
            fold("The rules in brief, and the marks", self.key),
            fold("Players and house rules", *settings, later, new_game, self.pace),
            fold("The game so far: read, save or load", self.log, files),
        ]
        self.arrange(felt, below=below)

    def lead(self, players: int) -> int:
        """The first turn passes round the table, game by game."""
        return len(self.results) % players

    def deal(self) -> None:
        self.seed = random.getrandbits(48)
        self._begin(self.shuffled())

    def redeal_if_unplayed(self) -> None:
        if not self.game.moves:
            self._begin(self.shuffled())

    def load(self, name: str, content: bytes) -> None:
        check_record(record := read_json(name, content))
        self._begin(self.reopened(record))

    def _begin(self, game: Game) -> None:
        self._open(game)
        self.carry_on()

    def _open(self, game: Game) -> None:
        self.game, self._scored, self.shown = game, game.over, 0
        self.sit_down()

    # Playing.

    def watch(self) -> None:
        self.run(self.bots_moving(), pause=self.beat * self.pace.value)

    def hurry(self) -> None:
        self.run(self.bots_moving(), pause=HURRY)

    def keep_record(self, lines: Iterable[str]) -> None:
        """Bring the running score, the log and the file to save up to date."""
        if self.game.over and not self._scored:
            self.results, self._scored = [*self.results, self.game.shares[YOU]], True
        record = self.game.record()
        self.log.show(log_html(lines))
        self.saved.offer("Save this game", f"{record['game']}.json", json.dumps(record))

    def step_review(self, step: int) -> None:
        self.shown += step

    def show_afterwards(self, moments: int | None) -> None:
        """The buttons after a game, given how many `moments` its review has, if it has begun."""
        self.shown %= moments or 1
        set_visible(self.again, self.game.over)
        set_visible(self.look_back, self.game.over and moments is None)
        for button in (self.earlier, self.later):
            set_visible(button, (moments or 0) > 1)

    @property
    def running_score(self) -> str:
        won, games = float(sum(self.results)), len(self.results)
        return f" You have won {won:.3g} of {games} games." * (games > 1)
