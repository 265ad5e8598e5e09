"""Advice at a real game of Fish."""

from gamelib.widgets.fish_adviser.adviser import FishAdviser

__all__ = ["FishAdviser"]
