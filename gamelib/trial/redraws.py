"""The randomisation test: the groups as they were drawn, against every draw that might have been.

If the guide changes nothing, each entrant would have won just the same in the other group. The
real draw is then one among equals, and lands in the outer 5% of them at most 5% of the time.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from gamelib.trial.design import Design

Array = NDArray[np.float64]
LEVEL = 0.05
DUST = 1e-9  # Sums that differ by less are equal: thirds of a win do not add up exactly.


def pools(design: Design) -> list[tuple[list[int], int]]:
    """The entrants of each pool who played at all, and how many of them are taught."""
    members = defaultdict(list)
    for place in sorted({place for sitting in design.sittings for place in sitting.entrants}):
        members[design.entrants[place].pool].append(place)
    return [
        (pool, sum(design.entrants[place].taught for place in pool))
        for _, pool in sorted(members.items())
    ]


def possible_draws(design: Design) -> int:
    return prod(comb(len(pool), taught) for pool, taught in pools(design))


def some_draws(design: Design, count: int, lots: np.random.Generator) -> Array:
    """Draws made as the real one was: a row each, with 1 for a taught entrant."""
    draws = np.zeros((count, len(design.entrants)))
    for pool, taught in pools(design):
        draws[:, pool] = lots.random((count, len(pool))).argsort(axis=1) < taught
    return draws


def redraws(design: Design, most: int) -> tuple[Array, int]:
    """Every possible draw, or a sample if there are over `most`.

    A sample need not hold the real draw, so the second value says how often to count it besides.
    """
    if possible_draws(design) > most:
        return some_draws(design, most - 1, np.random.default_rng(0)), 1
    draws = np.zeros((possible_draws(design), len(design.entrants)))
    choices = product(*(combinations(pool, taught) for pool, taught in pools(design)))
    for row, chosen in zip(draws, choices, strict=True):
        row[[place for part in chosen for place in part]] = 1
    return draws, 0


def surplus(took: Sequence[float] | Array) -> Array:
    """Each entrant's share of a game's prizes, less an even share."""
    prizes = np.asarray(took, float)
    beyond: Array = prizes / prizes.sum(axis=-1, keepdims=True) - 1 / prizes.shape[-1]
    return beyond


def leverage(design: Design, taught: Array) -> Array:
    """The surplus that each entrant would gain from an effect of size 1, for one draw or many.

    An effect is what the taught half of an evenly split table wins beyond 50%. One taught student
    among untaught ones gains more than one among taught ones, which is why absences do no harm.
    """
    gains = np.zeros_like(taught)
    for sitting in design.sittings:
        here = taught[..., sitting.entrants]
        gains[..., sitting.entrants] += 4 * (here - here.mean(-1, keepdims=True)) / here.shape[-1]
    return gains


def p_values(surpluses: Array, taught: Array, draws: Array, besides: int) -> Array:
    """For each row: twice the share of draws whose taught group does as well, or as badly."""
    leads = surpluses @ draws.T - (surpluses * taught).sum(-1, keepdims=True)
    rarer = np.minimum((leads > -DUST).sum(-1), (leads < DUST).sum(-1))
    chances: Array = np.minimum(2 * (rarer + besides) / (len(draws) + besides), 1)
    return chances


def interval(
    surpluses: Array, gains: Array, taught: Array, draws: Array, besides: int
) -> tuple[float, float]:
    """The effects that the test would not reject, once each is taken out of the surpluses.

    Taking out a larger effect lowers the real draw faster than any other. So each other draw
    overtakes it at one size of effect, and the interval ends where enough of them have.
    """
    lead, pace = (taught - draws) @ surpluses, (taught - draws) @ gains
    moves = pace > DUST
    overtakes = np.round(lead / np.where(moves, pace, 1), 9)
    needed = int(LEVEL / 2 * (len(draws) + besides) + DUST) - besides
    low = np.sort(np.where(moves, overtakes, np.where(lead < DUST, -np.inf, np.inf)))[needed]
    high = np.sort(np.where(moves, overtakes, np.where(lead > -DUST, np.inf, -np.inf)))[-1 - needed]
    return float(low), float(high)
