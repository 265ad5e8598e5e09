"""What the Cambio and Fish tables add: a coach, a pace, and a review to step through."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gamelib.cards.review import Review, Verdict
from gamelib.widgets.cards.pictures import note_html
from gamelib.widgets.cards.replay import Game, Replay
from gamelib.widgets.cards.review import summary, verdicts_html
from gamelib.widgets.cards.roster import Roster
from gamelib.widgets.cards.table import CardTable
from gamelib.widgets.kit import Experiment, Panel, checked, fold, row, set_visible
from gamelib.widgets.kit.parts import Widget

PACES = {"Slow": 1.8, "Steady": 1.0, "Brisk": 0.45}  # as multiples of a table's own beat
HURRY = 0.05  # seconds between moves while skipping ahead


class CoachedTable(CardTable[Game]):
    def __init__(
        self, title: str, replay: Callable[[Experiment, Widget], Replay[Game]], roster: Roster
    ) -> None:
        super().__init__(title, replay)
        self.roster = roster
        self.pace = self.menu("Pace", PACES, PACES["Steady"], self.carry_on)
        self.coaching = self.switch("Coach", action=self.carry_on)
        self.remembering = self.switch("Remember cards for me", True)
        self.skip = self.button("Skip ahead", self.hurry, spoken="Skip ahead to my turn")
        self.look_back = self.button("Review my decisions", self.start_review)
        self.earlier = self.button("Previous", partial(self.step_review, -1), classes="gl-repeats")
        self.later = self.button("Next", partial(self.step_review, 1), classes="gl-home gl-repeats")
        self.afterwards = (self.earlier, self.later, self.again, self.look_back, self.rewind)
        self.shown = 0  # which of the `moments` is on the felt
        self.advice, self.verdicts, self.key, self.log = Panel(), Panel(), Panel(), Panel()
        self.stand_ins = Panel()

    @abstractmethod
    def judge(self) -> Iterator[Review]:
        """The coach's review of the finished game, a step at a time."""

    @property
    @abstractmethod
    def moments(self) -> Sequence[Verdict]:
        """The decisions under review that the reader can go back to."""

    def lay_out(
        self,
        felt: Widget,
        seed: int,
        *,
        aids: Sequence[Widget] = (),
        panels: Sequence[Widget],
        settings: Sequence[Widget],
        under_replay: Sequence[Widget] = (),
    ) -> None:
        """Deal the first game, and put the same things in the same places round either felt."""
        self.open(*self.shuffled(seed))
        self.keep("review", lambda: self.shown if self.review else None, self._reopen_review)
        later = Panel(note_html("Once play has begun, changes wait for the next deal."))
        new_game = row(self.button("Deal a new game", self.deal))
        switches = row(self.coaching, *aids, self.remembering, classes="pc-aids")
        below = [
            *under_replay,
            fold("The rules in brief, and the marks", self.key),
            fold("Players and house rules", *settings, later, new_game, self.pace),
            fold("The game so far: read, save or load", self.log, self.files),
        ]
        self.set_out(felt, [self.stand_ins, switches, *panels, self.verdicts], below)

    @property
    def pause(self) -> float:
        return self.beat * float(self.pace.value)

    def hurry(self) -> None:
        self.run(self.bots_moving(), HURRY)

    def start_review(self) -> None:
        """Begin the coach's work, or take it up where it was stopped."""
        if not self.review:
            self._steps = self.judge()
            opening = next(self._steps)
            if opening.finished and not opening.verdicts:
                raise ValueError("You had no real choice to make in this game.")
            self.review, self.shown = opening, 0
        self.run(self._following())

    def _following(self) -> Iterator[float]:
        for review in self._steps:
            self.review = review
            self.refresh()
            yield review.done

    def _reopen_review(self, shown: Any) -> None:
        """A review is worked out afresh, since no verdict from a link could be trusted."""
        if shown is not None and self.game.over:
            self.start_review()
            self.shown = checked(shown, range(len(self.game.moves)))

    def step_review(self, step: int) -> None:
        self.shown = (self.shown + step) % len(self.moments)

    def refresh(self) -> None:
        if self.moments:
            self.shown %= len(self.moments)
        super().refresh()
        review = self.review
        finished = review if review and review.finished else None
        set_visible(self.look_back, self.game.over and not finished and not self.working)
        self.look_back.description = "Resume the review" if review else "Review my decisions"
        for button in (self.earlier, self.later):
            set_visible(button, len(self.moments) > 1)
        self.verdicts.show(verdicts_html(finished, in_full=True) if finished else "")
        stand_ins = self.roster.stand_ins(self.bots.strategies)
        self.stand_ins.show(note_html(stand_ins) if stand_ins else "")
        if review and not self.replaying:
            self.say(summary(review))
