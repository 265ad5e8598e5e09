"""A best-response polytope, and a walk along its edges that reaches every corner.

Given a player's payoffs M, all positive, the polytope is z ≥ 0, Mz ≤ 1. A point of it is a mix of
the opponent's, up to scale. Its *labels* are the inequalities that are tight there: the opponent's
unused actions, and then the player's best responses. Sets of labels are bit masks.

A corner is named by its *basis*, as many labels as there are dimensions. A degenerate corner has
more labels than that, and so may have several bases.
"""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count, filterfalse
from math import comb
from typing import Any, Protocol

from gamelib.matrix.numbers import Matrix
from gamelib.matrix.progress import meter
from gamelib.matrix.tableau import Tableau

FLOATS_FROM = 1000  # pairs of supports: a game up to 6×6 is done before numpy would have loaded
BATCH_ENTRIES = 2**16  # the tableaux of one batch fit in a processor's cache


class Batch(Protocol):
    """Some bases, examined together."""

    def survey(self) -> tuple[list[int], dict[int, int]]:
        """The labels of each basis; and its neighbours, each with the number of an edge to it.

        A neighbour that an earlier survey listed may be left out.
        """

    def follow(self, edges: Sequence[int]) -> "Batch":
        """The bases at the ends of these edges."""


class ExactBatch:
    """Bases whose tableaux are exact."""

    def __init__(self, tableaux: list[Tableau], bases: list[int]) -> None:
        self.tableaux, self.bases = tableaux, bases
        self.rows: list[int] = []
        self.ends: list[int] = []

    def survey(self) -> tuple[list[int], dict[int, int]]:
        labels = []
        for at, basis in zip(self.tableaux, self.bases, strict=True):
            labels.append(basis | at.zeros())
            for column, loosened in enumerate(at.tight):
                self.rows.append(row := at.blocking(column))
                self.ends.append(basis ^ 1 << loosened | 1 << at.basic[row])
        return labels, dict(zip(self.ends, count()))

    def follow(self, edges: Sequence[int]) -> "ExactBatch":
        width = len(self.tableaux[0].tight)
        tableaux = [self.tableaux[e // width].pivot(self.rows[e], e % width) for e in edges]
        return ExactBatch(tableaux, [self.ends[edge] for edge in edges])


class Polytope:
    def __init__(self, payoffs: Matrix) -> None:
        # Adding a constant to a column changes no best response.
        floors = [min(column) - 1 for column in zip(*payoffs, strict=True)]
        self.matrix = [[a - b for a, b in zip(row, floors, strict=True)] for row in payoffs]
        self.height, self.width = len(payoffs), len(floors)
        self.origin = (1 << self.width) - 1

    def corners(self, allowed: Callable[[int], bool] | None = None) -> dict[int, int]:
        """The labels of every corner but the origin, each with a basis.

        `allowed` limits the walk to some supports. It must allow every part of a support that it
        allows: the corners then lie on faces through the origin, and so stay connected.
        """
        found: dict[int, int] = {}
        seen = {self.origin}
        waiting: deque[tuple[Batch, list[int], list[int]]] = deque()
        size = max(16, BATCH_ENTRIES // (self.height * self.width))
        batch, bases = self._start(size), [self.origin]
        with meter("corners") as advance:
            while True:
                labels, edges = batch.survey()
                found.update(zip(labels, bases, strict=True))
                advance(len(bases))
                fresh = list(filterfalse(seen.__contains__, edges))
                if allowed:
                    fresh = [end for end in fresh if allowed(~end & self.origin)]
                seen.update(fresh)
                for start in range(0, len(fresh), size):
                    some = fresh[start : start + size]
                    waiting.append((batch, [edges[end] for end in some], some))
                if not waiting:
                    del found[self.origin]
                    return found
                parent, chosen, bases = waiting.popleft()
                batch = parent.follow(chosen)

    def point(self, basis: int) -> list[Any]:
        """A corner's exact weights, from the equations that its basis makes tight."""
        used = [j for j in range(self.width) if not basis >> j & 1]
        tight = [row for i, row in enumerate(self.matrix) if basis >> self.width + i & 1]
        square = Tableau.origin([[row[j] for j in used] for row in tight], [1] * len(used))
        weights = dict(zip(used, square.moved(-1 << len(used)).point(), strict=True))
        return [weights.get(j, 0) for j in range(self.width)]

    def _start(self, size: int) -> Batch:
        origin = Tableau.origin(self.matrix, [1] * self.height)
        large = comb(self.height + self.width, self.width) >= FLOATS_FROM
        if large and type(self.matrix[0][0]) is int:
            from gamelib.matrix.floats import FloatBatch

            return FloatBatch.of(origin, size)
        return ExactBatch([origin], [self.origin])
