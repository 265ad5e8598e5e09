"""The call-or-wait end game, with its cards and the worth of waiting on sliders."""

from fractions import Fraction

from gamelib.cambio.endgame import call_or_wait
from gamelib.plots.matrix import best_response_curves
from gamelib.prose import percent
from gamelib.widgets.kit import Experiment, Panel


class CallOrWait(Experiment):
    """The rival draws a 4, and the reader chooses the cards on either side of it."""

    def __init__(self) -> None:
        super().__init__("Bluff or wait?")
        self.low = self.slider("Points of your good card", 1, range(-1, 4))
        self.high = self.slider("Points of your poor card", 5, range(4, 10))
        self.waiting = self.percent_slider("Your chance if you wait", Fraction(30, 100))
        self.plot = Panel()
        self.arrange(self.low, self.high, self.waiting, self.plot)

    def refresh(self) -> None:
        game = call_or_wait(self.waiting.value, low=self.low.value, high=self.high.value)
        self.plot.show(best_response_curves(game))
        mixes = [equilibrium.strategies for equilibrium in game.equilibria()]
        bluff, keep = (_span([mix[player][0] for mix in mixes]) for player in (0, 1))
        self.say(
            f"You call with {bluff} of your poor cards, and the rival keeps the 4 after {keep} "
            f"of your calls. You win {percent(game.value(), 1)} of games."
        )


def _span(chances: list[Fraction]) -> str:
    least, most = percent(min(chances)), percent(max(chances))
    return least if least == most else f"anything from {least} to {most}"
