"""A real game as someone at the table writes it down, an entry a line.

    Pike asks Cod for QH: miss
    pike cod qh no
    Cod declares low clubs: You, You, Cod, Cod, Tuna, Tuna

A declaration lists where the six cards really were, from low to high.
"""

import re
from collections.abc import Sequence

from gamelib.fish.ledger import MOST_ENTRIES
from gamelib.fish.moves import Asked, Declared, Event
from gamelib.fish.sets import SET_NAMES, SET_SIZE, as_card, as_set
from gamelib.kernel.cards import short_name
from gamelib.prose import listed

LONGEST_LINE = 300
_ASK = re.compile(r"(\S+) (?:ask(?:s|ed)? )?(\S+) (?:for )?(.+?) (?:a )?(hit|yes|miss|no)")
_DECLARATION = re.compile(r"(\S+) declare[sd]? (?:the )?(.+)")


def read_names(text: str, players: int) -> tuple[str, ...]:
    """The players' names, one word each."""
    names = tuple(_words(text))
    if len(names) != players:
        raise ValueError(f"Give {players} names of one word each, not {len(names)} words.")
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise ValueError(f"Two players are called {name}. Give one of them another name.")
    return names


def read_entries(text: str, names: Sequence[str]) -> list[Event]:
    """One event for each line that is not blank."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_ENTRIES:
        raise ValueError(f"A game has at most {MOST_ENTRIES:,} entries, not {len(lines):,}.")
    entries = []
    for number, line in enumerate(lines, start=1):
        try:
            entries.append(_read_entry(line, names))
        except ValueError as slip:
            raise ValueError(f"Entry {number} cannot be read. {slip}") from slip
    return entries


def write_entry(entry: Event, names: Sequence[str]) -> str:
    who = names[entry.seat]
    ending = "" if who == "You" else "s"
    if isinstance(entry, Asked):
        question = f"{names[entry.target]} for {short_name(entry.card)}"
        return f"{who} ask{ending} {question}: {'hit' if entry.hit else 'miss'}"
    if isinstance(entry, Declared):
        holders = ", ".join(names[seat] for seat in entry.holders)
        return f"{who} declare{ending} {SET_NAMES[entry.set]}: {holders}"
    raise ValueError("Handing over the turn says nothing about the cards, and is not written down.")


def shown(seat: int, which: int, holders: Sequence[int]) -> Declared:
    """A declaration of which we know only where the cards were. It is right if it could be."""
    claimed = [holder if (holder - seat) % 2 == 0 else seat for holder in holders]
    return Declared(seat, which, holders, claimed)


def _read_entry(line: str, names: Sequence[str]) -> Event:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"It is over {LONGEST_LINE} characters long: write one entry a line.")
    seats = {name.casefold(): seat for seat, name in enumerate(names)}

    def seat_of(word: str) -> int:
        if word not in seats:
            raise ValueError(f"{word!r} is not a player: they are {listed(names)}.")
        return seats[word]

    words = " ".join(_words(line.casefold()))
    if declaration := _DECLARATION.fullmatch(words):
        who, rest = declaration[1], declaration[2].split()
        if len(rest) < 2 + SET_SIZE:
            raise ValueError("Name the set, and then who had each of its six cards.")
        which = as_set(" ".join(rest[:-SET_SIZE]))
        return shown(seat_of(who), which, [seat_of(word) for word in rest[-SET_SIZE:]])
    if ask := _ASK.fullmatch(words):
        who, target, card, outcome = ask.groups()
        return Asked(seat_of(who), seat_of(target), as_card(card), outcome in ("hit", "yes"))
    raise ValueError(f"Write an ask like this: {names[1]} asks {names[2]} for QH: miss")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;:.?!]+", text)
