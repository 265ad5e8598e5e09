"""A duellist's hand, as it lies on the felt."""

from collections.abc import Iterable

from gamelib.widgets.cards.pictures import hand_html


def hand_line(label: str, cards: Iterable[int], hidden: bool = False) -> str:
    """The cards that are known, after a face-down one if others may be `hidden`."""
    shown = hand_html([None, *sorted(cards)] if hidden else sorted(cards), "small")
    return f'<div class="duel-hand"><span class="pc-label">{label}</span>{shown}</div>'
