"""What a figure shows, as plain data, and drawing it."""

from gamelib.plots.chart import Area, Axis, Chart, Dots, Line, Text
from gamelib.plots.shapes import band, bars, curve, heat_map, rectangle

__all__ = [
    "Area",
    "Axis",
    "Chart",
    "Dots",
    "Line",
    "Text",
    "band",
    "bars",
    "curve",
    "heat_map",
    "rectangle",
]
