"""A series of games between two players: how long until the better one is ahead?"""

from bisect import bisect_left
from math import exp, log, log1p

from gamelib.experiments.estimate import Estimate
from gamelib.experiments.significance import log_ways
from gamelib.prose import plural

SURE = 0.95
LONGEST = 9999


def chance_ahead(rate: float, games: int) -> float:
    """The chance of winning more than half of the games, each with probability `rate`."""
    if not 0 <= rate <= 1 or games < 1:
        raise ValueError(f"give a rate from 0 to 1 and at least one game, not {rate} and {games}")
    if rate in (0, 1):
        return rate
    most = games // 2 + 1
    if rate <= 0.5:
        return _at_least(most, games, rate)
    return 1 - _at_least(games - most + 1, games, 1 - rate)


def _at_least(wins: int, games: int, rate: float) -> float:
    """A binomial tail that starts past the peak, added up until its terms stop mattering."""
    ways = log_ways(games, wins)
    term, total = exp(ways + wins * log(rate) + (games - wins) * log1p(-rate)), 0.0
    while term > total * 1e-15:
        total += term
        term *= (games - wins) / (wins + 1) * rate / (1 - rate)
        wins += 1
    return total


def games_needed(rate: float, sure: float = SURE) -> int | None:
    """The shortest series that the better player leads with probability `sure`.

    It is odd, since one more game can only add a tie. None means more than `LONGEST`.
    """
    better, reach = max(rate, 1 - rate), 1
    while chance_ahead(better, reach) < sure:
        if reach == LONGEST:
            return None
        reach = min(4 * reach + 1, LONGEST)
    odd = range(1, reach + 1, 2)
    return odd[bisect_left(odd, sure, key=lambda games: chance_ahead(better, games))]


def series_length(rate: Estimate) -> str:
    """`games_needed` in words, with the range that the rate's interval leaves open."""
    if 0.5 in rate:
        return "too many games to say"
    needed = (games_needed(end) for end in (rate.value, rate.low, rate.high))
    middle, *ends = (games or LONGEST + 1 for games in needed)
    likely, few, many = (
        f"{games:,}" if games <= LONGEST else f"over {LONGEST:,}"
        for games in (middle, *sorted(ends))
    )
    return f"{likely} {plural('game', middle)}" + f" ({few} to {many})" * (few != many)
