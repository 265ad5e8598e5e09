"""Any small table, typed, pasted or uploaded: its equilibria, the steps and a figure."""

from gamelib.widgets.solver.solver import Solver

__all__ = ["Solver"]
