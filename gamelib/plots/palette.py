"""One colour-blind-safe palette, after Okabe and Ito, darkened until it can be read as text."""

from typing import Literal

Colour = Literal["first", "second", "third", "fourth", "fifth", "ink", "muted", "grid", "paper"]

PLAYERS: tuple[Colour, ...] = ("first", "second", "third", "fourth", "fifth")

ON_WHITE: dict[Colour, str] = {
    "first": "#0068a8",
    "second": "#b84a00",
    "third": "#00755a",
    "fourth": "#a13f7c",
    "fifth": "#806600",
    "ink": "#22262b",
    "muted": "#5f6872",
    "grid": "#dfe3e8",
    "paper": "#ffffff",
}

_NOTEBOOK: dict[Colour, str] = {
    "ink": "--jp-content-font-color1",
    "muted": "--jp-content-font-color2",
    "grid": "--jp-border-color2",
    "paper": "--jp-layout-color0",
}


def css(colour: Colour) -> str:
    """The colour as CSS that follows a dark page or a dark notebook."""
    plain = ON_WHITE[colour]
    if colour in _NOTEBOOK:
        plain = f"var({_NOTEBOOK[colour]},{plain})"
    return f"var(--gl-{colour},{plain})"
