"""`random`: every legal move is as likely as any other, except that it seldom calls."""

from gamelib.cambio.engine.table import (
    CALL,
    DISCARD,
    DRAW,
    NOBODY,
    NOTHING,
    PASS,
    TAKE,
    Action,
    Phase,
    Power,
    Step,
    Table,
    has_missed,
    includes,
    may_look,
    may_stick,
    may_swap,
    may_take,
)
from gamelib.kernel import Rng, below, compiled, uniform

CALL_RATE = 0.02


@compiled(inline=True)
def any_move(table: Table, coin: Rng) -> Step:
    me = table.actor
    if table.phase == Phase.STICK:
        return _any_stick(table, coin)
    if table.phase == Phase.TURN:
        if table.caller == NOBODY and uniform(coin) < CALL_RATE:
            return CALL
        return TAKE if may_take(table) and below(coin, 2) else DRAW
    if table.phase == Phase.POWER:
        return _any_swap(table, coin) if table.power == Power.SWAP else _any_look(table, coin)

    # What is left is a choice of one of our own cards, or of none.
    keeping = table.phase == Phase.DRAWN
    slot = below(coin, table.size[me] + (0 if keeping and table.must_keep else 1))
    if slot == table.size[me]:
        return DISCARD if keeping else PASS
    if table.phase == Phase.EXCHANGE:
        return Action.SWAP, table.hand[me][slot], table.spied
    return Action.KEEP if keeping else Action.GIVE, table.hand[me][slot], NOTHING


@compiled(inline=True)
def _any_card(table: Table, coin: Rng, seats: int) -> int:
    """A card from this set of seats, or NOTHING, which is as likely as any one card."""
    cards = 0
    for seat in range(table.players):
        cards += table.size[seat] if includes(seats, seat) else 0
    pick = below(coin, cards + 1)
    for seat in range(table.players):
        size = table.size[seat] if includes(seats, seat) else 0
        if pick < size:
            return table.hand[seat][pick]
        pick -= size
    return NOTHING


@compiled(inline=True)
def _any_stick(table: Table, coin: Rng) -> Step:
    seats = 0
    for seat in range(table.players):
        seats |= may_stick(table, seat) << seat
    while True:
        back = _any_card(table, coin, seats)
        if back == NOTHING:
            return PASS
        if not has_missed(table, back):
            return Action.STICK, back, NOTHING


@compiled
def _any_look(table: Table, coin: Rng) -> Step:
    seats = 0
    for seat in range(table.players):
        seats |= may_look(table, seat) << seat
    back = _any_card(table, coin, seats)
    return PASS if back == NOTHING else (Action.LOOK, back, NOTHING)


@compiled
def _any_swap(table: Table, coin: Rng) -> Step:
    # Each swap can be drawn in two orders and passing in one, so half of the swaps are redrawn.
    everyone = (1 << table.players) - 1
    while True:
        one, other = _any_card(table, coin, everyone), _any_card(table, coin, everyone)
        if one == other == NOTHING:
            return PASS
        if NOTHING < one < other and may_swap(table, table.owner[one], table.owner[other]):
            return Action.SWAP, one, other
