"""The rules of Cambio, one small function each. `play` trusts that its move is legal."""

from gamelib.cambio.engine.dealer import (
    State,
    add_to_hand,
    can_draw,
    off_the_pile,
    remove_from_hand,
    show,
    show_everyone,
    slot_of,
    throw,
)
from gamelib.cambio.engine.table import (
    NOBODY,
    NOTHING,
    Action,
    Ending,
    Phase,
    Power,
    Reach,
    Step,
    Table,
    includes,
    is_locked,
    left_of,
    power_of,
)
from gamelib.cambio.rules import ROUND_LIMIT
from gamelib.kernel import compiled
from gamelib.kernel.cards import rank

FASTEST_SEAT = 0


@compiled(inline=True)
def play(state: State, step: Step) -> None:
    """Make the actor's move, and go on to the next decision."""
    table = state.table
    action, back, other = step
    if action == Action.PASS:
        decline(table)
    elif action == Action.DRAW:
        draw(state)
    elif action == Action.KEEP:
        keep(state, back)
    elif action == Action.DISCARD:
        discard(state)
    elif action == Action.STICK:
        stick(state, back)
    elif action == Action.LOOK:
        look(state, back)
    elif action == Action.SWAP:
        swap(table, back, other)
    elif action == Action.GIVE:
        give(table, back)
    elif action == Action.TAKE:
        take(state)
    else:
        table.caller = table.turn
        next_turn(table)


@compiled
def total(state: State, seat: int) -> int:
    table = state.table
    points = 0
    for slot in range(table.size[seat]):
        points += table.points[state.card[table.hand[seat][slot]]]
    return points


@compiled
def winners(state: State) -> tuple[int, int]:
    """The set of seats that share the win, and how many they are."""
    table = state.table
    lowest, seats, count = 1000, 0, 0
    for seat in range(table.players):
        # Half a point settles the caller's ties, one way or the other.
        score = 2 * total(state, seat)
        if seat == table.caller:
            score += -1 if table.caller_wins_ties else 1
        if score < lowest:
            lowest, seats, count = score, 0, 0
        if score == lowest:
            seats, count = seats | 1 << seat, count + 1
    return seats, count


# A turn


@compiled(inline=True)
def draw(state: State) -> None:
    table = state.table
    if not can_draw(state):
        finish(table, Ending.NO_CARDS_TO_DRAW)
        return
    table.drawn = off_the_pile(table)
    table.must_keep = False
    table.phase = Phase.DRAWN
    show(state, table.turn, table.drawn)


@compiled
def take(state: State) -> None:
    table = state.table
    table.discard_count -= 1
    table.drawn = table.discards[table.discard_count]
    table.top = NOTHING
    if table.discard_count:
        table.top = state.card[table.discards[table.discard_count - 1]]
    table.must_keep = True
    table.phase = Phase.DRAWN
    show_everyone(state, table.drawn)


@compiled(inline=True)
def keep(state: State, back: int) -> None:
    """The drawn card takes the place of `back`, which is discarded without its power."""
    table = state.table
    table.hand[table.turn][slot_of(table, back)] = table.drawn
    table.owner[table.drawn] = table.turn
    throw(state, back)
    offer_sticks(table)


@compiled(inline=True)
def discard(state: State) -> None:
    table = state.table
    throw(state, table.drawn)
    table.power = power_of(table, table.top)
    if table.power == Power.NONE:
        offer_sticks(table)
    else:
        table.phase = Phase.POWER


@compiled
def look(state: State, back: int) -> None:
    table = state.table
    show(state, table.turn, back)
    if table.power == Power.SPY_AND_SWAP and not is_locked(table, table.owner[back]):
        table.spied = back
        table.phase = Phase.EXCHANGE
    else:
        offer_sticks(table)


@compiled
def swap(table: Table, one: int, other: int) -> None:
    slot, other_slot = slot_of(table, one), slot_of(table, other)
    table.hand[table.owner[one]][slot] = other
    table.hand[table.owner[other]][other_slot] = one
    table.owner[one], table.owner[other] = table.owner[other], table.owner[one]
    offer_sticks(table)


@compiled(inline=True)
def decline(table: Table) -> None:
    if table.phase == Phase.STICK:
        next_chance(table)
    elif table.phase == Phase.GIVE:
        end_turn(table)
    else:
        offer_sticks(table)


@compiled
def end_turn(table: Table) -> None:
    if table.empty_hand_ends:
        for seat in range(table.players):
            if table.size[seat] == 0:
                finish(table, Ending.EMPTY_HAND)
                return
    next_turn(table)


@compiled(inline=True)
def next_turn(table: Table) -> None:
    table.turn = table.actor = left_of(table, table.turn)
    table.phase = Phase.TURN
    if table.turn == table.caller:
        finish(table, Ending.CALL)
    elif table.turn == table.first:
        if table.round >= ROUND_LIMIT and table.caller == NOBODY:
            finish(table, Ending.ROUND_LIMIT)
        else:
            table.round += 1


@compiled(inline=True)
def finish(table: Table, ending: Ending) -> None:
    table.phase = Phase.OVER
    table.ending = ending


# Sticking


@compiled
def offer_sticks(table: Table) -> None:
    """Open the chance to stick, whether or not a match exists: that would give cards away."""
    if not table.sticking:
        end_turn(table)
        return
    table.phase = Phase.STICK
    table.tried = 0 if table.caller == NOBODY else 1 << table.caller
    table.misses = 0
    table.reach = Reach.ANY
    if table.reaction_priority and table.caller != FASTEST_SEAT:
        table.actor, table.reach = FASTEST_SEAT, Reach.FASTEST
        table.tried |= 1 << FASTEST_SEAT


@compiled(inline=True)
def next_chance(table: Table) -> None:
    """The discarder, then the others with their own cards, then again with other players'."""
    while True:
        if table.reach == Reach.FASTEST:
            table.actor, table.reach = table.turn, Reach.ANY
        elif table.reach == Reach.ANY:
            table.actor, table.reach = left_of(table, table.turn), Reach.OWN
        elif left_of(table, table.actor) != table.turn:
            table.actor = left_of(table, table.actor)
        elif table.reach == Reach.OWN:
            table.actor, table.reach = left_of(table, table.turn), Reach.OTHERS
        else:
            end_turn(table)
            return
        if not includes(table.tried, table.actor):
            return


@compiled
def stick(state: State, back: int) -> None:
    table = state.table
    if rank(state.card[back]) != rank(table.top):
        stick_wrongly(state, back)
        return
    table.robbed = table.owner[back]
    remove_from_hand(table, back)
    throw(state, back)
    if table.robbed != table.actor and table.size[table.actor] > 0:
        table.phase = Phase.GIVE
    else:
        end_turn(table)


@compiled(inline=True)
def stick_wrongly(state: State, back: int) -> None:
    table = state.table
    show_everyone(state, back)
    for _ in range(table.penalty_cards):
        if can_draw(state):
            add_to_hand(table, table.actor, off_the_pile(table))
    table.misses |= 1 << back
    if table.reach != Reach.FASTEST:
        table.tried |= 1 << table.actor
        next_chance(table)


@compiled
def give(table: Table, back: int) -> None:
    remove_from_hand(table, back)
    add_to_hand(table, table.robbed, back)
    end_turn(table)
