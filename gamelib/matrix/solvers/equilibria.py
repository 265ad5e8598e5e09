"""The equilibria of a game: pure, extreme, and the continua between them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, product
from operator import mul
from typing import Any

from gamelib.matrix.normal_form import NormalForm
from gamelib.matrix.numbers import AtLeast, Matrix, highest, whole
from gamelib.matrix.results import Continuum, Equilibrium, certain
from gamelib.matrix.solvers.enumeration import extreme_pairs
from gamelib.matrix.typeset import Listing, Numbers

NEVER = Fraction(0)  # Most actions go unused, and making a fraction is slow.


def pure(game: NormalForm) -> list[Equilibrium]:
    """The cells in which every player is best responding."""
    cells = set.intersection(*(best_cells(game, player) for player in range(len(game.shape))))
    return [
        Equilibrium(
            tuple(map(certain, cell, game.shape)), game.cell(*cell), game.players, game.actions
        )
        for cell in sorted(cells)
    ]


def best_cells(
    game: NormalForm, player: int, at_least: AtLeast | None = None
) -> set[tuple[int, ...]]:
    """The cells where the player's action is a best response, whatever any symbols stand for."""
    others = [range(count) for index, count in enumerate(game.shape) if index != player]
    columns = zip(*game.matrix(player), strict=True)
    return {
        (*rest[:player], action, *rest[player:])
        for rest, column in zip(product(*others), columns, strict=True)
        for action in highest(column, at_least)
    }


def extreme(game: NormalForm) -> list[Equilibrium]:
    """Every extreme equilibrium of a two-player game of fractions."""
    (a, a_scale), (b, b_scale) = map(whole, game.payoffs)
    found = []
    for x, y in extreme_pairs(a, b):
        x_total, y_total = sum(x), sum(y)
        mixes = (
            Numbers([Fraction(weight, x_total) if weight else NEVER for weight in x]),
            Numbers([Fraction(weight, y_total) if weight else NEVER for weight in y]),
        )
        first, second = earnings(a, b, x, y)
        payoffs = Fraction(first, y_total * a_scale), Fraction(second, x_total * b_scale)
        found.append(Equilibrium(mixes, Numbers(payoffs), game.players, game.actions))
    return sorted(found, key=reading_order)


def earnings(a: Matrix, b: Matrix, x: Sequence[Any], y: Sequence[Any]) -> tuple[Any, Any]:
    """What each player earns in equilibrium against the other's weights: any action in use does."""
    row, column = (next(i for i, weight in enumerate(mix) if weight != 0) for mix in (x, y))
    return sum(map(mul, a[row], y)), sum(map(mul, (line[column] for line in b), x))


def reading_order(equilibrium: Equilibrium) -> tuple[Any, ...]:
    """Pure equilibria first, and then as the table reads."""
    supports = [[i for i, p in enumerate(mix) if p] for mix in equilibrium.strategies]
    rational = [[-p for p in mix if p and type(p) is Fraction] for mix in equilibrium.strategies]
    return sum(map(len, supports)), supports, rational


def continua(equilibria: Iterable[Equilibrium]) -> Listing[Continuum]:
    """The largest sets of extreme equilibria whose strategies can be paired at will."""
    numbers: dict[tuple[int, Numbers], int] = {}  # fractions are slow to hash, so that is done once
    pairs = {
        tuple(numbers.setdefault(mix, len(numbers)) for mix in enumerate(eq.strategies)): eq
        for eq in equilibria
    }
    uses = Counter(chain.from_iterable(pairs))
    by_row: dict[int, dict[int, Equilibrium]] = {}
    for (x, y), equilibrium in pairs.items():
        if uses[x] > 1 or uses[y] > 1:
            by_row.setdefault(x, {})[y] = equilibrium
    # The column sides of those sets are the intersections of the row strategies' partners.
    sides: set[frozenset[int]] = set()
    for partners in set(map(frozenset, by_row.values())):
        sides |= {partners, *(side & partners for side in sides if not side.isdisjoint(partners))}
    found = []
    for side in sides:
        rows = [partners for partners in by_row.values() if partners.keys() >= side]
        corners = (eq for partners in rows for y, eq in partners.items() if y in side)
        found.append(Continuum(tuple(corners)))
    found.sort(key=lambda continuum: list(map(reading_order, continuum.corners)))
    return Listing(found, "Every equilibrium is isolated.")
