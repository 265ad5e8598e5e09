"""Exact two-sided tests. Each gives the chance that luck alone would stray as far as the data."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from math import exp, inf, lgamma, log, prod, sqrt

from gamelib.experiments.estimate import Estimate, Z

MOST_TABLES = 1_000_000
NEGLIGIBLE = 1e-18
TIE = 1 + 1e-7  # Chances that are equal on paper differ in their last digits.


def binomial_test(successes: int, trials: int, chance: float) -> float:
    """Could `chance` have given so many successes? Sums the counts that are no likelier."""
    _check(successes, trials)
    if not 0 <= chance <= 1:
        raise ValueError(f"a chance lies between 0 and 1, and {chance} does not")
    if chance in (0, 1):
        return float(successes == chance * trials)
    hit, miss = log(chance), log(1 - chance)
    chances = [exp(log_ways(trials, k) + k * hit + (trials - k) * miss) for k in range(trials + 1)]
    return _no_likelier(chances, chances[successes])


def fisher_test(*counts: tuple[int, int]) -> float:
    """Could these (successes, trials) all have one chance of success?"""
    for count in counts:
        _check(*count)
    *smaller, (_, largest) = ordered = sorted(counts, key=lambda count: count[1])
    wins, trials = map(sum, zip(*counts, strict=True))
    if prod(size + 1 for _, size in smaller) > MOST_TABLES:
        raise ValueError(f"these counts allow over {MOST_TABLES:,} tables: too many to add up")
    ways = [[log_ways(size, k) for k in range(size + 1)] for _, size in ordered]
    all_ways = log_ways(trials, wins)

    def chance(split: Sequence[int]) -> float:
        return exp(sum(row[k] for row, k in zip(ways, split, strict=True)) - all_ways)

    splits = product(*(range(size + 1) for _, size in smaller))
    tables = ((*split, wins - sum(split)) for split in splits)
    chances = (chance(table) for table in tables if 0 <= table[-1] <= largest)
    return _no_likelier(chances, chance([won for won, _ in ordered]))


def switches(choices: Iterable[object]) -> int:
    """How often a choice differs from the one before."""
    return sum(before != after for before, after in pairwise(choices))


def mean_switches(choices: Sequence[object]) -> float:
    """How many switches a shuffle of these choices makes on average. There are two kinds."""
    first = sum(choice == choices[0] for choice in choices)
    return 2 * first * (len(choices) - first) / (len(choices) or 1)


def switch_chances(first: int, second: int) -> dict[int, float]:
    """The chance of each number of switches, when so many of two choices are shuffled."""
    if not (first and second):
        return {0: 1.0}
    chances: dict[int, float] = defaultdict(float)
    orders = log_ways(first + second, first)
    # The choices fall into runs, which alternate; cutting n into k runs takes k - 1 of n - 1 gaps.
    for leading, following in ((first, second), (second, first)):
        for runs in range(1, leading + 1):
            for others in (runs - 1, runs):
                cuts = log_ways(leading - 1, runs - 1) + log_ways(following - 1, others - 1)
                chances[runs + others - 1] += exp(cuts - orders)
    return _likely(chances)


def runs_test(*sequences: Sequence[object]) -> float:
    """Could shuffling each sequence give so many switches in all, or so few? Doubles the tail."""
    total = {0: 1.0}
    for choices in sequences:
        if len(set(choices)) > 2:
            raise ValueError("the runs test takes sequences of two choices")
        first = sum(choice == choices[0] for choice in choices)
        summed: dict[int, float] = defaultdict(float)
        for (a, p), (b, q) in product(
            total.items(), switch_chances(first, len(choices) - first).items()
        ):
            summed[a + b] += p * q
        total = _likely(summed)
    seen = sum(map(switches, sequences))
    fewer = sum(chance for count, chance in total.items() if count <= seen)
    more = sum(chance for count, chance in total.items() if count >= seen)
    return min(1.0, 2 * fewer, 2 * more)


def difference(first: tuple[int, int], second: tuple[int, int]) -> Estimate:
    """One chance minus another, from (successes, trials), with Agresti and Caffo's interval."""
    gap = Estimate.proportion(*first).value - Estimate.proportion(*second).value
    (p, m), (q, n) = (((won + 1) / (tried + 2), tried + 2) for won, tried in (first, second))
    margin = Z * sqrt(p * (1 - p) / m + q * (1 - q) / n)
    return Estimate(gap, max(-1, min(gap, p - q - margin)), min(1, max(gap, p - q + margin)))


def log_ways(items: int, chosen: int) -> float:
    """The logarithm of the number of ways to choose."""
    if not 0 <= chosen <= items:
        return -inf
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)


def _no_likelier(chances: Iterable[float], seen: float) -> float:
    return min(1.0, sum(chance for chance in chances if chance <= seen * TIE))


def _likely(chances: Mapping[int, float]) -> dict[int, float]:
    return {count: chance for count, chance in sorted(chances.items()) if chance > NEGLIGIBLE}


def _check(successes: int, trials: int) -> None:
    if not 0 <= successes <= trials:
        raise ValueError(f"{trials} trials cannot have {successes} successes")
