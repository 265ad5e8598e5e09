"""What a saved card game must pass before an engine is given it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamelib.cards.checks import check_chance, check_seeds

VERSION = 1
MOST_MOVES = 20_000
LISTS = ("names", "deck", "hands", "deal", "moves")


@dataclass(frozen=True)
class Bots:
    """What a table adds to a record, so that its bots can play on as they would have."""

    seed: int = 0
    strategies: Sequence[str] = ()  # by name: one an opponent in Cambio, one a team in Fish
    memory: float = 1.0  # of the opposing team in Fish


def bots_of(record: Mapping[str, Any]) -> Bots | None:
    """A record's bots, if it names any. The game itself replays without them."""
    match record.get("bots"):
        case None:
            return None
        case {"seed": seed, "strategies": [*names], "memory": memory} if all(
            isinstance(name, str) for name in names
        ):
            check_seeds(seed)
            check_chance("Memory", memory)
            return Bots(seed, tuple(names), memory)
    raise ValueError("This record is damaged: its bots need a seed, strategies and a memory.")


def check_record(record: Any) -> dict[str, Any]:
    """A record from a file, which is trusted less than one that a program hands to `replay`."""
    check_shape(record)
    if "start" in record:  # The engine's own table, which compiled code indexes by unchecked.
        raise ValueError("A game that began from a set position cannot be loaded from a file.")
    return dict(record)


def check_shape(record: Any) -> None:
    """A game takes a missing list to mean "deal afresh", so a record must never hand it one."""
    if not isinstance(record, Mapping):
        raise ValueError("This is not a saved game.")
    for key in LISTS:
        if not isinstance(record.get(key, []), list | tuple):
            raise ValueError(f"This record is damaged: it has no list under {key!r}.")
    if not all(isinstance(name, str) for name in record.get("names", [])):
        raise ValueError("This record is damaged: a player's name is not text.")
    if len(record.get("moves", [])) > MOST_MOVES:
        raise ValueError(f"A log holds at most {MOST_MOVES:,} moves.")
