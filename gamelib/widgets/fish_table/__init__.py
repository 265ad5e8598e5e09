"""A game of Fish to play."""

from gamelib.widgets.fish_table.table import FishTable

__all__ = ["FishTable"]
