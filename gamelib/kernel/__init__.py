"""What both card engines stand on: plain Python that numba compiles where it exists."""

from gamelib.kernel.compiling import COMPILING, compiled
from gamelib.kernel.records import Record, Shape, copy_into
from gamelib.kernel.rng import Rng, below, seed, shuffle, uniform

__all__ = [
    "COMPILING",
    "IllegalMove",
    "Record",
    "Rng",
    "Shape",
    "below",
    "compiled",
    "copy_into",
    "seed",
    "shuffle",
    "uniform",
]


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The game is left as it was."""
