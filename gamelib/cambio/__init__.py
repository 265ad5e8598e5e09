"""Cambio: the rules, the engine, strategies and exact odds."""

from typing import TYPE_CHECKING, Any

from gamelib.cards.loading import load_name

if TYPE_CHECKING:
    from gamelib.cambio.engine.table import Action, Phase
    from gamelib.cambio.game import Cambio
    from gamelib.cambio.match import Match
    from gamelib.cambio.moves import Move
    from gamelib.cambio.positions import position
    from gamelib.cambio.rules import GOLF, Rules
    from gamelib.cambio.view import View

__all__ = ["GOLF", "Action", "Cambio", "Match", "Move", "Phase", "Rules", "View", "position"]

_HOMES = {
    "engine.table": ("Action", "Phase"),
    "game": ("Cambio",),
    "match": ("Match",),
    "moves": ("Move",),
    "positions": ("position",),
    "rules": ("GOLF", "Rules"),
    "view": ("View",),
}


def __getattr__(name: str) -> Any:
    return load_name(__name__, _HOMES, name)
