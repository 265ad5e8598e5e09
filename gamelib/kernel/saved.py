"""What the engines share when they replay a saved game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any


@contextmanager
def replaying(record: Mapping[str, Any], game: str, version: int, title: str) -> Iterator[None]:
    """Refuse a record of another game or version, and call a malformed one damaged."""
    try:
        if (record["game"], record["version"]) != (game, version):
            raise ValueError(f"This is not a {title} record of version {version}.")
        yield
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"This {title} record is damaged: {error!r}.") from error
