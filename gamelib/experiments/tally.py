"""What a game offers to an experiment, and the exact sums that come back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from operator import add, mul
from typing import Any, Protocol, Self

from gamelib.kernel import Rows

WIN = 840
"""The points for winning one game. Up to eight players can share them exactly."""


def score_sheet(deals: int, sides: int) -> Rows:
    """Zeros, a row a deal and a column a side, that compiled or plain code can add points to."""
    return Rows(deals, sides)


@dataclass(frozen=True)
class Tally:
    """Sums over deals. They are integers, so batches add up the same however they were cut."""

    deals: int
    points: tuple[int, ...]
    products: tuple[tuple[int, ...], ...]
    """For each pair of sides, the sum over deals of one's points times the other's."""
    counters: dict[str, int]
    columns: Sequence[list[int]] = field(default=(), compare=False, repr=False)
    """One batch's points, deal by deal. A sum of tallies drops them, and so stays small."""

    @classmethod
    def of(cls, sheet: Any, counters: Mapping[str, int] | None = None) -> Self:
        """Sum a score sheet. Counters are totals of anything else: moves, stalemates and so on."""
        if isinstance(sheet, Rows):
            return cls.of_columns(sheet.columns(), counters)
        return cls.of_columns([list(map(int, side)) for side in zip(*sheet, strict=True)], counters)

    @classmethod
    def of_columns(cls, columns: list[list[int]], counters: Mapping[str, int] | None) -> Self:
        """The same, from each side's points deal by deal."""
        products = [[0] * len(columns) for _ in columns]
        for one, other in combinations_with_replacement(range(len(columns)), 2):
            total = sum(map(mul, columns[one], columns[other]))
            products[one][other] = products[other][one] = total
        counts = {name: int(count) for name, count in (counters or {}).items()}
        points = tuple(map(sum, columns))
        return cls(len(columns[0]), points, tuple(map(tuple, products)), counts, columns)

    def __add__(self, other: Self) -> Self:
        counters = Counter(self.counters)
        counters.update(other.counters)
        return type(self)(
            self.deals + other.deals,
            tuple(map(add, self.points, other.points)),
            tuple(
                tuple(map(add, mine, theirs))
                for mine, theirs in zip(self.products, other.products, strict=True)
            ),
            dict(counters),
        )


class Match(Protocol):
    """Some strategies and rules, ready to play. It must pickle, to reach other processes."""

    @property
    def names(self) -> Sequence[str]:
        """One name a side: a seat in Cambio, a team in Fish."""

    @property
    def rotations(self) -> int:
        """The games played on each deal, so that every side holds every hand."""

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        """Play consecutive deals. Each depends on the seed and its own number alone."""


class Paired:
    """Several matches played on the same deals, as one match with all of their sides in a row."""

    def __init__(self, *matches: Match) -> None:
        if len({match.rotations for match in matches}) != 1:
            raise ValueError("matches can share their deals only if they seat as many players")
        self.matches = matches
        self.names = tuple(name for match in matches for name in match.names)
        self.rotations = matches[0].rotations

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        tallies = [match.play(seed, first_deal, deals) for match in self.matches]
        counters = {
            f"{name} ({number})": count
            for number, tally in enumerate(tallies, 1)
            for name, count in tally.counters.items()
        }
        return Tally.of_columns([side for tally in tallies for side in tally.columns], counters)
