"""A view of a real game, from a hand and the asks and declarations written down since."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from gamelib.cards.game import seat_names
from gamelib.fish.beliefs import is_possible
from gamelib.fish.engine.dealer import start
from gamelib.fish.engine.deduction import Known, read_facts
from gamelib.fish.engine.mind import Mind, observe, sit_down
from gamelib.fish.engine.table import Table, adopt
from gamelib.fish.engine.turns import advance
from gamelib.fish.moves import Asked, Declared, Event, to_step
from gamelib.fish.referee import objection_from_anyone, objection_to_hand
from gamelib.fish.rules import ASK_LIMIT, Rules
from gamelib.fish.sets import DECK, SET_NAMES, SETS, as_cards, set_of, to_bits
from gamelib.fish.view import View, Witness
from gamelib.kernel.cards import short_name
from gamelib.prose import listed

MOST_ENTRIES = ASK_LIMIT + 100
MOST_SUSPECTS = 30  # how far back in a set we look for the slip


class Contradiction(ValueError):
    """The first entry that cannot be true, given the hand and the entries before it.

    `entry` is its index. `suspects` are the earlier entries that would settle the matter if they
    had gone the other way or had not happened: the slip may be in one of those instead.
    `trolling` is whether there need be no slip at all, at a table that allows trolling.
    """

    def __init__(self, entry: int, reason: str, suspects: tuple[int, ...], trolling: bool) -> None:
        message = f"Entry {entry + 1} cannot be right. {reason}"
        if suspects:
            message += f" Or the slip is in entry {listed((n + 1 for n in suspects), 'or')}."
        if trolling:
            message += " Trolling would explain it: someone asked for a card that they held."
        super().__init__(message)
        self.entry, self.reason, self.suspects, self.trolling = entry, reason, suspects, trolling


def entered(
    hand: str | Iterable[int | str],
    entries: Iterable[Event] = (),
    seat: int = 0,
    rules: Rules | None = None,
    names: Sequence[str] | None = None,
) -> View:
    """The view of the player in `seat`, who was dealt `hand` and has seen `entries` since.

    The order of turns is not checked, so leaving out a miss costs only what it would have told.
    """
    rules, cards, entries = rules or Rules(), as_cards(hand), list(entries)
    names = names or seat_names(rules.players)
    if seat not in range(rules.players) or len(names) != rules.players:
        raise ValueError(f"This table has {rules.players} seats and names, counted from 0.")
    if len(cards) != rules.hand_size:
        raise ValueError(
            f"Enter the {rules.hand_size} cards that you were dealt, not {len(cards)}."
        )
    if strays := [card for card in cards if card not in DECK[: rules.cards]]:
        raise ValueError(f"{short_name(strays[0])} is not in the {rules.cards}-card deck.")
    if len(entries) > MOST_ENTRIES:
        raise ValueError(f"A game has at most {MOST_ENTRIES:,} entries, not {len(entries):,}.")
    for entry in entries:
        if not isinstance(entry, Event):
            raise ValueError(f"An entry is an Asked, a Declared or a Passed, not {entry!r}.")
    ledger = _Ledger(rules, seat, to_bits(cards), names)
    table, reason = ledger.read(entries)
    if reason:
        raise ledger.blame(entries)
    witness = Witness(seat, ledger.hand, 0, [to_step(entry) for entry in entries])
    return View(rules, table, entries, witness)


@dataclass(frozen=True)
class _Ledger:
    rules: Rules
    seat: int
    hand: int
    names: Sequence[str]

    def read(self, entries: Sequence[Event]) -> tuple[Table, str | None]:
        """The table after these entries, or a reason why they cannot all be true."""
        table, mind, known = Table.new(), Mind.new(), Known.new()
        adopt(table, self.rules)
        start(table, self.seat)
        sit_down(mind, table, self.seat, self.hand, 1.0, 0)
        for entry in entries:
            read_facts(known, table, mind, self.seat, 0)
            reason = objection_from_anyone(table, entry, self.names)
            if reason := reason or next(self._clashes(table, mind, known, entry), None):
                return table, reason
            step = to_step(entry)
            advance(table, step)
            observe(mind, step)
        fits = is_possible(table, mind)
        return table, None if fits else "No deal of the cards fits it and the entries before it."

    def blame(self, entries: Sequence[Event]) -> Contradiction:
        # Once the record is impossible it stays so, and we can bisect for where that happens.
        index = bisect_left(
            range(len(entries)), True, key=lambda last: bool(self.read(entries[: last + 1])[1])
        )
        entries, culprit = entries[: index + 1], entries[index]
        reason = str(self.read(entries)[1])
        related = [
            (number, entry)
            for number, entry in enumerate(entries[:-1])
            if isinstance(entry, Asked) and _set_of(entry) == _set_of(culprit)
        ]
        suspects = tuple(
            number
            for number, ask in related[-MOST_SUSPECTS:]
            if any(
                not self.read([*entries[:number], *instead, *entries[number + 1 :]])[1]
                for instead in ([], [Asked(ask.seat, ask.target, ask.card, not ask.hit)])
            )
        )
        lenient = replace(self, rules=replace(self.rules, trolling=True))
        return Contradiction(index, reason, suspects, trolling=not lenient.read(entries)[1])

    def _clashes(self, table: Table, mind: Mind, known: Known, entry: Event) -> Iterator[str]:
        """How an entry goes against single facts. Subtler clashes show when no deal fits."""
        names = self.names

        def holds(seat: int) -> int:
            return mind.hand if seat == self.seat else int(mind.took[seat])

        def must_have(seat: int, card: int) -> Iterator[str]:
            owners = [each for each in range(table.players) if holds(each) & to_bits([card])]
            if not known.may[seat] & to_bits([card]):
                why = f": {names[owners[0]]} has it" if owners else ""
                yield f"{names[seat]} cannot have {short_name(card)}{why}."

        if isinstance(entry, Declared):
            for card, seat in zip(SETS[entry.set], entry.holders, strict=True):
                yield from must_have(seat, card)
            for seat in range(table.players):
                held = to_bits(
                    c for c, s in zip(SETS[entry.set], entry.holders, strict=True) if s == seat
                )
                if held.bit_count() > table.size[seat]:
                    yield f"{names[seat]} does not have that many cards."
                if mind.shown[seat] & to_bits(SETS[entry.set]) and not held & ~mind.took[seat]:
                    yield f"{names[seat]} has shown another card of the {SET_NAMES[entry.set]}."
        elif isinstance(entry, Asked):
            possible = int(known.may[entry.seat]) & ~to_bits([entry.card]) | holds(entry.seat)
            if table.trolling and not entry.hit:
                possible = int(known.may[entry.seat])
            if reason := objection_to_hand(table, possible, entry, names):
                yield reason
            if entry.hit:
                yield from must_have(entry.target, entry.card)
            elif holds(entry.target) & to_bits([entry.card]):
                yield f"{names[entry.target]} has {short_name(entry.card)}, so that was a hit."


def _set_of(entry: Event) -> int | None:
    return set_of(entry.card) if isinstance(entry, Asked) else getattr(entry, "set", None)
