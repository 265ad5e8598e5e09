"""Quick, sound deduction: who may hold each card, as far as a few rules of thumb can tell."""

from gamelib.fish.engine.bits import count, marks
from gamelib.fish.engine.mind import Mind
from gamelib.fish.engine.table import NOBODY, BySeat, Table
from gamelib.kernel import Record, compiled

EVERYONE = 0xFF  # groups of seats are bits too


class Known(Record):
    may: BySeat  # the cards that a seat may hold
    sure: BySeat  # the cards that it must
    owes: BySeat  # marks of the sets in which it holds a card besides its sure ones


@compiled(inline=True)
def team_of(seat: int) -> int:
    return 0x55 << seat % 2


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
        if trusted >> seat & 1 or not table.trolling:
            may &= ~mind.wanted[seat]
        known.may[seat] = mind.hand if seat == viewer else may | mind.took[seat]


@compiled
def deduce(known: Known, table: Table, mind: Mind, viewer: int, trusted: int) -> bool:
    """Fill in `known`. False means that the facts clash, because a trusted seat has trolled."""
    read_facts(known, table, mind, viewer, trusted)
    while True:
        somewhere = unsettled = 0
        for seat in range(table.players):
            unsettled |= somewhere & known.may[seat]
            somewhere |= known.may[seat]
        if somewhere != table.live:
            return False
        progress = False
        for seat in range(table.players):
            sure, maybe = known.may[seat] & ~unsettled, known.may[seat] & unsettled
            owes = mind.shown[seat] & ~marks(sure & ~mind.took[seat])
            known.sure[seat], known.owes[seat] = sure, owes
            room, options, debts = table.size[seat] - count(sure), count(maybe), count(owes)
            if room < debts or room > options or owes & ~marks(maybe):
                return False
            if room == debts and maybe & ~(owes * 63):
                known.may[seat] = sure | maybe & owes * 63  # the rest of the hand is spoken for
                progress = True
            claimed = maybe if room == options else only_ones(maybe & owes * 63)
            if claimed:
                for other in range(table.players):
                    if other != seat:
                        known.may[other] &= ~claimed
                progress = True
                break
        if not progress and not crowd_out(known, table, unsettled):
            return True


@compiled(inline=True)
def only_ones(cards: int) -> int:
    """Those cards that are alone in their set."""
    return cards & ~(marks(cards & cards - marks(cards)) * 63)


@compiled
def crowd_out(known: Known, table: Table, unsettled: int) -> bool:
    """If k seats each hold one of a set's last k cards, nobody else holds any. Was that news?"""
    owed = shared = 0
    for seat in range(table.players):
        shared |= owed & known.owes[seat]
        owed |= known.owes[seat]
    progress = False
    while shared:
        mark = shared & -shared
        shared ^= mark
        cards = debtors = 0
        for seat in range(table.players):
            if known.owes[seat] & mark:
                cards |= known.may[seat] & unsettled & mark * 63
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
