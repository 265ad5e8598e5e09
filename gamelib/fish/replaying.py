"""Single games on numbered deals, for studies that need each score and not only the totals."""

from collections.abc import Sequence

from gamelib.experiments import score_sheet
from gamelib.fish.arena import Arena, begin, next_move, settle
from gamelib.fish.match import open_arena
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import Strategy
from gamelib.kernel import compiled


def sets_taken(teams: Sequence[Strategy], deals: range, seed: int) -> list[list[int]]:
    """Both teams' sets on each deal, with the first team in the even seats."""
    sheet = score_sheet(len(deals), 2)
    _play(open_arena(teams, Rules()), seed, deals.start, sheet)
    return [[int(sets) for sets in row] for row in sheet]


@compiled
def _play(arena: Arena, seed: int, first_deal: int, sheet: list[list[int]]) -> None:
    board = arena.table.board
    for row in range(len(sheet)):
        begin(arena, seed, first_deal + row, 0)
        while board.live:
            next_move(arena, 0)
            settle(arena, 0)
        sheet[row][0], sheet[row][1] = board.score[0], board.score[1]
