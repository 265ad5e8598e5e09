"""What an ask is worth in sets: hush some of one team's asks, and see how its score changes."""

from enum import IntEnum

from gamelib.fish.arena import Arena, begin, next_move
from gamelib.fish.bits import has
from gamelib.fish.engine import ASK, adopt, play
from gamelib.fish.mind import observe
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy
from gamelib.kernel import Rng, compiled, seed, uniform


class Hush(IntEnum):
    FROM_TEAMMATES = 0  # a miss that the asker's teammates do not hear
    FROM_OPPONENTS = 1  # a miss that none of the opponents takes in
    MISS = 2  # a miss is never asked: the turn just goes to that opponent
    HIT = 3  # the same for a hit, so the card stays where it is


def hushed_deals(
    strategy: Strategy, rules: Rules, hush: Hush, share: float, deals: int, experiment: int = 0
) -> list[tuple[int, int]]:
    """For each deal, the hushed team's lead in sets and the number of asks hushed, over two games.

    Both teams play `strategy`, and each is hushed in one of the games. Were nothing hushed, the two
    games would be the same and the leads would cancel.
    """
    if not 0 <= share < 1:
        raise ValueError(f"The share of asks to hush is from 0 up to, but not, 1: not {share!r}.")
    arena, rng, totals = Arena.new(), Rng.new(), []
    board = arena.table.board
    adopt(board, rules)
    for side in range(2):
        strategy.seat(arena.bots[side], rules)
    for number in range(deals):
        lead = hushed = 0
        for team in range(2):
            begin(arena, experiment, number, 0)
            seed(rng, experiment, -1 - 2 * number - team)
            hushed += _play_out(arena, rng, team, int(hush), float(share))
            lead += int(board.score[team] - board.score[1 - team])
        totals.append((lead, hushed))
    return totals


@compiled
def _play_out(arena: Arena, rng: Rng, team: int, hush: int, share: float) -> int:
    table, board, action = arena.table, arena.table.board, arena.action
    count = 0
    while board.live:
        next_move(arena, 0)
        hushed = (
            action.kind == ASK
            and action.seat % 2 == team
            and has(table.hand[action.target], action.card) == (hush == Hush.HIT)
            and uniform(rng) < share
        )
        count += hushed
        if hushed and hush >= Hush.MISS:
            board.turn = action.target
            continue
        play(table, action)
        for seat in range(board.players):
            listening = seat == action.seat or (seat % 2 == team) == (hush == Hush.FROM_OPPONENTS)
            if listening or not hushed:
                observe(arena.minds[seat], action)
    return count
