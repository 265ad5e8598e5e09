"""Regimes in one parameter, found by sweeping it from left to right.

The ordinary search for equilibria runs on polynomials in place of whole numbers. Each run holds
until some sign that it relied on changes; that boundary gets a run of its own, and so on.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, reduce
from typing import Any, TypeAlias

import sympy

from gamelib.matrix.expressions import HIGHEST_DEGREE
from gamelib.matrix.normal_form import NormalForm
from gamelib.matrix.numbers import Number, exact, neat_ratio
from gamelib.matrix.results import Equilibria, Equilibrium
from gamelib.matrix.solvers.enumeration import extreme_pairs
from gamelib.matrix.solvers.equilibria import earnings, reading_order
from gamelib.matrix.solvers.progress import meter
from gamelib.matrix.symbolic.algebraic import Coefficients, Place, Root, Varying, terms_of
from gamelib.matrix.typeset import Numbers

# Equilibria, each as two mixes and the payoffs, all ratios of polynomials.
Solution: TypeAlias = frozenset[tuple[tuple[Any, ...], ...]]


@dataclass(frozen=True)
class Stretch:
    """Consecutive values of the parameter, or just one. An end of None is infinite."""

    low: Root | None
    high: Root | None
    has_low: bool = False
    has_high: bool = False

    @classmethod
    def point(cls, root: Root) -> "Stretch":
        return cls(root, root, True, True)

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.low == self.high

    def as_set(self) -> Any:
        low = self.low.exact() if self.low else -sympy.oo
        high = self.high.exact() if self.high else sympy.oo
        return sympy.Interval(low, high, not self.has_low, not self.has_high)


class Range:
    """The values of one symbol that a condition allows."""

    def __init__(self, symbol: Any, condition: Any) -> None:
        self.symbol = symbol
        self.ratios = sympy.QQ.frac_field(symbol).field
        real = sympy.Dummy(real=True)
        try:
            allowed = sympy.And(condition.subs(symbol, real), *assumed(symbol, real)).as_set()
            allowed &= sympy.Interval(-sympy.oo, sympy.oo)
            parts = allowed.args if isinstance(allowed, sympy.Union) else [allowed]
            self.stretches = [stretch for part in parts for stretch in _stretches(part)]
        except (NotImplementedError, TypeError, sympy.BasePolynomialError):
            raise ValueError(
                f"cannot solve {condition}: give a range, as in 0 <= {symbol}"
            ) from None
        self.stretches.sort(key=lambda s: (s.low is not None, s.low, not s.has_low))
        self.is_empty = not self.stretches

    def places(self) -> Iterator[Place]:
        """Each boundary and each gap between two. A gap ends where the caller's signs do."""
        for stretch in self.stretches:
            root = stretch.low
            if stretch.has_low:
                yield Place(root, above=False)
            while not stretch.is_point:
                yield (gap := Place(root, above=True, horizon=stretch.high))
                root = gap.horizon
                if root != stretch.high or stretch.has_high:
                    yield Place(root, above=False)
                if root == stretch.high:
                    break

    def ratio(self, value: Number) -> Any:
        try:
            return self.ratios.from_expr(sympy.S(value))
        except ValueError:
            raise ValueError(
                f"regimes() needs payoffs that are polynomials in {self.symbol} with rational "
                f"coefficients, or ratios of them, and {value} is not: rewrite it, or use subs()"
            ) from None

    def signs(self, value: Number) -> set[int]:
        """The signs that a formula takes in the range."""
        ratio = self.ratio(value)
        polynomial = _whole(ratio.numer * ratio.denom)
        return {place.sign(polynomial) for place in self.places()}


def assumed(symbol: Any, stand_in: Any) -> list[Any]:
    """What a symbol's own assumptions, such as positive=True, say about its sign."""
    facts = [
        (symbol.is_nonnegative, sympy.Ge),
        (symbol.is_nonpositive, sympy.Le),
        (symbol.is_positive, sympy.Gt),
        (symbol.is_negative, sympy.Lt),
    ]
    return [relation(stand_in, 0) for known, relation in facts if known]


def _stretches(part: Any) -> list[Stretch]:
    if not isinstance(part, sympy.Interval):
        if not (part.is_FiniteSet or part.is_empty):
            raise NotImplementedError
        return [Stretch.point(Root.of(number)) for number in part]
    low, high = (Root.of(end) if end.is_finite else None for end in (part.start, part.end))
    return [Stretch(low, high, not part.left_open, not part.right_open)]


def _whole(polynomial: Any) -> Coefficients:
    return tuple(map(int, polynomial.to_dense()))


class Sweep:
    def __init__(self, game: NormalForm, allowed: Range) -> None:
        self.game, self.allowed, self.ratios = game, allowed, allowed.ratios
        tables = [[list(map(allowed.ratio, row)) for row in table] for table in game.payoffs]
        denominators = {entry.denom for table in tables for row in table for entry in row}
        common = reduce(lambda a, b: (a * b).quo(a.gcd(b)), denominators)
        scaled = [[[entry * common for entry in row] for row in table] for table in tables]
        extra = sympy.ilcm(1, *(int(e.denom.LC) for t in scaled for row in t for e in row))
        if max(entry.numer.degree() for t in scaled for row in t for entry in row) > HIGHEST_DEGREE:
            raise ValueError(
                f"regimes() takes payoffs of degree {HIGHEST_DEGREE} at most: use subs()"
            )
        self.scale = _whole(common * extra)
        self.tables = [[[_whole((e * extra).numer) for e in row] for row in t] for t in scaled]

    def regimes(self) -> list[tuple[Stretch, Equilibria]]:
        """The longest stretches over which the equilibria keep their formulas."""
        found: list[tuple[Stretch, Solution]] = []
        with meter("cases") as advance:
            for place in self.allowed.places():
                solution = self._solve(place)
                if place.above or not place.root:
                    stretch = Stretch(place.root, place.horizon)
                else:
                    stretch = Stretch.point(place.root)
                found.append((stretch, solution))
                while len(found) > 1 and (joined := self._join(*found[-2], *found[-1])):
                    found[-2:] = [joined]
                advance(1)
        return [(stretch, self._equilibria(solution, stretch)) for stretch, solution in found]

    def _solve(self, place: Place) -> Solution:
        sign = place.sign(self.scale)
        if sign == 0 and place.root:
            raise ValueError(
                f"a payoff divides by zero at {self.allowed.symbol} = {place.root.exact()}: "
                "give conditions that leave that value out"
            )
        a, b = ([[Varying(e, place) * sign for e in row] for row in t] for t in self.tables)
        scale = Varying(self.scale, place) * sign
        found = set()
        for x, y in extreme_pairs(a, b):
            first, second = earnings(a, b, x, y)
            mixes = (tuple(self._ratio(weight, sum(mix)) for weight in mix) for mix in (x, y))
            payoffs = self._ratio(first, sum(y) * scale), self._ratio(second, sum(x) * scale)
            found.add((*mixes, payoffs))
        solution = frozenset(found)
        return solution if place.above or not place.root else self._at(solution, place.root)

    def _ratio(self, top: Varying | int, bottom: Varying | int) -> Any:
        return self.ratios.new(*(self.ratios.ring.from_list([*terms_of(v)]) for v in (top, bottom)))

    def _at(self, solution: Solution, root: Root) -> Solution:
        """The formulas' values at a root, in the one form each has: a short polynomial in it."""
        minimal = self.ratios.ring.from_list(list(root.polynomial))

        def value(ratio: Any) -> Any:
            if not (bottom := ratio.denom.rem(minimal)):
                return None
            inverse, _ = bottom.half_gcdex(minimal)
            return self.ratios((ratio.numer * inverse).rem(minimal))

        return frozenset(tuple(tuple(map(value, part)) for part in found) for found in solution)

    def _join(
        self, left: Stretch, before: Solution, right: Stretch, after: Solution
    ) -> tuple[Stretch, Solution] | None:
        if left.high is None or left.high != right.low or left.has_high == right.has_low:
            return None
        joined = replace(left, high=right.high, has_high=right.has_high)
        if not (left.is_point or right.is_point):
            return (joined, before) if before == after else None
        formulas, values = (after, before) if left.is_point else (before, after)
        # A boundary at which two equilibria, or two mixes, run together is a regime of its own.
        if _census(formulas) == _census(values) and self._at(formulas, left.high) == values:
            return joined, formulas
        return None

    def _equilibria(self, solution: Solution, stretch: Stretch) -> Equilibria:
        symbol = self.allowed.symbol
        root = stretch.low.exact() if stretch.low and stretch.is_point else None

        @cache
        def number(ratio: Any) -> Number:
            if root is None:
                return neat_ratio(ratio.numer, ratio.denom)
            return exact(
                sympy.expand(ratio.numer.as_expr().xreplace({symbol: root}) / ratio.denom.as_expr())
            )

        found = []
        for parts in sorted(solution, key=str):
            x, y, payoffs = (Numbers(map(number, part)) for part in parts)
            found.append(Equilibrium((x, y), payoffs, self.game.players, self.game.actions))
        return Equilibria(sorted(found, key=reading_order))


def _census(solution: Solution) -> tuple[int, int, int]:
    return len(solution), len({x for x, _, _ in solution}), len({y for _, y, _ in solution})


def irrational_equilibria(game: NormalForm) -> Equilibria:
    """Solve a game with payoffs such as √2, as polynomials in one number that generates them."""
    irrational = list({entry for entry in game.entries() if not isinstance(entry, Fraction)})
    t = sympy.Dummy()
    try:
        _, weights, terms = sympy.primitive_element(irrational, t, ex=True)
    except (NotImplementedError, sympy.BasePolynomialError):
        raise ValueError("numbers such as pi cannot be compared exactly: use decimals") from None
    generator = sum(weight * number for weight, number in zip(weights, irrational, strict=True))
    forms = {n: sympy.Poly(c, t).as_expr() for n, c in zip(irrational, terms, strict=True)}
    allowed = Range(t, sympy.true)
    allowed.stretches = [Stretch.point(Root.of(generator))]
    [(_, equilibria)] = Sweep(game.map(lambda entry: forms.get(entry, entry)), allowed).regimes()
    return equilibria
