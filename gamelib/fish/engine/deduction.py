"""Quick, sound deduction: who may hold each card, as far as a few rules of thumb can tell.

Four rules are applied until none has anything to add.

1. A card that only one seat may hold is surely there.
2. A seat that has shown a set *owes* a card of it. If its debts fill its hand, it holds no other.
3. A seat holds a card if it needs all that it may hold to fill its hand, or that one to pay a debt.
4. If k seats each owe one of a set's last k cards, nobody else holds any.
"""

from gamelib.fish.engine.bits import (
    alone_in_their_sets,
    cards_of,
    count,
    has,
    marks,
    only_first,
    without_first,
)
from gamelib.fish.engine.mind import Mind
from gamelib.fish.engine.table import NOBODY, BySeat, Table
from gamelib.kernel import Record, compiled

# Groups of seats are bits too.
EVERYONE = 0b11111111
EVEN_SEATS = 0b01010101


class Known(Record):
    may: BySeat  # the cards that a seat may hold
    sure: BySeat  # the cards that it must
    owes: BySeat  # marks of the sets in which it holds a card besides its sure ones


@compiled(inline=True)
def team_of(seat: int) -> int:
    return EVEN_SEATS << seat % 2


@compiled
def read_facts(known: Known, table: Table, mind: Mind, viewer: int, trusted: int) -> None:
    """Who may hold each card, before any reasoning.

    `viewer` is the mind's own seat, or NOBODY to leave its hand out and see what is public. Seats
    in `trusted` are taken not to troll; where the rules forbid trolling, that is everyone.
    """
    hidden = table.live if viewer == NOBODY else table.live & ~mind.hand
    for seat in range(table.players):
        hidden &= ~mind.took[seat]
    for seat in range(table.players):
        may = hidden & ~mind.lacks[seat]
        if has(trusted, seat) or not table.trolling:
            may &= ~mind.wanted[seat]
        known.may[seat] = mind.hand if seat == viewer else may | mind.took[seat]


@compiled
def deduce(known: Known, table: Table, mind: Mind, viewer: int, trusted: int) -> bool:
    """Fill in `known`. False means that the facts clash, because a trusted seat has trolled."""
    read_facts(known, table, mind, viewer, trusted)
    while True:
        somewhere, unsettled = in_one_and_in_two(known.may, table)
        if somewhere != table.live:
            return False
        progress = False
        for seat in range(table.players):
            sure, maybe = known.may[seat] & ~unsettled, known.may[seat] & unsettled  # rule 1
            owes = mind.shown[seat] & ~marks(sure & ~mind.took[seat])
            known.sure[seat], known.owes[seat] = sure, owes
            room, options, debts = table.size[seat] - count(sure), count(maybe), count(owes)
            cannot_pay = owes & ~marks(maybe)
            if room < debts or room > options or cannot_pay:
                return False
            would_pay = maybe & cards_of(owes)
            if room == debts and maybe != would_pay:  # rule 2
                known.may[seat] = sure | would_pay
                progress = True
            needed = maybe if room == options else alone_in_their_sets(would_pay)  # rule 3
            if needed:
                deny_to_others(known, table, seat, needed)
                progress = True
                break  # those cards are settled now, so `unsettled` is out of date
        if not progress and not crowd_out(known, table, unsettled):
            return True


@compiled(inline=True)
def in_one_and_in_two(groups: list[int], table: Table) -> tuple[int, int]:
    """Given a group for each seat, what is in at least one of them, and what in at least two."""
    once = twice = 0
    for seat in range(table.players):
        twice |= once & groups[seat]
        once |= groups[seat]
    return once, twice


@compiled(inline=True)
def deny_to_others(known: Known, table: Table, holder: int, cards: int) -> None:
    for seat in range(table.players):
        if seat != holder:
            known.may[seat] &= ~cards


@compiled
def crowd_out(known: Known, table: Table, unsettled: int) -> bool:
    """Apply rule 4 to each set that several seats owe. Was any of that news?"""
    _, contested = in_one_and_in_two(known.owes, table)
    progress = False
    while contested:
        mark = only_first(contested)
        contested = without_first(contested)
        cards = debtors = 0
        for seat in range(table.players):
            if known.owes[seat] & mark:
                cards |= known.may[seat] & unsettled & cards_of(mark)
                debtors += 1
        if count(cards) == debtors:
            for seat in range(table.players):
                if known.may[seat] & cards and not known.owes[seat] & mark:
                    known.may[seat] &= ~cards
                    progress = True
    return progress


@compiled
def deduce_trusting(known: Known, table: Table, mind: Mind, trusted: int) -> None:
    """Deduce from the player's own seat, giving up the trust if it leads to nonsense."""
    if not deduce(known, table, mind, mind.seat, trusted):
        deduce(known, table, mind, mind.seat, 0)


@compiled(inline=True)
def held_by(cards: list[int], table: Table, team: int) -> int:
    """The union over a team's seats of `known.may`, `known.sure` or the like."""
    union = 0
    for seat in range(team, table.players, 2):
        union |= cards[seat]
    return union
