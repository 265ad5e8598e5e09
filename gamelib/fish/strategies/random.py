"""`random`: asks at random, but declares a set that it holds whole."""

from gamelib.fish.engine.bits import first, has, sets_touched
from gamelib.fish.engine.mind import Mind
from gamelib.fish.engine.table import DECLARE, PASS, Step, Table, askable, must_declare
from gamelib.fish.strategies.tactics import any_card, ask
from gamelib.kernel import below, compiled


@compiled
def declare_if_whole(table: Table, mind: Mind, step: Step) -> bool:
    whole = mind.hand & ~sets_touched(table.live & ~mind.hand)
    if whole:
        declare(table, mind, step, first(whole) // 6)
    return whole != 0


@compiled
def any_move(table: Table, mind: Mind, step: Step) -> None:
    if not mind.hand:
        step.kind, step.target = PASS, anyone(table, mind, mind.seat % 2)
    elif must_declare(table, mind.hand):
        declare(table, mind, step, any_card(mind, mind.hand) // 6)
    else:
        card = any_card(mind, askable(table, mind.hand))
        ask(step, card, anyone(table, mind, 1 - mind.seat % 2))


@compiled
def declare(table: Table, mind: Mind, step: Step, which: int) -> None:
    step.kind, step.set = DECLARE, which
    for index in range(6):
        mine = has(mind.hand, 6 * which + index)
        step.claimed[index] = mind.seat if mine else anyone(table, mind, mind.seat % 2)


@compiled
def anyone(table: Table, mind: Mind, team: int) -> int:
    """Another player of this team who has cards, or the player's own seat if there is none."""
    chosen, seen = mind.seat, 0
    for seat in range(team, table.players, 2):
        if seat != mind.seat and table.size[seat]:
            seen += 1
            if below(mind.rng, seen) == 0:
                chosen = seat
    return chosen
