"""A strategy seated at a table: its numbers, and the choice of a move from them."""

from enum import IntEnum
from typing import Annotated

from gamelib.cambio.mind import Mind, recall
from gamelib.cambio.strategies.aimless import any_move
from gamelib.cambio.strategies.habits import Habits, by_habit
from gamelib.cambio.strategies.learned import by_score
from gamelib.cambio.strategies.scoring import Scores
from gamelib.cambio.table import Phase, Step, Table
from gamelib.kernel import Record, Rng, Shape, compiled


class Method(IntEnum):
    RANDOM = 0
    HABIT = 1
    SCORE = 2


class Player(Record):
    method: Annotated[list[int], Shape(Phase.OVER)]  # one for each kind of decision
    habits: Habits
    scores: Scores
    memory: float
    faded: Mind


@compiled(inline=True)
def choose(table: Table, mind: Mind, player: Player, coin: Rng) -> Step:
    """The actor's move. Nothing here leads to a hidden card, so no strategy can read one."""
    method = player.method[table.phase]
    if method == Method.RANDOM:
        return any_move(table, coin)
    if player.memory < 1:
        recall(table, mind, player.memory, player.faded)
        mind = player.faded
    if method == Method.SCORE:
        return by_score(table, mind, player.scores, coin)
    return by_habit(table, mind, player.habits)
