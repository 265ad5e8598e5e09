"""`cautious`: play sensibly, and call only on a sure win. `cautious95` settles for 95%."""

from gamelib.cambio.engine.table import Phase
from gamelib.cambio.strategies.habits import NEVER
from gamelib.cambio.strategies.player import Method
from gamelib.cambio.strategies.strategy import Strategy

cautious = Strategy(
    "cautious",
    (Method.HABIT,) * Phase.OVER,
    {
        "confidence": 1,
        "opening_limit": NEVER,
        "call_limit": -NEVER,
        "knowing": 2,
        "nines_replace_known": True,
        "meddles": True,
    },
)


cautious95 = cautious.but("cautious95", confidence=0.95)
