"""The down-by-two game with a slider for each number, and for a coach's habit."""

from collections.abc import Mapping
from fractions import Fraction

from gamelib.matrix import Equilibrium
from gamelib.matrix.basketball import Chances, down_by_two
from gamelib.plots.basketball import shot_mix_lines, win_table
from gamelib.plots.matrix import best_response_curves
from gamelib.prose import decimal, listed, percent
from gamelib.widgets.kit import Experiment, Panel, column, row, side_by_side
from gamelib.widgets.kit.parts import Widget

USUAL = Chances()
SHOOTING = {
    "guarded_two": "Our guarded two",
    "open_two": "Our open two",
    "guarded_three": "Our guarded three",
    "open_three": "Our open three",
    "overtime": "We win overtime",
}


class ChanceSliders(Experiment):
    """An experiment with a slider for some of the model's `Chances`."""

    def __init__(self, title: str, labels: Mapping[str, str]) -> None:
        super().__init__(title)
        self.sliders: dict[str, Widget] = {
            name: self.percent_slider(label, getattr(USUAL, name)) for name, label in labels.items()
        }
        self.reset = self.button("Reset the numbers", self.reset_numbers)

    def reset_numbers(self) -> None:
        self.undoable("The numbers are the book’s again.")
        for name, slider in self.sliders.items():
            slider.value = getattr(USUAL, name)

    def chances(self) -> dict[str, Fraction]:
        return {name: slider.value for name, slider in self.sliders.items()}

    def in_pairs(self, labels: Mapping[str, str]) -> list[Widget]:
        """Sliders two to a row, so that on a phone they stay near what they move."""
        sliders = [self.sliders[name] for name in labels]
        return [row(*sliders[k : k + 2], classes="slider-pair") for k in range(0, len(sliders), 2)]


def advice(best: Equilibrium) -> str:
    """Both coaches' mixes, and what the offence gets from them."""
    offence, defence = (
        listed(
            f"{action.lower()} {'always' if chance == 1 else percent(chance, 1)}"
            for action, chance in zip(actions, mix, strict=True)
            if chance
        )
        for actions, mix in zip(best.actions, best.strategies, strict=True)
    )
    return (
        f"The offence wins {percent(best.payoffs[0], 1)}. Its calls: {offence}. "
        f"The defence's: {defence}."
    )


class ChangeTheShooters(ChanceSliders):
    """The five numbers of the down-by-two game, its table and its best-response curves."""

    def __init__(self) -> None:
        super().__init__("Change the shooters", SHOOTING)
        self.table, self.curves = Panel(), Panel()
        controls = column(*self.in_pairs(SHOOTING), self.table)
        self.arrange(side_by_side(controls, self.curves), below=[row(self.reset)])

    def refresh(self) -> None:
        game = down_by_two(**self.chances())
        self.table.show(win_table(game))
        self.curves.show(best_response_curves(game, (1, 1)))
        first, *others = game.equilibria()
        self.say(f"{advice(first)} Other mixes do just as well." if others else advice(first))


class PredictableCoach(Experiment):
    """What a share of threes wins once the other coach knows it."""

    def __init__(self) -> None:
        super().__init__("A coach with a habit")
        self.game = down_by_two()
        self.threes = self.percent_slider("Share of threes", Fraction(7, 10))
        self.plot = Panel()
        self.arrange(self.threes, self.plot)

    def refresh(self) -> None:
        mix = [1 - self.threes.value, self.threes.value]
        reply = self.game.best_responses("Defence", mix)[0]
        wins = self.game.expected_payoffs(mix, reply)[0]
        self.plot.show(shot_mix_lines(self.game, at=self.threes.value))
        self.say(
            f"The defence's best response is to {reply.lower()}, and you win {percent(wins, 1)}. "
            f"In 100 such games that is {decimal(100 * (self.game.value() - wins), 1)} wins "
            "fewer than the best mix."
        )
