"""Playing cards, hands and piles on a felt table, as HTML.

A card is one of `gamelib.kernel.cards`' numbers, or None when it lies face down. The picture is
drawn by cards.css from the classes given here. These `looks` may be added to any card:

remembered  face down on the table, but known to the reader
seen        face down, and known to its owner
playable    may be tapped now
selected    lifted, as the first half of a move
marked      was part of the last move
advised     the coach's choice
turned      has just been turned face up
dim         out of play
empty       a place with no card in it
pile        has more cards under it
small       for use in a sentence or a table
"""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from gamelib.kernel import cards
from gamelib.matrix.typeset import as_text
from gamelib.widgets.kit.parts import following


class Face(NamedTuple):
    """How one card appears. `spoken` replaces its name for a screen reader."""

    card: int | None
    looks: str = ""
    spoken: str = ""
    enabled: bool = True

    @property
    def classes(self) -> list[str]:
        looks = [f"is-{look}" for look in self.looks.split()]
        if self.card is None:
            return ["pc", "pc-back", *looks]
        rank, suit = divmod(self.card, 4)
        return ["pc", f"pc-rank{rank + 1}", f"pc-{cards.SUIT_NAMES[suit]}", *looks]

    @property
    def name(self) -> str:
        return self.spoken or ("face-down card" if self.card is None else cards.name(self.card))


def looks_of(**applies: object) -> str:
    """The looks that apply, as in `looks_of(playable=True, marked=False)`."""
    return " ".join(look for look, on in applies.items() if on)


def card_html(card: int | None, looks: str = "", spoken: str = "") -> str:
    face = Face(card, looks, spoken)
    written = "?" if card is None else cards.short_name(card)  # for where there is no stylesheet
    classes, name = " ".join(face.classes), escape(face.name)
    return f'<span class="{classes}" role="img" aria-label="{name}">{written} </span>'


def hand_html(hand: Iterable[int | None], looks: str = "", *, fanned: bool = False) -> str:
    """Cards side by side, or overlapping as they are held."""
    shown = "".join(card_html(card, looks) for card in hand)
    classes = "pc-hand pc-fan" if fanned else "pc-hand"
    return f'<span class="{classes}">{shown}</span>'


def pile_face(top: int | None, count: int, label: str) -> Face:
    looks = looks_of(empty=count == 0, pile=count > 1)
    showing = f", {cards.name(top)} on top" if top is not None and count else ""
    return Face(top if count else None, looks, f"{label}: {count} in all{showing}")


def labelled_html(content: str, label: str) -> str:
    """Cards with a few words of plain text under them."""
    return f'<span class="pc-spot">{content}<span class="pc-label">{as_text(label)}</span></span>'


def felt_html(*content: str) -> str:
    """A still table, for a figure."""
    return f'<div class="pc-felt pc-still">{"".join(content)}</div>'


def log_html(lines: Iterable[str]) -> str:
    """A game's moves, in plain text, as a numbered list that follows the newest."""
    items = "".join(f"<li>{as_text(line)}</li>" for line in lines)
    return following(f'<ol class="pc-log">{items}</ol>', "Moves")


def key_html(rows: Iterable[tuple[str, str]]) -> str:
    """Pictures beside the words that explain them. Both are HTML."""
    cells = "".join(f"<span>{picture}</span><span>{words}</span>" for picture, words in rows)
    return f'<div class="pc-key">{cells}</div>'


def plate_html(name: str, *notes: str, tags: Iterable[str] = (), turn: bool = False) -> str:
    """A player's name, which is lit on their turn."""
    extras = [f" <span>{as_text(note)}</span>" for note in notes]
    extras += [f' <span class="pc-tag">{as_text(tag)}</span>' for tag in tags]
    classes = "pc-plate is-turn" if turn else "pc-plate"
    return f'<div class="{classes}"><b>{as_text(name)}</b>{"".join(extras)}</div>'


def prompt_html(words: str, look: str = "") -> str:
    """A line on the felt. Its `look` may be "refusal", "result", or "echo".

    An echo repeats the experiment's status, and so is kept from screen readers.
    """
    spoken = 'role="status" aria-hidden="true"' if look == "echo" else 'role="status"'
    return f'<div class="is-{look or "plain"}" {spoken}>{as_text(words)}</div>'


def note_html(words: str) -> str:
    return f'<p class="pc-note">{as_text(words)}</p>'


def advice_html(words: str) -> str:
    return f'<p class="pc-advice">The coach: <b>{as_text(words)}</b></p>'
