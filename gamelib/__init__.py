"""Exact equilibria, card games and experiments for the book *Keep Them Guessing*."""
