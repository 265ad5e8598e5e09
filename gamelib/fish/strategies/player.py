"""One compiled front for the built-in players. Settings are data, so changing one is free."""

from gamelib.fish.engine import Action, Board, must_declare
from gamelib.fish.estimate import Odds
from gamelib.fish.mind import Mind
from gamelib.fish.strategies import aimless, appraisal, conventional, tactics
from gamelib.fish.strategies.appraisal import Scales, Weights
from gamelib.fish.strategies.conventional import Rivals
from gamelib.fish.strategies.survey import take_stock
from gamelib.fish.strategies.tactics import Habits
from gamelib.kernel import Record, compiled, seed

RANDOM, CONVENTION, BEST = range(3)


class Bot(Record):
    """A strategy's settings, and its scratch paper. Nothing on the paper outlasts a move."""

    kind: int
    habits: Habits
    weights: Weights
    odds: Odds
    rivals: Rivals
    scales: Scales


@compiled
def interrupt(bot: Bot, board: Board, mind: Mind, action: Action) -> bool:
    """Whether the player declares a set of their own accord, on turn or off it."""
    action.seat = mind.seat
    if bot.kind == RANDOM:
        return aimless.volunteer(board, mind, action)
    return tactics.volunteer(bot.odds, bot.habits, board, mind, action)


@compiled
def move(bot: Bot, board: Board, mind: Mind, action: Action) -> None:
    """The move of the player on turn, who has just declined to `interrupt`."""
    action.seat = mind.seat
    odds, habits = bot.odds, bot.habits
    seed(mind.rng, mind.luck, board.moves)
    if bot.kind == RANDOM:
        aimless.choose(board, mind, action)
        return
    tactics.think(odds.known, habits, board, mind)
    if not mind.hand:
        tactics.hand_over(odds.known, board, mind, action)
    elif must_declare(board, mind.hand):
        tactics.guess(odds, habits, board, mind, action)
    elif bot.kind == CONVENTION:
        if not conventional.choose(odds.known, bot.rivals, habits, board, mind, action):
            tactics.guess(odds, habits, board, mind, action)
    elif tactics.guess(odds, habits, board, mind, action) < habits.nerve:
        # The guess stands unless there is an ask worth making.
        take_stock(bot.scales.survey, odds, habits, board, mind)
        appraisal.choose(bot.scales, odds, bot.weights, habits, board, mind, action)
