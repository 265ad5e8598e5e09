"""Every extreme equilibrium, from the corners of the two best-response polytopes."""

from collections.abc import Iterator
from typing import Any

from gamelib.matrix.numbers import Matrix, transpose
from gamelib.matrix.tableau import Tableau


def extreme_pairs(a: Matrix, b: Matrix) -> Iterator[tuple[list[Any], list[Any]]]:
    m, n = len(a), len(a[0])
    ys = corners(a)
    for labels, x in corners(transpose(b)).items():
        missing = ~(labels >> m | (labels & (1 << m) - 1) << n) & (1 << m + n) - 1
        for others, y in ys.items():
            if others & missing == missing and any(x):
                yield x, y


def corners(matrix: Matrix) -> dict[int, list[Any]]:
    low = min(map(min, matrix)) - 1
    start = Tableau.origin([[e - low for e in row] for row in matrix], [1] * len(matrix))
    queue = [(sum(1 << v for v in start.tight), start)]
    seen, found = {queue[0][0]}, {}
    for key, at in queue:
        zero = sum(1 << v for v, row in zip(at.basic, at.rows, strict=True) if row[-1] == 0)
        found[key | zero] = at.point()
        for column, variable in enumerate(at.tight):
            row = at.blocking(column)
            if (near := key ^ 1 << variable ^ 1 << at.basic[row]) not in seen:
                seen.add(near)
                queue.append((near, at.pivot(row, column)))
    return found
