"""The built-in strategies, by name."""

from pathlib import Path

from gamelib.cambio.engine.table import Phase
from gamelib.cambio.strategies.habits import NEVER
from gamelib.cambio.strategies.player import Method
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.strategies.weights import read_weights
from gamelib.cards.strategy import look_up

ALWAYS = 7.0  # a wish to keep a card that yields only to a stick, or to a steal that we can see

random = Strategy("random", (Method.RANDOM,) * Phase.OVER, {})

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

# The baseline that everything is measured against. It is frozen: a test holds its games fixed.
guide = cautious.but(
    "guide",
    counts=(True, True, True, False),
    own_unknown=6,
    their_unknown=(6, 5.5, 5),
    their_known=(5, 4.5, 4),
    opening_limit=(NEVER, NEVER, NEVER, 0),
    hopes_for_king=(False, False, False, True),
    keep_nine_ten=ALWAYS,
    keep_jack_queen=ALWAYS,
    nines_replace_known=False,
)

# The one-page guide. Its numbers are those of `training simple`, rounded until they are memorable.
simple = cautious.but(
    "simple",
    counts=True,
    own_unknown=10,
    their_unknown=(3, 3, 3, 0),
    their_known=(3, 3, 3, 0),
    margin=(4, 4, 4, 0),
    knowing=4,
    keep_nine_ten=ALWAYS,
    keep_jack_queen=ALWAYS,
    holds_last_card=True,
    hopes_for_king=True,
)

WEIGHTS_FILE = Path(__file__).with_name("best.json")
best = Strategy("best", (Method.SCORE,) * Phase.OVER, {}, weights=read_weights(WEIGHTS_FILE))

STRATEGIES = {each.name: each for each in (random, cautious, cautious95, guide, simple, best)}


def named(strategy: str) -> Strategy:
    return look_up(STRATEGIES, strategy)
