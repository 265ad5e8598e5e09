"""Your best move in the duel, against an opponent whose rates you set."""

from fractions import Fraction

from gamelib.fish.duel.studies import ASK_BACK_RATES, TROLL_RATES, replies
from gamelib.plots.duel import move_lines
from gamelib.prose import listed, percent, several
from gamelib.widgets.kit import Experiment, Panel, column, side_by_side

ADVICE = {"ask": "name a new card", "back": "ask back", "troll": "troll"}


class BestReply(Experiment):
    """Every point is a best response in the whole six-card tree, worked out beforehand."""

    def __init__(self) -> None:
        super().__init__("Your best reply to a habit")
        self.worth = replies.load()
        self.troll = self.percent_slider("Their troll rate", Fraction(1, 4), TROLL_RATES.step)
        self.ask_back = self.percent_slider(
            "Their ask-back rate", Fraction(1, 2), ASK_BACK_RATES.step
        )
        self.hand = self.choice("Cards you hold", {str(n): n for *_, n in self.worth}, 2)
        self.seat = self.choice("Who opens", {"They do, and miss": 1, "You do": 0}, 1)
        self.trusting = self.switch("Otherwise they believe you")
        self.plot = Panel()
        self.arrange(
            side_by_side(
                column(self.troll, self.ask_back, self.trusting, self.hand, self.seat), self.plot
            )
        )

    def refresh(self) -> None:
        grids = self.worth[self.trusting.value, self.seat.value, self.hand.value]
        row, place = self.ask_back.index, self.troll.index
        # A reply turns mostly on how often they troll, and an opening on how often they ask back.
        if self.seat.value:
            slider, lines = self.troll, {move: grid[row] for move, grid in grids.items()}
        else:
            slider, lines = (
                self.ask_back,
                {m: [r[place] for r in grid] for m, grid in grids.items()},
            )
        advice = self.advice({move: grid[row][place] for move, grid in grids.items()})
        rates = [float(rate) for _, rate in slider.options]
        self.chart = move_lines(slider.description, rates, lines, at=slider.index, alt=advice)
        self.plot.show(self.chart)
        self.say(advice)

    def advice(self, chances: dict[str, float]) -> str:
        top = max(chances.values())
        best = listed((ADVICE[move] for move in chances if chances[move] == top), "or")
        others = [f"{percent(p, 1)} if you {ADVICE[m]}" for m, p in chances.items() if p < top]
        rest = f", against {listed(others)}" if others else ""
        return (
            f"With {several(self.hand.value, 'card')}, {best}. "
            f"Your chance of the set is then {percent(top, 1)}{rest}."
        )
