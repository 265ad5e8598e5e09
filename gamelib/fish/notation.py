"""A real game as someone at the table writes it down, an entry a line.

    Pike asks Cod for QH: miss
    pike cod hq no
    Cod declares low clubs: You, You, Cod, Cod, Tuna, Tuna: right
    Cod declares low clubs: You, You, Cod, Cod, Tuna, Tuna: wrong, really You Cod Cod Cod Ray Tuna
    Cod declares low clubs: wrong, really You Cod Cod Cod Ray Tuna
    Cod passes to Tuna

A declaration names a player for each card, from low to high: first as claimed, then as it was.
"""

import re
from collections.abc import Sequence

from gamelib.fish.ledger import MOST_ENTRIES
from gamelib.fish.moves import Asked, Declared, Event, Passed
from gamelib.fish.sets import SET_NAMES, SET_SIZE, as_card, as_set
from gamelib.kernel.cards import short_name
from gamelib.prose import listed

LONGEST_LINE = 400
_ASK = re.compile(r"(\S+) (?:ask(?:s|ed)? )?(\S+) (?:for )?(.+?) (?:a )?(hit|yes|miss|no)")
_PASS = re.compile(r"(\S+) pass(?:es|ed)? (?:to )?(\S+)")
_DECLARATION = re.compile(r"(\S+) declare[sd]? (?:the )?(eights and jokers|\S+ \S+) ?(.*)")
_SIX = r"(\S+(?: \S+){5})"
_ONE_LIST = re.compile(rf"{_SIX}(?: (right|yes|wrong|no))?")
_CORRECTED = re.compile(rf"(?:{_SIX} )?(?:(?:wrong|no)(?: really| in fact)?|really) {_SIX}")


class NoVerdict(ValueError):
    """A declaration whose team held the set, and which may have been right or misplaced.

    `entry` is its index, and `readings` are the two events that it may stand for, in that order.
    """

    def __init__(self, entry: int, readings: tuple[Declared, Declared]) -> None:
        super().__init__(
            f"Entry {entry + 1} does not say whether the declaration was right. The team held all "
            "six cards, but may have misplaced one. End the line with “right”, or put “wrong, "
            "really” before the six names."
        )
        self.entry, self.readings = entry, readings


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
            entries.append(_read_entry(line, names, number - 1))
        except NoVerdict:
            raise
        except ValueError as slip:
            raise ValueError(f"Entry {number} cannot be read. {slip}") from slip
    return entries


def write_entry(entry: Event, names: Sequence[str]) -> str:
    who = names[entry.seat]
    if isinstance(entry, Passed):
        return f"{who} {'pass' if who == 'You' else 'passes'} to {names[entry.target]}"
    ending = "" if who == "You" else "s"
    if isinstance(entry, Asked):
        question = f"{names[entry.target]} for {short_name(entry.card)}"
        return f"{who} ask{ending} {question}: {'hit' if entry.hit else 'miss'}"
    opening = f"{who} declare{ending} {SET_NAMES[entry.set]}"
    claimed, holders = (", ".join(names[s] for s in six) for six in (entry.claimed, entry.holders))
    if entry.right:
        return f"{opening}: {claimed}: right"
    if entry == misdeclared(entry.seat, entry.set, entry.holders):
        return f"{opening}: wrong, really {holders}"
    return f"{opening}: {claimed}: wrong, really {holders}"


def misdeclared(seat: int, which: int, holders: Sequence[int]) -> Declared:
    """A wrong declaration whose claim nobody noted. Any wrong claim scores the same."""
    teammate = seat - 2 if seat >= 2 else seat + 2
    stand_in = teammate if set(holders) == {seat} else seat
    return Declared(seat, which, holders, [stand_in] * SET_SIZE)


def _read_entry(line: str, names: Sequence[str], index: int) -> Event:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"It is over {LONGEST_LINE} characters long: write one entry a line.")
    words = " ".join(_words(line.casefold()))
    if declaration := _DECLARATION.fullmatch(words):
        who, which, rest = declaration.groups()
        return _read_declaration(_seat(who, names), as_set(which), rest, names, index)
    if ask := _ASK.fullmatch(words):
        who, target, card, outcome = ask.groups()
        hit = outcome in ("hit", "yes")
        return Asked(_seat(who, names), _seat(target, names), as_card(card), hit)
    if passed := _PASS.fullmatch(words):
        return Passed(_seat(passed[1], names), _seat(passed[2], names))
    raise ValueError(f"Write an ask like this: {names[1]} asks {names[2]} for QH: miss")


def _read_declaration(
    seat: int, which: int, words: str, names: Sequence[str], index: int
) -> Declared:
    def seats(six: str) -> list[int]:
        return [_seat(word, names) for word in six.split()]

    if corrected := _CORRECTED.fullmatch(words):
        claimed, holders = corrected.groups()
        if not claimed:
            return misdeclared(seat, which, seats(holders))
        if claimed == holders:
            raise ValueError("It is marked wrong, but every card was where it was said to be.")
        return Declared(seat, which, seats(holders), seats(claimed))
    if not (one_list := _ONE_LIST.fullmatch(words)):
        raise ValueError("Name the set, then a player for each of its six cards, then “right”.")
    named, verdict = seats(one_list[1]), one_list[2]
    right, wrong = Declared(seat, which, named), misdeclared(seat, which, named)
    if verdict in ("right", "yes"):
        return right
    if any((holder - seat) % 2 for holder in named):  # nobody claims an opponent's hand
        return wrong
    if verdict:
        raise ValueError("After “wrong”, write “really” and who had each of the six cards.")
    if set(named) == {seat}:
        return right
    raise NoVerdict(index, (right, wrong))


def _seat(word: str, names: Sequence[str]) -> int:
    folded = [name.casefold() for name in names]
    if word not in folded:
        raise ValueError(f"{word!r} is not a player: they are {listed(names)}.")
    return folded.index(word)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;:.?!]+", text)
