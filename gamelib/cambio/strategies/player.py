"""A strategy seated at a table: its numbers, and the choice of a move from them."""

from enum import IntEnum
from typing import Annotated

from gamelib.cambio.engine.mind import Mind, recall
from gamelib.cambio.engine.table import Phase, Step, Table
from gamelib.cambio.strategies.best import by_score
from gamelib.cambio.strategies.best.scoring import Scores
from gamelib.cambio.strategies.habits import Habits, by_habit
from gamelib.cambio.strategies.random import any_move
from gamelib.kernel import Record, Rng, Shape, compiled


class Method(IntEnum):
    RANDOM = 0
    HABIT = 1
    SCORE = 2


class Bot(Record):
    method: Annotated[list[int], Shape(Phase.OVER)]  # one for each kind of decision
    habits: Habits
    scores: Scores
    memory: float
    faded: Mind


@compiled(inline=True)
def choose(table: Table, mind: Mind, bot: Bot, coin: Rng) -> Step:
    """The actor's move. Nothing here leads to a hidden card, so no strategy can read one."""
    method = bot.method[table.phase]
    if method == Method.RANDOM:
        return any_move(table, coin)
    if bot.memory < 1:
        recall(table, mind, bot.memory, bot.faded)
        mind = bot.faded
    if method == Method.SCORE:
        return by_score(table, mind, bot.scores, coin)
    return by_habit(table, mind, bot.habits)
