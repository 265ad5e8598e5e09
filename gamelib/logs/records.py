"""What a saved card game must pass before an engine is given it."""

from typing import Any

MOST_MOVES = 20_000


def check_record(log: object) -> dict[str, Any]:
    """Refuse what `replay` would take on trust, as it may from a program but not from a file."""
    if not isinstance(log, dict):
        raise ValueError("This is not a saved game.")
    if "start" in log:  # The engine's own table, which compiled code indexes by unchecked.
        raise ValueError("A game that began from a set position cannot be loaded from a file.")
    for key in ("names", "deck", "hands", "moves"):
        if not isinstance(log.get(key, []), list):
            raise ValueError(f"This log is damaged: it has no list under {key!r}.")
    if not all(isinstance(name, str) for name in log.get("names", [])):
        raise ValueError("This log is damaged: a player's name is not text.")
    if len(log.get("moves", [])) > MOST_MOVES:
        raise ValueError(f"A log holds at most {MOST_MOVES:,} moves.")
    return log
