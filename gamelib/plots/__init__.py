"""What a figure shows, as plain data, and drawing it."""

from gamelib.plots.chart import Chart
from gamelib.plots.marks import Area, Axis, Dots, Line, Text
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
