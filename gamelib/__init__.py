"""Exact equilibria, card games and experiments for the book *Keep Them Guessing*."""

from gamelib.matrix import Game

__all__ = ["Game"]
