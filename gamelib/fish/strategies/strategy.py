"""A built-in strategy, as a value that can be called, varied and sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import exp, isfinite
from numbers import Real
from typing import Any

from gamelib.fish.engine.estimate import Reading
from gamelib.fish.engine.table import Step
from gamelib.fish.moves import Declare, Move, move_of, to_event
from gamelib.fish.rules import Rules
from gamelib.fish.strategies.appraisal import Weights
from gamelib.fish.strategies.player import Bot, Method, choose, interrupt
from gamelib.fish.view import View, check_chance

ASK_WEIGHTS = tuple(Weights.__annotations__)
# Each of these is the logarithm of a factor in a `Reading`, so that 0 ignores the hint.
READINGS = tuple(
    f"{team}_{hint}" for team in ("ours", "theirs") for hint in Reading.__annotations__
)
WEIGHTS = (*ASK_WEIGHTS, *READINGS)
LARGEST_WEIGHT = 20
NERVE = 0.99


def doubt(trolls: float) -> float:
    """The factor on the odds that a player holds the card that they asked for."""
    return 0.01 + 2 * trolls


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """Call it with a view to get a move, as with any strategy that a reader writes."""

    name: str
    method: Method
    # Weights by name, for a table that forbids trolling and for one that allows it.
    weights: tuple[Mapping[str, float], Mapping[str, float]] = ({}, {})
    memory: float = 1.0
    trolls: float | None = (
        0.0  # the share of its chances to troll that it takes; None to judge each
    )
    agreed: float | None = None  # the share that it expects teammates to take, if not the same
    suspects: float | None = None  # the share that it expects opponents to take, if not as tuned
    nerve: float = NERVE  # the confidence at which `best` declares on its turn
    by_the_letter: bool = False  # whether the convention always prefers a card already asked for
    _seated: dict[Rules, Bot] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        check_chance("Memory", self.memory)
        for name in ("trolls", "agreed", "suspects", "nerve"):
            if getattr(self, name) is not None or name == "nerve":
                check_chance(name, getattr(self, name))
        for name, weight in (*self.weights[0].items(), *self.weights[1].items()):
            if name not in WEIGHTS:
                valid = ", ".join((*_SETTINGS, *WEIGHTS))
                raise ValueError(f"There is no setting called {name!r}. Choose from {valid}.")
            if not (
                isinstance(weight, Real) and isfinite(weight) and abs(weight) <= LARGEST_WEIGHT
            ):
                raise ValueError(f"{name} is a number within ±{LARGEST_WEIGHT}, not {weight!r}.")

    def but(self, name: str | None = None, **changes: Any) -> "Strategy":
        """A variation, such as `best.but(memory=0.9)` or `best.but(sets_at_risk=0)`."""
        settings = {key: changes.pop(key) for key in _SETTINGS if key in changes}
        weights = ({**self.weights[0], **changes}, {**self.weights[1], **changes})
        return replace(self, name=name or self.name, weights=weights, **settings)

    def seat(self, bot: Bot, rules: Rules) -> None:
        """Write this strategy's numbers for these rules into the engine's record."""
        weights, habits = self.weights[rules.trolling], bot.habits
        bot.method = self.method
        habits.memory, habits.nerve = float(self.memory), float(self.nerve)
        habits.by_the_letter = self.by_the_letter
        habits.trolls = float(self.trolls or 0) * rules.trolling
        habits.judges_trolls = (
            self.trolls is None and self.method == Method.SCORE and rules.trolling
        )
        for name in ASK_WEIGHTS:
            setattr(bot.weights, name, float(weights.get(name, 0)))
        for name in READINGS:
            team, hint = name.split("_")
            setattr(getattr(habits, team), hint, exp(weights.get(name, 0)))
        agreed = habits.trolls if self.agreed is None else self.agreed
        habits.trusting = not agreed and not habits.judges_trolls
        if not habits.judges_trolls:
            habits.ours.wanted = doubt(agreed)
        if self.suspects is not None or "theirs_wanted" not in weights:
            habits.theirs.wanted = doubt(self.suspects or 0)

    def bot(self, view: View) -> Bot:
        """This strategy as the engine's record, ready to think about the view."""
        if view.rules not in self._seated:
            self._seated[view.rules] = Bot.new()
            self.seat(self._seated[view.rules], view.rules)
        return self._seated[view.rules]

    def interrupt(self, view: View) -> Declare | None:
        """The declaration that this player would make now of their own accord, if any."""
        if view.seat is None:
            raise ValueError("An onlooker makes no moves.")
        step, mind = Step.new(), view.faded(self.memory).mind
        if not interrupt(self.bot(view), view.table, mind, step):
            return None
        return Declare(step.set, step.claimed, view.seat)

    def __call__(self, view: View) -> Move:
        if view.turn != view.seat or not view.sets:
            raise ValueError(f"Seat {view.seat} has no decision to make now.")
        view = view.faded(self.memory)
        if declaration := self.interrupt(view):
            return declaration
        step = Step.new()
        choose(self.bot(view), view.table, view.mind, step)
        return move_of(to_event(step))

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_seated": {}}

    def __repr__(self) -> str:
        return f"<Fish strategy {self.name}>"


_SETTINGS = ("memory", "trolls", "agreed", "suspects", "nerve", "by_the_letter")
