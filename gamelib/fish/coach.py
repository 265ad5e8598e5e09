"""How `best` ranks the asks in a position, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from gamelib.fish.engine.mind import Mind
from gamelib.fish.engine.table import Step, Table, askable
from gamelib.fish.moves import Ask, Declare
from gamelib.fish.sets import PLACE, from_bits
from gamelib.fish.strategies import Strategy, best
from gamelib.fish.strategies.appraisal import Worth, appraise, size_up
from gamelib.fish.strategies.best import has_a_point
from gamelib.fish.strategies.player import Bot, Method
from gamelib.fish.strategies.survey import take_stock
from gamelib.fish.strategies.tactics import guess, think
from gamelib.fish.view import View
from gamelib.kernel import entry

CLOSE = 0.02  # The coach's scores are no finer than this.


@dataclass(frozen=True)
class Advice:
    """One ask, and its score in units of the chance of a hit.

    The score is the sum of `parts`: "hit" (that chance itself), "progress" towards the set,
    "secrecy" lost, "danger" in who gets the turn, "teamwork" and "trolling". Only the differences
    between asks mean anything.
    """

    ask: Ask
    score: float
    parts: dict[str, float]
    pointless: bool  # a certain miss that tells nobody anything

    @property
    def chance(self) -> float:
        return self.parts["hit"]


def rank_asks(view: View, strategy: Strategy = best) -> list[Advice]:
    """Every ask that this player could make if it were their turn, best first."""
    if strategy.method != Method.SCORE or view.seat is None:
        raise ValueError("Only a player's view can be advised, and only by a variation of best.")
    bot, table, mind = strategy.bot(view), view.table, view.faded(strategy.memory).mind
    if not mind.hand:
        return []
    _survey(bot, table, mind, Step.new())
    targets = [seat for seat in view.opponents if view.sizes[seat]]
    ranking = []
    for card in from_bits(askable(table, mind.hand)):
        size_up(bot.scales, bot.odds, table, mind, PLACE[card])
        for target in targets:
            score = appraise(bot.scales, bot.odds, bot.weights, table, mind, target)
            parts = {part: getattr(bot.scales.worth, part) for part in Worth.__annotations__}
            pointless = not has_a_point(bot.odds, table, mind, PLACE[card], target)
            ranking.append(Advice(Ask(target, card), float(score), parts, bool(pointless)))
    return sorted(ranking, key=lambda advice: (advice.pointless, -advice.score))


def likeliest_declaration(view: View, strategy: Strategy = best) -> tuple[Declare, float]:
    """The declaration most likely to be right, and its chance as the strategy sees it."""
    if view.seat is None or not view.sets:
        raise ValueError("Only a player in a game that is not over can declare.")
    bot, mind, step = strategy.bot(view), view.faded(strategy.memory).mind, Step.new()
    chance = _guess(bot, view.table, mind, step)
    rows = bot.odds.chance[6 * step.set : 6 * step.set + 6]

    def likelihood(holders: Sequence[int]) -> float:
        return prod(float(row[seat]) for row, seat in zip(rows, holders, strict=True))

    def fits(holders: Sequence[int]) -> bool:
        return all(holders.count(seat) <= view.table.size[seat] for seat in holders)

    # A bot places each card on its own, and so may give a teammate more cards than they have.
    holders: Sequence[int] = list(step.claimed)
    if not fits(holders):
        options = [[seat for seat in (view.seat, *view.teammates) if row[seat]] for row in rows]
        holders = max(filter(fits, product(*options)), key=likelihood, default=holders)
        chance = likelihood(holders)
    return Declare(step.set, holders, view.seat), float(chance)


@entry(seconds=0.001)
def _guess(bot: Bot, table: Table, mind: Mind, step: Step) -> float:
    think(bot.odds.known, bot.habits, table, mind)
    return guess(bot.odds, bot.habits, table, mind, step)


@entry(seconds=0.002)
def _survey(bot: Bot, table: Table, mind: Mind, step: Step) -> None:
    """Work out all that the scores of the asks have in common."""
    think(bot.odds.known, bot.habits, table, mind)
    guess(bot.odds, bot.habits, table, mind, step)
    take_stock(bot.scales.survey, bot.odds, bot.habits, table, mind)
