"""Showing results: each is described once, and comes out as plain text, HTML or Markdown."""

from gamelib.matrix.typeset.blocks import (
    Bullets,
    Grid,
    Line,
    Listing,
    Page,
    Shown,
    Strong,
    aligned,
    tabular,
)
from gamelib.matrix.typeset.escaping import Form, as_text, words
from gamelib.matrix.typeset.numbers import (
    Digits,
    Maths,
    Numbers,
    figure,
    latex,
    plain,
    rounded,
    wants_decimals,
)
from gamelib.matrix.typeset.tables import Html, html_table

__all__ = [
    "Bullets",
    "Digits",
    "Form",
    "Grid",
    "Html",
    "Line",
    "Listing",
    "Maths",
    "Numbers",
    "Page",
    "Shown",
    "Strong",
    "aligned",
    "as_text",
    "figure",
    "html_table",
    "latex",
    "plain",
    "rounded",
    "tabular",
    "wants_decimals",
    "words",
]
