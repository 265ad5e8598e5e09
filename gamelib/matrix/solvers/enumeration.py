"""Every extreme equilibrium, from the corners of the two best-response polytopes.

Two mixes are an equilibrium when every action is unused or a best response, that is, when their
corners hold every label between them.
"""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import islice, repeat
from math import comb
from typing import Any

from gamelib.matrix.numbers import Matrix, transpose, whole
from gamelib.matrix.solvers.polytope import Polytope

LARGEST_SQUARE, LONGEST_SIDE = 20, 1000
MOST_EQUILIBRIA = 100_000
_INSTEAD = (
    "use pure_equilibria() (--pure), shrink it with undominated(), "
    "or, if it is constant-sum, use minimax()"
)


def within_reach(rows: int, columns: int) -> bool:
    """Whether a game has no more pairs of supports than the largest square game allowed."""
    most = comb(2 * LARGEST_SQUARE, LARGEST_SQUARE)
    return max(rows, columns) <= LONGEST_SIDE and comb(rows + columns, rows) <= most


def extreme_pairs(a: Matrix, b: Matrix) -> list[tuple[list[Any], list[Any]]]:
    """Each extreme equilibrium as two lists of weights, in the payoffs' own kind of number."""
    rows, columns = len(a), len(a[0])
    if not within_reach(rows, columns):
        raise ValueError(
            f"a {rows}×{columns} game is too large to list every equilibrium (the limit is "
            f"{LARGEST_SQUARE}×{LARGEST_SQUARE}, or a narrower game of like cost with up to "
            f"{LONGEST_SIDE:,} actions a player): {_INSTEAD}"
        )
    # One polytope is walked in full, so that should be the one with fewer corners.
    if (rows, _unevenness(a)) < (columns, _unevenness(transpose(b))):
        return [(x, y) for y, x in extreme_pairs(transpose(b), transpose(a))]
    of_y, of_x = Polytope(a), Polytope(transpose(b))
    ys = of_y.corners()
    # The row player can only mix rows that are best responses together.
    responses = _Index({labels >> columns for labels in ys})
    # These labels are renumbered to match the others: columns, and then rows.
    xs = {
        labels >> rows | (labels & of_x.origin) << columns: basis
        for labels, basis in of_x.corners(cache(responses.includes)).items()
    }
    pairs = list(islice(_complementary(xs, ys, rows, columns), MOST_EQUILIBRIA + 1))
    if len(pairs) > MOST_EQUILIBRIA:
        raise ValueError(f"this game has over {MOST_EQUILIBRIA:,} extreme equilibria: {_INSTEAD}")
    x_at, y_at = cache(of_x.point), cache(of_y.point)
    return [(x_at(xs[x]), y_at(ys[y])) for x, y in pairs]


def _unevenness(payoffs: Matrix) -> float:
    """How far a player's actions differ on average. The further, the fewer are best responses."""
    if type(payoffs[0][0]) is not int:
        return 0
    totals = list(map(sum, payoffs))
    span = max(map(max, payoffs)) - min(map(min, payoffs))
    variance: int = len(totals) * sum(total * total for total in totals) - sum(totals) ** 2
    return variance / (int(span) ** 2 or 1)


def count_corners(a: Matrix, b: Matrix) -> int:
    """How many corners the two polytopes of a game of fractions have between them."""
    return sum(len(Polytope(whole(table)[0]).corners()) for table in (a, transpose(b)))


def _complementary(
    xs: Collection[int], ys: Collection[int], rows: int, columns: int
) -> Iterator[tuple[int, int]]:
    """The pairs of corners that hold every label between them."""
    everything = (1 << rows + columns) - 1
    # With no label to spare, a corner's partner has exactly the labels that it lacks.
    yield from ((x, everything ^ x) for x in xs if everything ^ x in ys)
    if degenerate_xs := [x for x in xs if x.bit_count() > rows]:
        index = _Index(ys)
        yield from ((x, y) for x in degenerate_xs for y in index.supersets(everything ^ x))
    if degenerate_ys := [y for y in ys if y.bit_count() > columns]:
        index = _Index([x for x in xs if x.bit_count() == rows])
        yield from ((x, y) for y in degenerate_ys for x in index.supersets(everything ^ y))


class _Index:
    """Sets of labels, arranged to find quickly those that include a given set."""

    def __init__(self, sets: Collection[int]) -> None:
        self.sets = list(sets)
        width = max(sets, default=0).bit_length()
        # For each label, a number with one bit for each set: the table of bits, transposed.
        bits = "".join(map(format, reversed(self.sets), repeat(f"0{width}b")))
        self.holders = {1 << n: int(bits[width - 1 - n :: width], 2) for n in range(width)}
        self.everyone = (1 << len(sets)) - 1
        # Whole sets of labels seldom come up twice, but their halves do.
        self.low_half = (1 << width // 2) - 1
        self._remembered = lru_cache(2 << LARGEST_SQUARE // 2)(self._intersect)

    def includes(self, labels: int) -> bool:
        return self._having(labels) != 0

    def _having(self, labels: int) -> int:
        """A bit mask of the sets that include these labels."""
        low = labels & self.low_half
        return self._remembered(low) & self._remembered(labels ^ low)

    def _intersect(self, labels: int) -> int:
        found = self.everyone
        while labels and found:
            lowest = labels & -labels
            found &= self.holders.get(lowest, 0)
            labels ^= lowest
        return found

    def supersets(self, labels: int) -> Iterator[int]:
        found = self._having(labels)
        while found:
            yield self.sets[position := found.bit_length() - 1]
            found ^= 1 << position
