"""What the built-in strategies of every game share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from gamelib.cards.checks import check_chance


@dataclass(frozen=True, eq=False, repr=False)
class BuiltIn(ABC):
    """A strategy as a value, which can be varied and sent to another process.

    Call it with a view to get a move, as with any strategy that a reader writes. Behind that it is
    a `Bot`: a record of numbers that compiled code plays by.
    """

    GAME: ClassVar[str]
    SETTINGS: ClassVar[tuple[str, ...]]  # the fields that `but` may change

    name: str
    memory: float = field(default=1.0, kw_only=True)
    _seated: dict[Any, Any] = field(default_factory=dict, init=False)  # a bot for each table met

    def __post_init__(self) -> None:
        check_chance("Memory", self.memory)

    def but(self, name: str | None = None, **changes: Any) -> Self:
        """A variation, such as `best.but(memory=0.9)` or `guide.but("patient", margin=10)`."""
        settings = {key: changes.pop(key) for key in self.SETTINGS if key in changes}
        return replace(self, name=name or self.name, **settings, **self._with_numbers(changes))

    @abstractmethod
    def _with_numbers(self, numbers: Mapping[str, Any]) -> dict[str, Any]:
        """The fields to replace, so that these habits or weights have these values."""

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_seated": {}}

    def __repr__(self) -> str:
        return f"<{self.GAME} strategy {self.name}>"


Strategy = TypeVar("Strategy", bound=BuiltIn)


def look_up(strategies: Mapping[str, Strategy], name: str) -> Strategy:
    """One of a game's strategies, by its name."""
    if name not in strategies:
        game, choices = next(iter(strategies.values())).GAME, ", ".join(strategies)
        raise ValueError(f"There is no {game} strategy called {name!r}. Choose from {choices}.")
    return strategies[name]


def name_of(strategy: object) -> str:
    """What to call a built-in strategy, or a reader's function."""
    return str(getattr(strategy, "name", None) or getattr(strategy, "__name__", "your strategy"))
