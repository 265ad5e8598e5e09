"""Fish (Literature): the rules, the engine, beliefs, strategies and the one-set duel."""

from typing import TYPE_CHECKING, Any

from gamelib.cards.loading import load_name

if TYPE_CHECKING:
    from gamelib.fish.beliefs import Beliefs, certain, estimated, exact
    from gamelib.fish.game import Fish
    from gamelib.fish.ledger import Contradiction, entered
    from gamelib.fish.match import Match
    from gamelib.fish.moves import Ask, Asked, Declare, Declared, Pass, Passed
    from gamelib.fish.rules import Rules
    from gamelib.fish.view import View

__all__ = [
    "Ask",
    "Asked",
    "Beliefs",
    "Contradiction",
    "Declare",
    "Declared",
    "Fish",
    "Match",
    "Pass",
    "Passed",
    "Rules",
    "View",
    "certain",
    "entered",
    "estimated",
    "exact",
]

_HOMES = {
    "beliefs": ("Beliefs", "certain", "estimated", "exact"),
    "game": ("Fish",),
    "ledger": ("Contradiction", "entered"),
    "match": ("Match",),
    "moves": ("Ask", "Asked", "Declare", "Declared", "Pass", "Passed"),
    "rules": ("Rules",),
    "view": ("View",),
}


def __getattr__(name: str) -> Any:
    return load_name(__name__, _HOMES, name)
