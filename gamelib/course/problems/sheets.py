"""A class's sheets: the same kinds in the same order for everybody, with different numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamelib.course.problems.problem import Kind, Problem
from gamelib.matrix.solvers.progress import meter

MOST_SHEETS = 1000
MOST_PROBLEMS = 30  # on one sheet
NEIGHBOURS = 2  # Sheets this near to each other never share the answer to a problem.
PATIENCE = 300  # So many repeats in a row mean that the kinds have no new sheet left.

Sheet = Sequence[Problem]


@dataclass(frozen=True)
class ProblemSet:
    kinds: Sequence[Kind]
    seed: int
    sheets: Sequence[Sheet]


def problem_set(kinds: Sequence[Kind], count: int, seed: int) -> ProblemSet:
    """A sheet for each of `count` students. A larger class gets the same sheets, and more."""
    sheets = []
    with meter("sheets") as advance:
        for sheet in deal(kinds, count, seed):
            sheets.append(sheet)
            advance(1)
    return ProblemSet(kinds, seed, sheets)


def deal(kinds: Sequence[Kind], count: int, seed: int) -> Iterator[Sheet]:
    """Different sheets, one at a time."""
    if not 1 <= count <= MOST_SHEETS:
        raise ValueError(f"a set has 1 to {MOST_SHEETS:,} sheets, not {count:,}")
    if not 1 <= len(kinds) <= MOST_PROBLEMS:
        raise ValueError(f"a sheet has 1 to {MOST_PROBLEMS} problems, not {len(kinds):,}")
    supply = {kind: kind.problems(seed) for kind in kinds}
    dealt: dict[tuple[str, ...], Sheet] = {}

    def draw(place: int, neighbours: Sequence[Sheet]) -> Problem:
        taken = {sheet[place].value for sheet in neighbours}
        return next(problem for problem in supply[kinds[place]] if problem.value not in taken)

    while len(dealt) < count:
        neighbours = list(dealt.values())[-NEIGHBOURS:]
        for _ in range(PATIENCE):
            sheet = [draw(place, neighbours) for place in range(len(kinds))]
            if dealt.setdefault(tuple(map(str, sheet)), sheet) is sheet:
                yield sheet
                break
        else:
            raise ValueError(
                f"these kinds make only {len(dealt):,} different sheets, not {count:,}: "
                "put more problems on each"
            )
