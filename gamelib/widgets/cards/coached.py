"""What the Cambio and Fish tables add: a coach, a pace, and a review to step through."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial

from gamelib.cards.review import Review, Verdict
from gamelib.widgets.cards.pictures import note_html
from gamelib.widgets.cards.review import summary, verdicts_html
from gamelib.widgets.cards.table import CardTable, Game
from gamelib.widgets.kit import Panel, fold, row, set_visible
from gamelib.widgets.kit.parts import Widget

PACES = {"Slow": 1.8, "Steady": 1.0, "Brisk": 0.45}  # as multiples of a table's own beat
HURRY = 0.05  # seconds between moves while skipping ahead


class CoachedTable(CardTable[Game]):
    def __init__(self, title: str, seed: int) -> None:
        super().__init__(title, seed)
        self.pace = self.menu("Pace", PACES, PACES["Steady"], self.carry_on)
        self.coaching = self.switch("Coach", action=self.carry_on)
        self.remembering = self.switch("Remember cards for me", True)
        self.skip = self.button("Skip ahead", self.hurry, spoken="Skip ahead to my turn")
        self.look_back = self.button("Review my decisions", self.start_review)
        self.earlier = self.button("Previous", partial(self.step_review, -1))
        self.later = self.button("Next", partial(self.step_review, 1), classes="gl-home")
        self.afterwards = (self.earlier, self.later, self.again, self.look_back)
        self.shown = 0  # which of the `moments` is on the felt
        self.advice, self.verdicts, self.key, self.log = Panel(), Panel(), Panel(), Panel()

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
        *,
        aids: Sequence[Widget] = (),
        panels: Sequence[Widget],
        settings: Sequence[Widget],
    ) -> None:
        """Deal the first game, and put the same things in the same places round either felt."""
        self.open(self.shuffled())
        later = Panel(note_html("Once play has begun, changes wait for the next deal."))
        new_game = row(self.button("Deal a new game", self.deal))
        below = [
            row(self.coaching, *aids, self.remembering, classes="pc-aids"),
            *panels,
            self.verdicts,
            fold("The rules in brief, and the marks", self.key),
            fold("Players and house rules", *settings, later, new_game, self.pace),
            fold("The game so far: read, save or load", self.log, self.files),
        ]
        self.arrange(felt, below=below)

    @property
    def pause(self) -> float:
        return self.beat * float(self.pace.value)

    def hurry(self) -> None:
        self.run(self.bots_moving(), HURRY)

    def start_review(self) -> None:
        steps = self.judge()
        opening = next(steps)
        if opening.finished and not opening.verdicts:
            raise ValueError("You had no real choice to make in this game.")
        self.review, self.shown = opening, 0
        self.run(self._following(steps))

    def _following(self, steps: Iterator[Review]) -> Iterator[float]:
        for review in steps:
            self.review = review
            self.refresh()
            yield review.done

    def step_review(self, step: int) -> None:
        self.shown = (self.shown + step) % len(self.moments)

    def refresh(self) -> None:
        super().refresh()
        review = self.review
        set_visible(self.look_back, self.game.over and not review)
        for button in (self.earlier, self.later):
            set_visible(button, len(self.moments) > 1)
        self.verdicts.show(verdicts_html(review, in_full=True) if review else "")
        if review:
            self.say(summary(review))
