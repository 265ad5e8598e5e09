"""Predators and prey that learn, by one of three rules."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from gamelib.matrix import learning
from gamelib.matrix.variants import hunt
from gamelib.plots.learning import history, orbits
from gamelib.prose import percent
from gamelib.widgets.kit import Experiment, Panel, column, row, side_by_side

FRAMES = 60


class Learner(NamedTuple):
    rule: learning.Rule
    seasons: int  # Enough to show what the rule does.


LEARNERS = {
    "Copy success": Learner(learning.imitation, 300),
    "React to last season": Learner(learning.reaction, 12),
    "Remember everything": Learner(learning.fictitious_play, 200),
}


class Populations(Experiment):
    """Where two populations go from a chosen start: drawn at once, or season by season."""

    def __init__(self) -> None:
        super().__init__("Let them learn")
        self.learner = self.choice("How they learn", LEARNERS, LEARNERS["Copy success"], self.stop)
        self.start = [
            self.percent_slider(f"{name} active at the start", Fraction(1, 2), action=self.stop)
            for name in ("Predators", "Prey")
        ]
        self.ambush = self.slider("Reward for an ambush", 3, range(1, 9), action=self.stop)
        self.square, self.seasons = Panel(), Panel()
        watch = self.button(
            "Watch it happen", lambda: self.run(self.film(), pause=0.08), classes="gl-primary"
        )
        controls = side_by_side(column(*self.start), column(self.ambush, row(watch)))
        self.arrange(self.learner, controls, side_by_side(self.square, self.seasons))

    def refresh(self) -> None:
        rule, seasons = self.learner.value
        self.game = hunt(self.ambush.value)
        start = (self.start[0].value, self.start[1].value)
        self.path = list(islice(rule(self.game, start), seasons + 1))
        self.draw(seasons)
        # The states of fictitious play are averages already.
        p, q = (
            self.path[-1] if rule is learning.fictitious_play else learning.average(self.path[1:])
        )
        self.say(
            f"Over {seasons} seasons, {percent(p)} of predators and {percent(q)} of prey were "
            "active, on average."
        )

    def draw(self, season: int) -> None:
        so_far = self.path[: season + 1]
        self.square.show(orbits(self.game, [so_far]))
        self.seasons.show(history(self.game, so_far, self.learner.value.seasons))

    def film(self) -> Iterator[float]:
        seasons = self.learner.value.seasons
        for frame in range(1, FRAMES + 1):
            self.draw(seasons * frame // FRAMES)
            yield frame / FRAMES
