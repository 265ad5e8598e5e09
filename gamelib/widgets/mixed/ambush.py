"""Predator and prey, with one payoff of each on a slider."""

from fractions import Fraction

from gamelib.matrix.variants import hunt
from gamelib.plots.matrix import best_response_curves
from gamelib.prose import decimal, percent
from gamelib.widgets.kit import Experiment, Panel, column, side_by_side


def halves(low: int, high: int) -> list[Fraction]:
    return [Fraction(k, 2) for k in range(2 * low, 2 * high + 1)]


def one_place(number: Fraction) -> str:
    return decimal(number, 1)


class WhoChanges(Experiment):
    """Each slider changes one animal's payoff, and the reader sees whose mix moves."""

    def __init__(self) -> None:
        super().__init__("Who changes?")
        self.ambush = self.slider("Predator's reward for an ambush", 3, halves(1, 10), one_place)
        self.found = self.slider("Prey's cost of being found hiding", 6, halves(4, 12), one_place)
        self.payoffs, self.plot = Panel(), Panel()
        self.arrange(side_by_side(column(self.payoffs, self.ambush, self.found), self.plot))

    def refresh(self) -> None:
        game = hunt(self.ambush.value, self.found.value)
        self.payoffs.show(game.table())
        self.plot.show(best_response_curves(game))
        shares = []
        for player in (0, 1):
            active = [eq.strategies[player][0] for eq in game.equilibria()]
            shares.append(" to ".join(map(percent, sorted({min(active), max(active)}))))
        self.say(f"The predator is active {shares[0]} of the time, and the prey {shares[1]}.")
