"""A hunt for the equilibria of a 2×2 game, guided by where each player wants to go."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from gamelib.matrix import Game, named
from gamelib.plots import Dots, Line
from gamelib.plots.learning import arrowhead, square
from gamelib.plots.marks import Mark
from gamelib.plots.palette import PLAYERS
from gamelib.widgets.kit import Experiment, Panel, checked, column, side_by_side

GAMES = {
    "Battle of the sexes": named.battle_of_the_sexes(),
    "Coordination": named.coordination(),
    "Prisoner's dilemma": named.prisoners_dilemma(),
    "Matching pennies": named.matching_pennies(),
}
TWELFTHS = [Fraction(k, 12) for k in range(13)]  # So that halves and thirds can both be hit.


class RestingPoints(Experiment):
    """The reader sets both mixes. An equilibrium stays marked once it has been found."""

    def __init__(self) -> None:
        super().__init__("Find the resting points")
        self.game = self.menu("Game", GAMES, GAMES["Battle of the sexes"])
        self.chances = [
            self.slider(f"{side} player's mix", TWELFTHS[start], TWELFTHS)
            for side, start in (("Row", 3), ("Column", 9))
        ]
        self.found: dict[Game, set[tuple[Fraction, Fraction]]] = defaultdict(set)
        self.keep("found", self.finds, self.recall)
        self.payoffs, self.plot = Panel(), Panel()
        self.arrange(side_by_side(column(self.game, self.payoffs, *self.chances), self.plot))

    def finds(self) -> list[tuple[str, int, int]]:
        """Each resting point that has been found: its game, and the two chances in twelfths."""
        return [
            (name, TWELFTHS.index(p), TWELFTHS.index(q))
            for name, game in GAMES.items()
            for p, q in sorted(self.found[game])
        ]

    def recall(self, data: Any) -> None:
        self.found.clear()
        for name, i, j in checked(data, [(set(GAMES), range(13), range(13))]):
            game, p, q = GAMES[name], TWELFTHS[i], TWELFTHS[j]
            if not any(game.regrets([p, 1 - p], [q, 1 - q])):
                self.found[game].add((p, q))

    def refresh(self) -> None:
        game, (p, q) = self.game.value, (slider.value for slider in self.chances)
        mixes, found = ([p, 1 - p], [q, 1 - q]), self.found[game]
        marks: list[Mark] = []
        wishes = []
        for player, regret in enumerate(game.regrets(*mixes)):
            name, (first, _) = game.players[player], game.actions[player]
            self.chances[player].description = f"{name}: chance of {first}"
            if not regret:
                wishes.append(f"{name} is content.")
                continue
            (better,) = game.best_responses(player, mixes[1 - player])
            wishes.append(f"{name} would gain by choosing {better} more often.")
            goal = int(better == first)
            tip = (p + (goal - p) * 0.9, q) if player == 0 else (p, q + (goal - q) * 0.9)
            colour = PLAYERS[player]
            marks += [Line([(p, q), tip], colour), arrowhead(tip, (p, q), colour, 0.05)]
        if not marks:
            found.add((p, q))
            wishes = ["Neither can gain by changing: a resting point!"]
        marks += [Dots(sorted(found), "third", radius=7), Dots([(p, q)], hollow=True)]
        self.payoffs.show(game.table(marks=False))
        self.plot.show(square(game, marks, alt=f"The mixes {p} and {q}. {' '.join(wishes)}"))
        self.say(f"{' '.join(wishes)} You have found {len(found)} of {len(game.equilibria())}.")
