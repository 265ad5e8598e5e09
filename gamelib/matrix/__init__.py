"""Games in strategic form, solved exactly."""

from gamelib.matrix.expressions import read_number
from gamelib.matrix.game import Game
from gamelib.matrix.numbers import exact
from gamelib.matrix.results import Continuum, Dominated, Equilibrium

__all__ = ["Continuum", "Dominated", "Equilibrium", "Game", "exact", "read_number"]
