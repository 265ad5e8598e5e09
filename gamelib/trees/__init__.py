"""Two-player constant-sum games with hidden information: values, equilibria, best responses."""

from gamelib.trees.nodes import Chance, Choice, End
from gamelib.trees.tree import Size, Solution, Tree
from gamelib.trees.walks import Response

__all__ = ["Chance", "Choice", "End", "Response", "Size", "Solution", "Tree"]
