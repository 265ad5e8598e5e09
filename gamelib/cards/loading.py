"""Names that load on first use, so that exact odds and the duel never wait for an engine."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any


def load_name(package: str, homes: Mapping[str, Sequence[str]], name: str) -> Any:
    """A package's name, from whichever of its modules `homes` lists it under."""
    for home, names in homes.items():
        if name in names:
            return getattr(import_module(f"{package}.{home}"), name)
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
