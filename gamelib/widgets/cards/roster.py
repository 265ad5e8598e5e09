"""The strategies that a table can seat, by name, and who stands in for one that it cannot."""

from collections.abc import Iterable, Mapping
from typing import Any

from gamelib.cards.match import CardMatch
from gamelib.prose import listed

STAND_IN = "best"


class Roster:
    """The built-in strategies, and then the sides of a match, whose names here are `given`."""

    def __init__(self, built_in: Mapping[str, Any], match: CardMatch[Any, Any]) -> None:
        self._strategies = dict(built_in)
        self.given = list(map(self._enrol, match.names, match.strategies))
        self.options = {name: name for name in self._strategies}

    def __getitem__(self, name: str) -> Any:
        return self._strategies[self.playing_for(name)]

    def playing_for(self, name: str) -> str:
        return name if name in self._strategies else STAND_IN

    def stand_ins(self, names: Iterable[str]) -> str:
        """A sentence on any of these that are not here."""
        absent = [f"“{name}”" for name in dict.fromkeys(names) if name not in self._strategies]
        if not absent:
            return ""
        return (
            f"The strategy {STAND_IN} stands in for {listed(absent)}. A saved game names its "
            "players, and cannot hold a strategy that you wrote or varied."
        )

    def _enrol(self, name: str, strategy: Any) -> str:
        """A variation may have the name of its original, and is then marked with a prime."""
        while self._strategies.setdefault(name, strategy) is not strategy:
            name += "′"
        return name
