"""Guessing the supports, as one does by hand: try a guess, and say why it fails."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import comb
from typing import TypeAlias

from gamelib import prose
from gamelib.matrix.normal_form import NormalForm
from gamelib.matrix.numbers import Matrix, dot, whole
from gamelib.matrix.results import Equilibrium, quoted
from gamelib.matrix.solvers.tableau import Tableau, maximise
from gamelib.matrix.steps.indifference import against
from gamelib.matrix.typeset import Line, Numbers

Guess: TypeAlias = Sequence[Sequence[int]]  # the rows in use, and as many columns
TIED = "the equations do not single out one mix, so any solutions lie in a continuum"


def guesses(rows: int, columns: int) -> int:
    """How many pairs of supports there are with the same number of actions, two or more."""
    return comb(rows + columns, rows) - 1 - rows * columns


def every_guess(game: NormalForm, smallest: int = 1) -> Iterator[Guess]:
    for size in range(smallest, min(game.shape) + 1):
        yield from product(*(combinations(range(count), size) for count in game.shape))


def try_guess(game: NormalForm, used: Guess) -> Equilibrium | str:
    """The one equilibrium with exactly these supports, or the reason that there is not one."""
    outcomes = [_mix(game, used, mixer) for mixer in (0, 1)]
    if faults := [outcome for outcome in outcomes if isinstance(outcome, str)]:
        return next((fault for fault in faults if fault != TIED), TIED)
    x, y = map(Numbers, outcomes)
    return Equilibrium((x, y), game.expected_payoffs(x, y), game.players, game.actions)


def failed_guesses(game: NormalForm, found: Sequence[Equilibrium]) -> Iterator[Line]:
    """Why each guess that mixes, and is not among the equilibria found, fails."""
    worked = {equilibrium.supports for equilibrium in found}
    for used in every_guess(game, smallest=2):
        names = tuple(tuple(a[i] for i in ids) for a, ids in zip(game.actions, used, strict=True))
        if names not in worked:
            yield Line(against(*names), f": {try_guess(game, used)}.")


def _mix(game: NormalForm, used: Guess, mixer: int) -> list[Fraction] | str:
    """The mix that keeps the rival to their part of the guess, or what goes wrong."""
    name, rival = game.players[mixer], game.players[1 - mixer]
    rows = [[row[j] for j in used[mixer]] for row in game.matrix(1 - mixer)]
    tied = [rows[i] for i in used[1 - mixer]]
    mix = _levelling_mix(tied)
    if mix is None:
        return TIED if _can_be_level(tied) else f"no mix by {name} leaves {rival} indifferent"
    if (least := min(mix)) <= 0:
        action = quoted(game.actions[mixer][used[mixer][mix.index(least)]])
        return f"{name} would have to play {action} with probability {prose.fraction(least)}"
    earned = [dot(mix, row) for row in rows]
    if max(earned) > dot(mix, tied[0]):
        better = game.actions[1 - mixer][earned.index(max(earned))]
        return f"{rival} would switch to {quoted(better)}"
    chances = dict(zip(used[mixer], mix, strict=True))
    return [chances.get(action, Fraction(0)) for action in range(game.shape[mixer])]


def _gaps(rows: Matrix) -> list[list[int]]:
    first, *rest = whole(rows)[0]
    return [[a - b for a, b in zip(row, first, strict=True)] for row in rest]


def _levelling_mix(rows: Matrix) -> list[Fraction] | None:
    """The weights, summing to 1, under which all rows pay the same, if there is just one set."""
    size = len(rows)
    equations = Tableau.origin([*_gaps(rows), [1] * size], [0] * (size - 1) + [1])
    try:
        solved = equations.moved(-1 << size)
    except ZeroDivisionError:
        return None
    return [Fraction(weight, solved.scale) for weight in solved.point()]


def _can_be_level(rows: Matrix) -> bool:
    """Whether some mix, one of many, makes all the rows pay the same."""
    gaps, ones = _gaps(rows), [1] * len(rows)
    limits = [*gaps, *([-gap for gap in row] for row in gaps), ones]
    weights, _ = maximise(ones, limits, [0] * (len(limits) - 1) + [1])
    return any(weights)
