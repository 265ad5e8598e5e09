"""A game to step through, a move at a time."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, Generic, TypeVar

from gamelib.cards.game import CardGame
from gamelib.widgets.kit import Experiment, checked
from gamelib.widgets.kit.parts import Widget

Game = TypeVar("Game", bound=CardGame[Any, Any])


class Replay(ABC, Generic[Game]):
    """Part of an experiment. Each game lays out `move` and `buttons` in its own `widget`."""

    game: Game
    widget: Widget

    def __init__(self, experiment: Experiment, *buttons: Widget) -> None:
        self.move = experiment.unkept(experiment.slider("Move", 0, [0]))
        self.earlier = experiment.button("Previous", partial(self.step, -1), classes="gl-repeats")
        self.later = experiment.button(
            "Next", partial(self.step, 1), classes="gl-primary gl-home gl-repeats"
        )
        self.buttons = (self.earlier, self.later, *buttons)

    @abstractmethod
    def show(self) -> str:
        """Draw the game after the chosen move, and say what has just happened."""

    def steps(self) -> int:
        return len(self.game.moves)

    def open(self, game: Game) -> None:
        self.game = game
        last = self.steps()
        self.move.options = [(f"{move} of {last}", move) for move in range(last + 1)]
        self.move.value = 0

    def step(self, moves: int) -> None:
        self.move.value = min(max(self.move.value + moves, 0), len(self.move.options) - 1)

    def position(self) -> dict[str, int]:
        return {"move": self.move.value}

    def go_to(self, position: Any) -> None:
        self.move.value = checked(position, {"move": range(len(self.move.options))})["move"]
