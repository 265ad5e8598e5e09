"""What a coach makes of a player's decisions, in any card game.

Each game has a `review` module whose `judge(game, seat)` yields a `Review` after each short step
of its work, the last of them finished. A coach sees only what the player saw.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Verdict:
    """One decision. Its `cost` is zero unless the coach is sure that another move was better."""

    number: int  # of the move in the game, from 1
    when: str  # such as "Move 12"
    played: str
    better: str = ""  # what the coach would have done, if that differs
    cost: Fraction | float = 0  # in the game's own measure, which `Review.method` explains
    price: str = ""  # the cost in words, with its interval if it has one
    chance: float | None = None  # of winning after the move, where the coach can tell

    @property
    def is_slip(self) -> bool:
        return bool(self.better) and self.cost > 0


@dataclass(frozen=True)
class Review:
    """The verdicts so far, in the order of play."""

    verdicts: Sequence[Verdict]
    method: str  # what a cost means
    done: float = 1  # the share of the coach's work

    @property
    def finished(self) -> bool:
        return self.done >= 1

    @property
    def slips(self) -> list[Verdict]:
        """The clear mistakes, the costliest first."""
        slips = [verdict for verdict in self.verdicts if verdict.is_slip]
        return sorted(slips, key=lambda slip: slip.cost, reverse=True)

    @property
    def doubts(self) -> list[Verdict]:
        """Where the coach would have played otherwise, but cannot show that it matters."""
        return [verdict for verdict in self.verdicts if verdict.better and not verdict.is_slip]
