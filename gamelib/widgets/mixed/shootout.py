"""Penalties against a keeper who counts: one kick at a time, and by the thousand."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from gamelib.experiments import Estimate
from gamelib.experiments.penalties import LEFT, RIGHT, Kick, Shootout
from gamelib.logs.rounds import ACCURACY, penalties_log
from gamelib.plots import Axis, Chart, Dots, Line
from gamelib.plots.marks import Mark
from gamelib.prose import count, listed, percent
from gamelib.widgets.kit import Download, Experiment, Panel, checked, row, side_by_side, table

SIDES = {LEFT: "left", RIGHT: "right"}


def outcome(kick: Kick) -> str:
    return "Goal!" if kick.scored else "Saved." if kick.on_target else "Wide."


def goalmouth(kick: Kick | None) -> str:
    """The goal as the kicker sees it, before any kick or after the last."""
    ball, keeper, words = "150 128", "translate(150 70)", ""
    if kick:
        aim, dive = 2 * kick.aim - 1, 2 * kick.dive - 1
        ball = f"{150 + aim * (92 if kick.on_target else 136)} 52"
        keeper = f"translate({150 + dive * 52} 70) rotate({dive * 66})"
        words = outcome(kick)
    return (
        f'<svg class="goalmouth" viewBox="0 0 300 140" role="img" aria-label="The goal. {words}">'
        '<path class="net" d="M35 102V18H265V102"/><path class="grass" d="M0 102H300"/>'
        f'<g class="keeper" transform="{keeper}"><circle cy="-20" r="7"/>'
        '<path d="M0-12V10M-11 30 0 10 11 30M-15-28-11-11 0-7 11-11 15-28"/></g>'
        f'<circle class="ball" r="8" transform="translate({ball})"/>'
        f'<text x="150" y="130">{words}</text></svg>'
    )


class TakeThePenalties(Experiment):
    """The reader is the kicker with a weak right side."""

    def __init__(self) -> None:
        super().__init__("Take the penalties")
        self.shootout = Shootout(ACCURACY)
        self.kicks: list[Kick] = []
        self.keep("kicks", lambda: self.kicks, self.recall)
        self.goal, self.record, self.saved = Panel(), Panel(), Download()
        self.left, self.right = (
            self.button(f"Kick {name}", partial(self.kick, side), classes="gl-primary gl-repeats")
            for side, name in SIDES.items()
        )
        buttons = row(self.left, self.right, classes="shootout-choices")
        self.arrange(side_by_side(self.goal, self.record), buttons, below=[self.saved])

    def kick(self, side: int) -> None:
        self.kicks.append(self.shootout.kick(side))

    def recall(self, data: Any) -> None:
        """The keeper's count comes back, and the luck is new."""
        self.kicks = [Kick(*kick) for kick in checked(data, [(set(SIDES), set(SIDES), bool)])]
        self.shootout = Shootout(ACCURACY, seed=None)
        for kick in self.kicks:
            self.shootout.aimed[kick.aim] += 1
            self.shootout.goals[kick.aim] += kick.scored

    def refresh(self) -> None:
        aimed, goals = self.shootout.aimed, self.shootout.goals
        last = self.kicks[-1] if self.kicks else None
        self.goal.show(goalmouth(last))
        rows = zip(("Left (strong)", "Right (weak)"), aimed, goals, strict=True)
        self.record.show(table(("Side", "Kicks", "Goals"), rows))
        if last is None:
            self.saved.show()
            self.say("The keeper is ready, and will remember every kick.")
            return
        log = json.dumps(penalties_log(self.kicks, ACCURACY))
        self.saved.offer("Save these kicks", "penalties.json", log)
        self.say(
            f"{outcome(last)} You aimed {SIDES[last.aim]} and the keeper went {SIDES[last.dive]}. "
            f"You have scored {sum(goals)} of {sum(aimed)} ({percent(sum(goals) / sum(aimed))})."
        )


class FindTheMix(Experiment):
    """Each mix that the reader tries leaves a dot, and the dots trace out the guarantee."""

    KICKS, BATCH = 10_000, 500

    def __init__(self) -> None:
        super().__init__("Find the best mix")
        self.right = self.percent_slider("Kicks to the weak side", Fraction(1, 4), action=self.stop)
        self.counts: dict[int, tuple[int, int]] = {}  # By percentage: kicks taken, and goals.
        self.keep("tried", lambda: sorted(self.counts.items()), self.recall)
        self.plot = Panel()
        self.play = self.button(
            f"Take {count(self.KICKS)} kicks", lambda: self.run(self.trial()), classes="gl-primary"
        )
        list(self.trial())  # One dot, to show what the others will look like.
        self.arrange(self.right, row(self.play), self.plot)

    @property
    def tried(self) -> dict[Fraction, Estimate]:
        return {
            Fraction(mix, 100): Estimate.proportion(goals, taken)
            for mix, (taken, goals) in self.counts.items()
        }

    def recall(self, data: Any) -> None:
        tried = checked(data, [(range(101), (range(1, self.KICKS + 1), int))])
        self.counts = {mix: (n, checked(goals, range(n + 1))) for mix, (n, goals) in tried}

    def trial(self) -> Iterator[float]:
        mix = int(100 * self.right.value)
        shootout = Shootout(seed=mix)
        for taken in range(self.BATCH, self.KICKS + 1, self.BATCH):
            shootout.take(self.BATCH, mix / 100)
            # A second run of a mix, if it is stopped, must not replace a longer one.
            self.counts[mix] = max(self.counts.get(mix, (0, 0)), (taken, sum(shootout.goals)))
            self.refresh()
            yield taken / self.KICKS

    def refresh(self) -> None:
        right, tried = self.right.value, sorted(self.tried.items())
        marks: list[Mark] = [
            Line([(right, 0), (right, 0.5)], "muted", "your mix", width=1.2, dashed=True),
            *(Line([(mix, rate.low), (mix, rate.high)], "first") for mix, rate in tried),
            Dots(tried, "first", radius=3),
        ]
        results = [f"{percent(mix)} scores {percent(rate)}" for mix, rate in tried]
        alt = f"Scoring rates of the mixes tried: {listed(results or ['none yet'])}."
        x = Axis("Kicks to the weak side", percent=True, colour="first")
        self.plot.show(Chart(x, Axis("Kicks scored", 0, 0.5, percent=True), marks, alt=alt))
        if right in self.tried:
            self.say(
                f"Aiming {percent(right)} of kicks at the weak side scored {self.tried[right]}."
            )
        else:
            self.say(f"You have not yet tried {percent(right)}. Take the kicks to add its dot.")
