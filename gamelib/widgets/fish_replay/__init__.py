"""A game of Fish to step through."""

from gamelib.widgets.fish_replay.replay import FishReplay

__all__ = ["FishReplay"]
