"""Cambio: the rules, the engine, strategies and exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamelib.cambio.engine.table import Action, Phase
    from gamelib.cambio.game import Cambio
    from gamelib.cambio.match import Match
    from gamelib.cambio.moves import Move
    from gamelib.cambio.positions import position
    from gamelib.cambio.rules import GOLF, Rules
    from gamelib.cambio.view import View

__all__ = ["GOLF", "Action", "Cambio", "Match", "Move", "Phase", "Rules", "View", "position"]

# Each name loads on first use, so that the exact odds never wait for the engine.
_HOMES = {
    "Action": "engine.table",
    "Cambio": "game",
    "GOLF": "rules",
    "Match": "match",
    "Move": "moves",
    "Phase": "engine.table",
    "Rules": "rules",
    "View": "view",
    "position": "positions",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
