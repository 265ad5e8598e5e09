"""What can be known, as a heat map: a small grid for each set, of players by cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from gamelib.fish.beliefs import Beliefs
from gamelib.fish.sets import SET_NAMES, SETS
from gamelib.fish.strategies import convention
from gamelib.kernel import cards
from gamelib.widgets.cards import note_html

# Where trolling is allowed, the grids take anyone to troll now and then. They read no other hints.
READER = convention.but(trolls=0.1, suspects=0.1)
KEY = "✓ is certain and a blank is impossible. A number is a chance, in percent."


@dataclass(frozen=True)
class Grids:
    """Given the true `hands`, each card's real holder is ringed."""

    beliefs: Beliefs[Any]
    names: Sequence[str]
    hands: Sequence[Sequence[int]] = ()

    def many(self, sets: Iterable[int]) -> str:
        """Small grids of these sets, with their key."""
        grids = "".join(self.one(which, large=False) for which in sets)
        ring = " A ring marks who really has the card." * bool(self.hands)
        return f'<div class="fish-grids">{grids}</div>{note_html(KEY + ring)}'

    def one(self, which: int, *, large: bool = True) -> str:
        seats = sorted(range(len(self.names)), key=lambda seat: seat % 2)
        head = "".join(f"<th>{_heading(card, large)}</th>" for card in SETS[which])
        body = "".join(
            f'<tr class="fish-team{seat % 2}"><th scope="row">{escape(self.names[seat])}</th>'
            + "".join(self._cell(card, seat) for card in SETS[which])
            + "</tr>"
            for seat in seats
        )
        return (
            f'<table class="fish-grid{" is-large" * large}">'
            f"<caption>{SET_NAMES[which].capitalize()}</caption>"
            f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def _cell(self, card: int, seat: int) -> str:
        chances = self.beliefs.chances[card]
        ring = " is-true" * bool(self.hands and card in self.hands[seat])
        if not chances[seat]:
            return "<td></td>"
        if chances.count(0) == len(chances) - 1:
            return f'<td class="is-sure{ring}">✓</td>'
        share = in_percent(chances[seat])
        return f'<td class="is-open{ring}" style="--share:{share}%">{share}</td>'


def in_percent(chance: float) -> int:
    """An open question is never rounded to 0 or 100."""
    return min(max(round(100 * chance), 1), 99)


def _heading(card: int, large: bool) -> str:
    """A card's name, less whatever all six of its set have in common if room is short."""
    name, rank = cards.short_name(card), card // 4
    if large or rank == cards.JOKER:
        return name
    return name[-1] if rank == cards.EIGHT else name[:-1]
