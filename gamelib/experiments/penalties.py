"""Penalty kicks: a keeper who learns, and how far counted kicks pin an equilibrium down."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from statistics import quantiles
from typing import NamedTuple

from gamelib.experiments.estimate import Estimate
from gamelib.matrix.named import penalty_kick
from gamelib.matrix.variants import scoring_game
from gamelib.published import KickCounts

LEFT, RIGHT = 0, 1


class Kick(NamedTuple):
    aim: int
    dive: int
    on_target: bool

    @property
    def scored(self) -> bool:
        return self.on_target and self.aim != self.dive


class Shootout:
    """Kicks in `penalty_kick(accuracy)`, against a keeper who counts where they go."""

    def __init__(self, accuracy: object = "3/4", seed: int | None = 0) -> None:
        self.accuracy = float(penalty_kick(accuracy).cell(RIGHT, LEFT)[0])
        self.luck = Random(seed)
        self.aimed, self.goals = [0, 0], [0, 0]

    def kick(self, aim: int) -> Kick:
        # The keeper draws a habit that fits the count, and plays a best response to it. Early on
        # many habits fit, so the dive is hard to foresee.
        left = self.luck.betavariate(1 + self.aimed[LEFT], 1 + self.aimed[RIGHT])
        dive = LEFT if left > (1 - left) * self.accuracy else RIGHT
        kick = Kick(aim, dive, aim == LEFT or self.luck.random() < self.accuracy)
        self.aimed[aim] += 1
        self.goals[aim] += kick.scored
        return kick

    def take(self, kicks: int, right: float) -> Estimate:
        """The scoring rate after more kicks, each to the right with the given chance."""
        for _ in range(kicks):
            self.kick(RIGHT if self.luck.random() < right else LEFT)
        return Estimate.proportion(sum(self.goals), sum(self.aimed))


def fitted_equilibrium(kicks: KickCounts, draws: int = 2000, seed: int = 0) -> list[list[Estimate]]:
    """Each player's optimal mix for counted kicks, with 95% intervals.

    The intervals come from solving many tables that the counts leave plausible. Each cell is drawn
    from its Jeffreys posterior, since resampling would treat four goals from four as a certainty.
    """
    luck, sides = Random(seed), range(len(kicks.sides))
    cells = [[kicks.cell(kick, dive) for dive in sides] for kick in sides]

    def solved(scored: list[list[Fraction]]) -> Sequence[Sequence[Fraction]]:
        return scoring_game(scored, kicks.sides).minimax().strategies

    def plausible(goals: int, taken: int) -> Fraction:
        return Fraction(round(1000 * luck.betavariate(goals + 0.5, taken - goals + 0.5)), 1000)

    fitted = solved([[cell.share for cell in row] for row in cells])
    drawn = [solved([[plausible(*cell) for cell in row] for row in cells]) for _ in range(draws)]

    def estimate(player: int, side: int) -> Estimate:
        low, *_, high = quantiles((float(mixes[player][side]) for mixes in drawn), n=40)
        return Estimate(float(fitted[player][side]), low, high)

    return [[estimate(player, side) for side in sides] for player in (0, 1)]
