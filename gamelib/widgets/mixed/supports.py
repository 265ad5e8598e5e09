"""Hunting for equilibria by guessing which actions each player uses."""

from typing import Any

from gamelib.matrix import Equilibrium
from gamelib.matrix.results import Equilibria, describe
from gamelib.matrix.steps.guessing import every_guess, try_guess
from gamelib.matrix.variants import vans
from gamelib.widgets.kit import Experiment, Panel, checked, column, row, set_classes, side_by_side


class GuessTheSupports(Experiment):
    """The reader ticks the supports, and the algebra is done for them."""

    def __init__(self) -> None:
        super().__init__("Guess the supports")
        self.game = game = vans()
        self.guesses = len(list(every_guess(game)))
        self.tried: dict[object, Equilibrium | str] = {}
        self.keep("tried", lambda: list(self.tried), self.recall)
        self.ticks = [[self.switch(name, name == own[0]) for name in own] for own in game.actions]
        self.table, self.found = Panel(game.table(marks=False)), Panel(classes="supports-found")
        pickers = (
            column(
                Panel(f'<b class="p{player}">{name} uses</b>'),
                row(*self.ticks[player], classes="supports-ticks"),
            )
            for player, name in enumerate(game.players)
        )
        self.arrange(side_by_side(self.table, column(*pickers)), below=[self.found])

    def recall(self, data: Any) -> None:
        pitches = [range(len(own)) for own in self.game.actions]
        self.tried = {}
        for guess in checked(data, [([pitches[0]], [pitches[1]])]):
            used = tuple(tuple(sorted(set(own))) for own in guess)
            if 0 < len(used[0]) == len(used[1]) and used not in self.tried:
                self.tried[used] = try_guess(self.game, used)

    def refresh(self) -> None:
        used = tuple(tuple(i for i, tick in enumerate(own) if tick.value) for own in self.ticks)
        unused = (
            f"supports-not-{side}{i}"
            for side, own in zip(("row", "column"), self.ticks, strict=True)
            for i, tick in enumerate(own)
            if not tick.value
        )
        set_classes(self.table, "gl-panel", "supports", *unused)
        if 0 < len(used[0]) == len(used[1]):
            self.judge(used)
        else:
            self.say("Tick the same number of pitches for each van: one, two or three.")
        self.show_tally()

    def judge(self, used: tuple[tuple[int, ...], ...]) -> None:
        self.tried[used] = outcome = try_guess(self.game, used)
        if isinstance(outcome, str):
            self.say(f"No good: {outcome}.")
        else:
            first, second = map(describe, outcome.strategies, outcome.actions)
            self.say(f"An equilibrium! Coffee plays {first.text()}, and Cake {second.text()}.")

    def show_tally(self) -> None:
        found = Equilibria(each for each in self.tried.values() if not isinstance(each, str))
        left = self.guesses - len(self.tried)
        doubt = f"Guesses left to try: {left}." if left else "You have tried every guess."
        tally = f'<p class="gl-muted">Equilibria found: {len(found)}. {doubt}</p>'
        self.found.show(tally, found or "")
