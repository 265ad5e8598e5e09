"""What can be known, as a heat map: a small grid for each set, of players by cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from gamelib.fish.beliefs import Beliefs
from gamelib.fish.sets import SET_NAMES, SETS
from gamelib.fish.strategies import convention
from gamelib.kernel import cards
from gamelib.matrix.typeset import Html, html_table
from gamelib.widgets.cards.pictures import note_html

Chances = Beliefs[float] | Beliefs[Fraction]  # estimated, or counted exactly

# Where trolling is allowed, the grids take anyone to troll now and then. They read no other hints.
READER = convention.but(trolls=0.1, suspects=0.1)
KEY = "✓ is certain and a blank is impossible. A number is a chance, in percent."


@dataclass(frozen=True)
class Grids:
    """Given the true `hands`, each card's real holder is ringed."""

    beliefs: Chances
    names: Sequence[str]
    hands: Sequence[Sequence[int]] = ()

    def many(self, sets: Iterable[int]) -> str:
        """Small grids of these sets, with their key."""
        grids = "".join(self.one(which, large=False) for which in sets)
        ring = " A ring marks who really has the card." if self.hands else ""
        return f'<div class="fish-grids">{grids}</div>{note_html(KEY + ring)}'

    def one(self, which: int, *, large: bool = True) -> str:
        seats = sorted(range(len(self.names)), key=lambda seat: seat % 2)
        head = ["", *(_heading(card, large) for card in SETS[which])]
        body = (
            [
                Html(escape(self.names[seat]), f'class="fish-team{seat % 2}"'),
                *(self._cell(card, seat) for card in SETS[which]),
            ]
            for seat in seats
        )
        classes = "fish-grid is-large" if large else "fish-grid"
        caption = SET_NAMES[which].capitalize()
        return html_table([head], body, classes, caption=caption, row_headings=True)

    def _cell(self, card: int, seat: int) -> Html:
        chances = self.beliefs.chances[card]
        ring = " is-true" if self.hands and card in self.hands[seat] else ""
        if not chances[seat]:
            return Html("")
        if chances.count(0) == len(chances) - 1:
            return Html("✓", f'class="is-sure{ring}"')
        share = in_percent(chances[seat])
        return Html(str(share), f'class="is-open{ring}" style="--share:{share}%"')


def in_percent(chance: float | Fraction) -> int:
    """An open question is never rounded to 0 or 100."""
    return min(max(round(100 * chance), 1), 99)


def _heading(card: int, large: bool) -> str:
    """A card's name, less whatever all six of its set have in common if room is short."""
    name, rank = cards.short_name(card), card // 4
    if large or rank == cards.JOKER:
        return name
    return name[-1] if rank == cards.EIGHT else name[:-1]
