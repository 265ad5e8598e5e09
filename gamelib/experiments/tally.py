"""What a game offers to an experiment, and the exact sums that come back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import add, mul
from typing import Any, Protocol, Self

WIN = 840
"""The points for winning one game. Up to eight players can share them exactly."""


def score_sheet(deals: int, sides: int) -> list[list[int]]:
    """Zeros, a row a deal and a column a side, that compiled or plain code can add points to."""
    from gamelib.kernel import COMPILING

    if not COMPILING:
        return [[0] * sides for _ in range(deals)]
    import numpy as np

    sheet: Any = np.zeros((deals, sides), np.int64)
    return sheet  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Tally:
    """Sums over deals. They are integers, so batches add up the same however they were cut."""

    deals: int
    points: tuple[int, ...]
    products: tuple[tuple[int, ...], ...]
    """For each pair of sides, the sum over deals of one's points times the other's."""
    counters: dict[str, int]
    sheet: Any = field(default=None, compare=False, repr=False)
    """One batch's points, deal by deal. A sum of tallies drops it, and so stays small."""

    @classmethod
    def of(cls, sheet: Any, counters: Mapping[str, int] | None = None) -> Self:
        """Sum a score sheet. Counters are totals of anything else: moves, stalemates and so on."""
        if isinstance(sheet, list):
            sides = list(zip(*sheet, strict=True))
            points = [sum(side) for side in sides]
            products = [[sum(map(mul, one, other)) for other in sides] for one in sides]
        else:
            points, products = sheet.sum(axis=0).tolist(), (sheet.T @ sheet).tolist()
        counts = {name: int(count) for name, count in (counters or {}).items()}
        return cls(len(sheet), tuple(points), tuple(map(tuple, products)), counts, sheet)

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
        sheets = [tally.sheet for tally in tallies]
        if all(isinstance(sheet, list) for sheet in sheets):
            rows = zip(*sheets, strict=True)
            return Tally.of([[points for part in row for points in part] for row in rows], counters)
        import numpy as np

        return Tally.of(np.hstack(sheets), counters)
