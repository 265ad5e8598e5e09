"""`simple`: the one-page guide.

Its numbers are those of `training simple`, rounded until they are memorable.
"""

from gamelib.cambio.strategies.cautious import cautious
from gamelib.cambio.strategies.habits import ALWAYS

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
