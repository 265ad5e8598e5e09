"""The lowest of several hands."""

from collections.abc import Mapping
from fractions import Fraction


def expected_lowest(chances: Mapping[int, Fraction], copies: int) -> Fraction:
    """The mean of the lowest of so many independent draws, given each value's chance."""
    if copies < 1:
        raise ValueError(f"There is no lowest of {copies} hands.")
    mean, at_least = Fraction(0), Fraction(1)
    for value, chance in sorted(chances.items()):
        mean += value * (at_least**copies - (at_least - chance) ** copies)
        at_least -= chance
    return mean
