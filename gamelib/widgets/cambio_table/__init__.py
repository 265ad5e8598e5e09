"""A game of Cambio to play."""

from gamelib.widgets.cambio_table.table import CambioTable

__all__ = ["CambioTable"]
