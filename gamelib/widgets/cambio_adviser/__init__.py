"""Advice at a real game of Cambio."""

from gamelib.widgets.cambio_adviser.adviser import CallAdviser

__all__ = ["CallAdviser"]
