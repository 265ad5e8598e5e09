"""The rules of Fish in motion. `play` trusts that its move is legal."""

from gamelib.fish.engine.bits import has, whole_set
from gamelib.fish.engine.dealer import State
from gamelib.fish.engine.table import (
    ASK,
    DECLARE,
    NOBODY,
    PASS,
    Step,
    Table,
    in_stalemate,
    team_size,
)
from gamelib.kernel import compiled


@compiled
def play(state: State, step: Step) -> None:
    """Make a legal move, and write its outcome into `action`."""
    if step.kind == ASK:
        step.success = has(state.hand[step.target], step.card)
        if step.success:
            state.hand[step.target] ^= 1 << step.card
            state.hand[step.seat] ^= 1 << step.card
    elif step.kind == DECLARE:
        for seat in range(state.table.players):
            for index in range(6):
                if has(state.hand[seat], 6 * step.set + index):
                    step.holders[index] = seat
            state.hand[seat] &= ~whole_set(step.set)
        step.success = True
        for index in range(6):
            if step.holders[index] != step.claimed[index]:
                step.success = False
    advance(state.table, step)


@compiled
def advance(table: Table, step: Step) -> None:
    """Bring the board up to date with a move whose outcome is known."""
    table.moves += 1
    if step.kind == PASS:
        table.turn = step.target
    elif step.kind == ASK:
        table.asks += 1
        if step.success:
            table.size[step.seat] += 1
            table.size[step.target] -= 1
            table.turn, table.quiet = step.seat, 0
        else:
            table.turn = step.target
            table.quiet += 1
        if in_stalemate(table):
            table.needed_stalemate = True
    else:
        team = scorer(table, step)
        if team != NOBODY:
            table.score[team] += 1
        for index in range(6):
            table.size[step.holders[index]] -= 1
        table.live &= ~whole_set(step.set)
        table.quiet = 0
        if table.live and team_size(table, table.turn % 2) == 0:
            while table.size[table.turn] == 0:
                table.turn = (table.turn + 1) % table.players


@compiled
def scorer(table: Table, declaration: Step) -> int:
    """The team that scores a declared set, or NOBODY."""
    team = declaration.seat % 2
    if declaration.success:
        return team
    for index in range(6):
        if declaration.holders[index] % 2 != team:
            return 1 - team
    return NOBODY if table.misplaced_is_void else 1 - team
