"""The face that every card game shows: seats, views, moves, a log and a record."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar

from gamelib.cards.saving import VERSION, check_shape

Move = TypeVar("Move")
View = TypeVar("View")


def seat_names(players: int, names: Sequence[str] | None = None) -> tuple[str, ...]:
    """One name a seat: those given, or Player 1, Player 2 and so on."""
    if not names:
        return tuple(f"Player {seat + 1}" for seat in range(players))
    if len(names) != players:
        raise ValueError(f"{players} players need {players} names, not {len(names)}.")
    return tuple(map(str, names))


class CardGame(ABC, Generic[Move, View]):
    """One game, played move by move. Each kind has its own engine behind this face."""

    KIND: ClassVar[str]  # as a record names the game
    rules: Any  # a dataclass of house rules

    def __init__(self, players: int, names: Sequence[str] | None) -> None:
        self.players, self.names = players, seat_names(players, names)
        self.moves: list[Move] = []

    @property
    @abstractmethod
    def turn(self) -> int:
        """The seat that must decide now."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def legal_moves(self) -> list[Move]: ...

    @abstractmethod
    def play(self, move: Move) -> object:
        """Make a move, or raise `IllegalMove` and change nothing."""

    @abstractmethod
    def log(self, seat: int | None = None) -> str:
        """The game so far, a sentence a line. Given a seat, only what that player saw."""

    @property
    def shares(self) -> tuple[Fraction, ...]:
        """Each side's share of the win. A side is a seat, or in Fish a team."""
        if not self.over:
            raise ValueError("The game is not over, so nobody has won yet.")
        return self._shares()

    def view(self, seat: int | None = None) -> View:
        """What a player (by default the one to move) knows, if they have forgotten nothing."""
        seat = self.turn if seat is None else seat
        if seat not in range(self.players):
            raise ValueError(f"There is no seat {seat!r}: seats run from 0 to {self.players - 1}.")
        return self._view(seat)

    def record(self) -> dict[str, Any]:
        """Plain data from which `replay` rebuilds the game, with no seed or strategy."""
        heading = {"game": self.KIND, "version": VERSION}
        return heading | {"names": list(self.names), "rules": asdict(self.rules)} | self._record()

    @classmethod
    def replay(cls, record: Mapping[str, Any], moves: int | None = None) -> Self:
        """The recorded game, after all of its moves or only the first `moves`."""
        check_shape(record)
        if (record.get("game"), record.get("version")) != (cls.KIND, VERSION):
            raise ValueError(f"This is not a {cls.KIND.title()} record of version {VERSION}.")
        try:
            return cls._replay(record, record["moves"][:moves])
        except KeyError as error:
            raise ValueError(f"This record is damaged: it has no {error}.") from error
        except (AttributeError, IndexError, OverflowError, TypeError) as error:
            raise ValueError(f"This record is damaged: {error}.") from error

    def __repr__(self) -> str:
        return self.log()

    @abstractmethod
    def _shares(self) -> tuple[Fraction, ...]: ...

    @abstractmethod
    def _view(self, seat: int) -> View: ...

    @abstractmethod
    def _record(self) -> dict[str, Any]:
        """This game's own part of a record: the deal and the moves."""

    @classmethod
    @abstractmethod
    def _replay(cls, record: Mapping[str, Any], moves: Sequence[Any]) -> Self:
        """Set out the record's deal, and make these of its moves."""
