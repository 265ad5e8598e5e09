"""A class's sheets: the same kinds in the same order for everybody, with different numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamelib.course.problems.problem import Kind, Problem
from gamelib.matrix.progress import meter

MOST_SHEETS = 1000
MOST_PROBLEMS = 30  # on one sheet
PATIENCE = 300  # So many repeats in a row mean that the kinds have no new sheet left.


@dataclass(frozen=True)
class ProblemSet:
    kinds: Sequence[Kind]
    seed: int
    sheets: Sequence[Sequence[Problem]]


def problem_set(kinds: Sequence[Kind], count: int, seed: int) -> ProblemSet:
    """Different sheets, of which no two in a row share the answer to any problem.

    A larger `count` adds sheets and leaves the earlier ones as they were.
    """
    if not 1 <= count <= MOST_SHEETS:
        raise ValueError(f"a set has 1 to {MOST_SHEETS:,} sheets, not {count:,}")
    if not 1 <= len(kinds) <= MOST_PROBLEMS:
        raise ValueError(f"a sheet has 1 to {MOST_PROBLEMS} problems, not {len(kinds):,}")
    supply = {kind: kind.problems(seed) for kind in kinds}
    sheets: dict[tuple[str, ...], list[Problem]] = {}
    last: list[Problem] = []
    with meter("sheets") as advance:
        while len(sheets) < count:
            taken = [problem.value for problem in last] or [None] * len(kinds)
            for _ in range(PATIENCE):
                last = [
                    next(problem for problem in supply[kind] if problem.value != value)
                    for kind, value in zip(kinds, taken, strict=True)
                ]
                if sheets.setdefault(tuple(map(str, last)), last) is last:
                    break
            else:
                raise ValueError(
                    f"these kinds make only {len(sheets):,} different sheets, not {count:,}: "
                    "put more problems on each"
                )
            advance(1)
    return ProblemSet(kinds, seed, list(sheets.values()))
