"""Rock, paper, scissors against friends whose habits are known."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from gamelib.matrix import Game
from gamelib.matrix.named import rock_paper_scissors
from gamelib.plots.mosaic import mosaic
from gamelib.prose import count, listed, percent
from gamelib.widgets.kit import Experiment, Panel, checked, column, row, side_by_side

# The rock, paper and scissors cards in each friend's bag.
FRIENDS = {"A": (5, 1, 4), "B": (2, 5, 3), "C": (3, 1, 2), "D": (2, 2, 2)}


def chances(bag: Sequence[int]) -> list[Fraction]:
    return [Fraction(cards, sum(bag)) for cards in bag]


class BeatTheHabit(Experiment):
    """The reader fills a bag with cards, and draws each throw from it."""

    def __init__(self) -> None:
        super().__init__("Beat a friend's habit")
        plain = rock_paper_scissors()
        self.game = Game(*plain.payoffs, players=("You", "Friend"), actions=plain.actions)
        self.friend = self.choice("Friend", FRIENDS, FRIENDS["A"], self.unask)
        self.bag = [
            self.slider(f"{hand} cards in your bag", 2, range(11), action=self.unask)
            for hand in plain.actions[0]
        ]
        self.habit, self.plot = Panel(), Panel()
        self.asked = False
        self.keep("asked", lambda: self.asked, self.recall)
        self.check = self.button("Can I do better?", self.ask, classes="gl-primary")
        controls = column(self.friend, self.habit, *self.bag, row(self.check))
        self.arrange(side_by_side(controls, self.plot))

    def ask(self) -> None:
        self.asked = True

    def unask(self) -> None:
        self.asked = False

    def recall(self, data: Any) -> None:
        self.asked = checked(data, bool)

    def refresh(self) -> None:
        theirs, bag = chances(self.friend.value), [slider.value for slider in self.bag]
        hands = zip(self.game.actions[1], theirs, strict=True)
        habit = listed(f"{hand.lower()} {percent(chance)}" for hand, chance in hands)
        self.habit.show(f'<p class="p1">Throws {habit}.</p>')
        if not any(bag):
            self.plot.show()
            raise ValueError("Your bag is empty. Put at least one card in it.")
        mine = chances(bag)
        self.plot.show(mosaic(self.game, mine, theirs))
        earned = count(1000 * self.game.expected_payoffs(mine, theirs)[0])
        report = f"In 1,000 rounds you expect to win {earned} points."
        if self.asked and (regret := self.game.regrets(mine, theirs)[0]):
            report += f" Yes: another bag wins {count(1000 * regret)} more."
        elif self.asked:
            report += " No bag does better against this friend!"
        self.say(report)
