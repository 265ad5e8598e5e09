"""`random`: asks at random, but declares a set that it holds whole."""

from gamelib.fish.bits import first, has, sets_touched
from gamelib.fish.engine import DECLARE, PASS, Action, Board, askable, must_declare
from gamelib.fish.mind import Mind
from gamelib.fish.strategies.tactics import any_card, ask
from gamelib.kernel import below, compiled


@compiled
def volunteer(board: Board, mind: Mind, action: Action) -> bool:
    whole = mind.hand & ~sets_touched(board.live & ~mind.hand)
    if whole:
        declare(board, mind, action, first(whole) // 6)
    return whole != 0


@compiled
def choose(board: Board, mind: Mind, action: Action) -> None:
    if not mind.hand:
        action.kind, action.target = PASS, anyone(board, mind, mind.seat % 2)
    elif must_declare(board, mind.hand):
        declare(board, mind, action, any_card(mind, mind.hand) // 6)
    else:
        card = any_card(mind, askable(board, mind.hand))
        ask(action, card, anyone(board, mind, 1 - mind.seat % 2))


@compiled
def declare(board: Board, mind: Mind, action: Action, which: int) -> None:
    action.kind, action.set = DECLARE, which
    for index in range(6):
        mine = has(mind.hand, 6 * which + index)
        action.claimed[index] = mind.seat if mine else anyone(board, mind, mind.seat % 2)


@compiled
def anyone(board: Board, mind: Mind, team: int) -> int:
    """Another player of this team who has cards, or the player's own seat if there is none."""
    chosen, seen = mind.seat, 0
    for seat in range(team, board.players, 2):
        if seat != mind.seat and board.size[seat]:
            seen += 1
            if below(mind.rng, seen) == 0:
                chosen = seat
    return chosen
