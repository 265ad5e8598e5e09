"""A duellist's hand, as it lies on the felt."""

from collections.abc import Iterable

from gamelib.fish.duel.game import DuelGame
from gamelib.widgets.cards.pictures import hand_html


def hand_line(label: str, cards: Iterable[int], hidden: bool = False) -> str:
    """The cards that are known, after a face-down one if others may be `hidden`."""
    shown = hand_html([None, *sorted(cards)] if hidden else sorted(cards), "small")
    return f'<div class="duel-hand"><span class="pc-label">{label}</span>{shown}</div>'


def in_neither_hand(game: DuelGame) -> str:
    """The cards that were dealt to neither player, which gives both hands away."""
    elsewhere = set(game.cards).difference(*game.deal)
    return hand_line("In neither hand", elsewhere) if elsewhere else ""
