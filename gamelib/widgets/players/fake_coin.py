"""The reader makes up coin tosses, and two of the tests judge them."""

import re
from functools import partial
from random import choices

from gamelib.experiments.significance import binomial_test, mean_switches, runs_test, switches
from gamelib.logs.play import fails
from gamelib.plots.logs import shuffled_switches
from gamelib.widgets.kit import Experiment, Panel, row

NEEDED, MOST = 60, 2000


class FakeACoin(Experiment):
    """Nothing is shown until there are enough tosses, so that the reader cannot steer by it."""

    def __init__(self) -> None:
        super().__init__("Pass for a coin")
        self.typed = self.text("Or type them, as H and T", lines=3)
        self.heads, self.tails = (
            self.button(name, partial(self.add, name[0]), classes="gl-primary gl-repeats")
            for name in ("Heads", "Tails")
        )
        self.real = self.button("Use a real coin", self.toss)
        self.plot = Panel()
        buttons = row(self.heads, self.tails, classes="pennies-choices")
        self.arrange(buttons, self.typed, below=[self.plot, row(self.real)])

    def add(self, coin: str) -> None:
        self.typed.value += coin

    def toss(self) -> None:
        self.undoable("A real coin’s tosses have replaced the others.")
        self.typed.value = "".join(choices("HT", k=NEEDED))

    def refresh(self) -> None:
        self.plot.show()
        coins = re.sub(r"[\s,]", "", self.typed.value).upper()
        if len(coins) > MOST:
            raise ValueError(f"That is over {MOST:,} tosses, which is the most that fit here.")
        if stray := re.search("[^HT]", coins):
            raise ValueError(f"Toss {stray.start() + 1} is {stray[0]!r}: type only H and T.")
        if len(coins) < NEEDED:
            self.say(f"Make up {NEEDED} tosses, as randomly as you can: {len(coins)} so far.")
            return
        heads, made, usual = coins.count("H"), switches(coins), mean_switches(coins)
        lopsided, patterned = fails(binomial_test(heads, len(coins), 0.5)), fails(runs_test(coins))
        self.plot.show(shuffled_switches(coins))
        self.say(
            f"{heads} heads in {len(coins)} is {'too lopsided' if lopsided else 'fair'} for a "
            f"coin. Switches of side: {made}, where a shuffle of the same tosses makes about "
            f"{usual:.0f}. That is "
            + (f"too {'many' if made > usual else 'few'}. " if patterned else "within luck. ")
            + ("Caught!" if lopsided or patterned else "You pass.")
        )
