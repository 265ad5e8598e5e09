"""A built-in Cambio strategy: its settings, and how they reach the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from numbers import Real
from typing import Any

from gamelib.cambio.engine.table import Phase
from gamelib.cambio.moves import Move, to_move
from gamelib.cambio.strategies.habits import Habits
from gamelib.cambio.strategies.player import Bot, Method, choose
from gamelib.cambio.view import View
from gamelib.cards.strategy import BuiltIn

# One number, or one for each size of table from two players up. The last serves all larger tables.
Setting = float | tuple[float, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Strategy(BuiltIn):
    """A method for each phase, and the habits or weights that those methods play by."""

    GAME = "Cambio"
    SETTINGS = ("memory", "weights", "temperature", "heeds_clues")

    methods: tuple[Method, ...]
    habits: Mapping[str, Setting]
    weights: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # by size of table
    temperature: float = 0.0
    heeds_clues: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.temperature >= 0:
            raise ValueError(f"The temperature is 0 or more, not {self.temperature!r}.")
        for name, setting in self.habits.items():
            if name not in Habits.__annotations__:
                valid = ", ".join(Habits.__annotations__)
                raise ValueError(f"There is no habit called {name!r}. The habits are {valid}.")
            numbers = setting if isinstance(setting, tuple) and setting else (setting,)
            if not all(isinstance(number, Real) and isfinite(number) for number in numbers):
                raise ValueError(f"{name} is a number, or a tuple of them, not {setting!r}.")

    def _with_numbers(self, numbers: Mapping[str, Any]) -> dict[str, Any]:
        if numbers and Method.HABIT not in self.methods:
            settings = ", ".join(self.SETTINGS)
            raise ValueError(f"{self.name} has no habits to change, only {settings}.")
        return {"habits": {**self.habits, **numbers}}

    def borrowing(self, other: "Strategy", *phases: Phase) -> "Strategy":
        """This strategy, but making some kinds of decision as `other` does."""
        methods = tuple(
            (other if phase in phases else self).methods[phase] for phase in range(Phase.OVER)
        )
        habits = other.habits if Method.HABIT not in self.methods else self.habits
        return replace(self, methods=methods, habits=habits, weights=self.weights or other.weights)

    def habit(self, name: str, players: int) -> float:
        """A habit's setting at a table of this size."""
        setting = self.habits.get(name, 0)
        return (
            setting[min(players - 2, len(setting) - 1)] if isinstance(setting, tuple) else setting
        )

    def weights_for(self, players: int) -> tuple[float, ...]:
        """The weights that were trained for the nearest size of table, the larger if two are."""
        return self.weights[min(self.weights, key=lambda size: (abs(size - players), -size))]

    def seat(self, bot: Bot, players: int) -> None:
        """Write this strategy's numbers for a table of this size into the engine's record."""
        bot.method[:] = self.methods
        bot.memory = self.memory
        bot.scores.temperature, bot.scores.heeds_clues = self.temperature, self.heeds_clues
        if self.weights:
            bot.scores.weights[:] = self.weights_for(players)
        for name, kind in Habits.__annotations__.items():
            setattr(bot.habits, name, kind(self.habit(name, players)))

    def __call__(self, view: View) -> Move:
        if view.phase == Phase.OVER or view.turn != view.seat:
            raise ValueError(f"Seat {view.seat} has no decision to make now.")
        if view.players not in self._seated:
            self._seated[view.players] = Bot.new()
            self.seat(self._seated[view.players], view.players)
        step = choose(view.table, view.mind, self._seated[view.players], view.coin)
        return to_move(view.table, step)
