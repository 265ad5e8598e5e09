"""What the problems about a 2×2 game with one mixed equilibrium share."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gamelib import prose
from gamelib.course.problems.problem import Problem
from gamelib.course.strategy import Strategy
from gamelib.matrix import Game
from gamelib.matrix.typeset import Shown

LETTERS = "pq"  # As in the book: p for whoever picks the row, and q for the column.
CELLS = "Each cell gives the row player's payoff, then the column player's."


def is_tidy(chance: Fraction) -> bool:
    """Whether this is a simple fraction that cannot be guessed, as 0, 1/2 and 1 can."""
    return 3 <= chance.denominator <= 10


def find_the_mix(
    game: Game,
    player: int,
    action: int,
    *,
    prompt: str,
    table: Shown,
    steps: Sequence[str],
    slips: Mapping[Fraction, str] | None = None,
) -> Problem | None:
    """A problem that asks for a player's chance of an action, if that is tidy."""
    (equilibrium,) = game.equilibria()
    value, theirs = (equilibrium.strategies[i][action] for i in (player, 1 - player))
    if not is_tidy(value):
        return None
    usual = {
        theirs: "That is the other player's chance.",
        1 - value: "That is the chance of the other action.",
    }
    return Problem(
        prompt=prompt,
        table=table,
        value=value,
        steps=steps,
        slips={**(slips or {}), **usual},
        marker=Strategy.of(game, player, action),
        written=prose.fraction,
    )
