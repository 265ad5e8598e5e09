"""A weak side that misses the goal, and a weak side that is easy to save."""

from fractions import Fraction
from functools import partial

from gamelib.matrix import Game
from gamelib.matrix.named import penalty_kick
from gamelib.matrix.variants import scoring_game, two_weaknesses
from gamelib.plots.matrix import guarantee_lines
from gamelib.prose import percent
from gamelib.published import PALACIOS_HUERTA
from gamelib.widgets.kit import Experiment, Panel, column, row, side_by_side

KICKERS = {
    "Our kicker": penalty_kick("3/4"),
    "The professionals": scoring_game(PALACIOS_HUERTA.scored),
}


class TwoWeaknesses(Experiment):
    """Four sliders make any kicker, from the chapter's model to the professionals."""

    def __init__(self) -> None:
        super().__init__("Wild, or soft?")
        sides, certain = ("Strong", "Weak"), Fraction(1)
        self.on_target = [
            self.percent_slider(f"{side} side: on target", accuracy)
            for side, accuracy in zip(sides, (certain, Fraction(3, 4)), strict=True)
        ]
        self.saved = [
            self.percent_slider(f"{side} side: saved if guessed", certain) for side in sides
        ]
        self.presets = [self.button(name, partial(self.load, g)) for name, g in KICKERS.items()]
        self.plot = Panel()
        controls = column(*self.on_target, *self.saved, row(*self.presets))
        self.arrange(side_by_side(controls, self.plot))

    def load(self, game: Game) -> None:
        self.undoable("The sliders have been set for this kicker.")
        for side, scored in enumerate(game.matrix(0)):
            guessed, open_goal = scored[side], scored[1 - side]
            self.on_target[side].value = round(open_goal, 2)
            self.saved[side].value = round(1 - guessed / open_goal, 2)

    def refresh(self) -> None:
        game = two_weaknesses([s.value for s in self.on_target], [s.value for s in self.saved])
        self.plot.show(guarantee_lines(game, action=1))
        weak = sorted({eq.strategies[0][1] for eq in game.equilibria()})
        share = " to ".join(percent(chance, 1) for chance in weak)
        self.say(
            f"This kicker should aim {share} of kicks at the weak side, and will score "
            f"{percent(game.value(), 1)} of the time."
        )
