"""Three players' mixes, and what each of them regrets."""

from fractions import Fraction

from gamelib.matrix.variants import odd_one_out
from gamelib.plots import Axis, bars
from gamelib.plots.palette import PLAYERS
from gamelib.prose import decimal, listed
from gamelib.widgets.kit import Experiment, Panel, column, side_by_side, table


class OddOneOut(Experiment):
    """The reader sets all three coins, and tries to leave nobody with a regret."""

    def __init__(self) -> None:
        super().__init__("Odd one out")
        self.game = odd_one_out()
        self.heads = [
            self.percent_slider(f"{player}: chance of heads", Fraction(start, 10), step=5)
            for player, start in zip(self.game.players, (5, 8, 6), strict=True)
        ]
        self.plot, self.standing = Panel(), Panel()
        self.arrange(side_by_side(column(*self.heads), self.plot), below=[self.standing])

    def refresh(self) -> None:
        game, players = self.game, self.game.players
        mixes = [[slider.value, 1 - slider.value] for slider in self.heads]
        regrets = dict(zip(players, game.regrets(*mixes), strict=True))
        best = [game.best_responses(i, *mixes[:i], *mixes[i + 1 :]) for i in range(len(players))]
        earned = map(decimal, game.expected_payoffs(*mixes))
        rows = zip(players, earned, (listed(actions, "or") for actions in best), strict=True)
        chart = bars(
            regrets,
            Axis("Regret, in pennies a round", 0, 2),
            colours=dict(zip(players, PLAYERS, strict=False)),
            places=3,
            alt="Regrets: " + listed(f"{name} {decimal(r, 3)}" for name, r in regrets.items()),
        )
        self.plot.show(chart)
        self.standing.show(table(("Player", "Expects", "Best response"), rows))
        if restless := [name for name, regret in regrets.items() if regret]:
            self.say(f"{listed(restless)} could do better by changing.")
        else:
            self.say("Nobody can do better by changing alone. You have found an equilibrium!")
