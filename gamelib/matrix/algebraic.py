"""Exact arithmetic near a real algebraic number, such as (√5 − 1)/2.

A polynomial is a tuple of whole coefficients, highest power first, as in sympy's dense routines.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, total_ordering
from typing import Any, TypeAlias

import sympy
from sympy.polys.densearith import dup_add, dup_exquo, dup_mul, dup_neg, dup_prem, dup_sub
from sympy.polys.densetools import dup_diff
from sympy.polys.domains import ZZ
from sympy.polys.factortools import dup_factor_list
from sympy.polys.rootisolation import dup_isolate_real_roots_sqf

Coefficients: TypeAlias = tuple[int, ...]
_X = sympy.Symbol("x")


def _at(polynomial: Coefficients, x: Fraction) -> Fraction:
    total, power = 0, 1
    for coefficient in polynomial:
        total, power = total * x.numerator + coefficient * power, power * x.denominator
    return Fraction(total * x.denominator, power)


def _sign(value: Fraction | int) -> int:
    return (value > 0) - (value < 0)


@total_ordering
@dataclass(unsafe_hash=True)
class Root:
    """The `index`-th real root of an irreducible polynomial: the only one from `low` to `high`."""

    polynomial: Coefficients
    index: int
    low: Fraction = field(compare=False)
    high: Fraction = field(compare=False)

    @staticmethod
    def of(number: Any) -> "Root":
        minimal = sympy.minimal_polynomial(number, _X, polys=True)
        candidates = roots(tuple(map(int, minimal.all_coeffs())))
        return min(candidates, key=lambda root: abs((root.exact() - number).evalf(50)))

    def exact(self) -> Any:
        """The number for sympy: in radicals where they are simple, and otherwise a CRootOf."""
        return sympy.rootof(sympy.Poly(self.polynomial, _X), self.index)

    def halve(self) -> None:
        middle = (self.low + self.high) / 2
        if _at(self.polynomial, middle) * _at(self.polynomial, self.low) > 0:
            self.low = middle
        else:
            self.high = middle

    def __lt__(self, other: "Root") -> bool:
        while self != other and self.low <= other.high and other.low <= self.high:
            max(self, other, key=lambda root: root.high - root.low).halve()
        return self.high < other.low

    def sign(self, polynomial: Coefficients) -> int:
        """The sign of a polynomial at this number."""
        if self.low == self.high:
            return _sign(_at(polynomial, self.low))
        if not dup_prem(list(polynomial), list(self.polynomial), ZZ):
            return 0
        # It is not zero, so close in until its slope cannot take it across zero.
        sizes = tuple(dup_diff([abs(c) for c in polynomial], 1, ZZ))
        slope = _at(sizes, max(-self.low, self.high))
        while abs(value := _at(polynomial, self.low)) <= slope * (self.high - self.low):
            self.halve()
        return _sign(value)


@lru_cache(maxsize=2**14)
def roots(polynomial: Coefficients) -> tuple[Root, ...]:
    """A polynomial's distinct real roots."""
    found = []
    for factor, _ in dup_factor_list([ZZ(c) for c in polynomial], ZZ)[1]:
        whole = tuple(map(int, factor))
        if len(whole) == 2:
            found.append(Root(whole, 0, *[Fraction(-whole[1], whole[0])] * 2))
            continue
        for index, ends in enumerate(dup_isolate_real_roots_sqf(factor, ZZ)):
            found.append(Root(whole, index, *(Fraction(e.numerator, e.denominator) for e in ends)))
    return tuple(found)


class Place:
    """A value of the parameter: a root, or a shade above it, or (with no root) far below zero.

    It remembers every polynomial whose sign it gave. Until one of those changes sign, the same
    calculation would take the same steps, so its result holds all the way to `horizon()`.
    """

    def __init__(self, root: Root | None, above: bool) -> None:
        self.root, self.above = root, above
        self.signs: dict[Coefficients, int] = {}

    def sign(self, polynomial: Coefficients) -> int:
        if len(polynomial) <= 1:
            return _sign(sum(polynomial))
        if polynomial not in self.signs:
            self.signs[polynomial] = self._work_out(polynomial)
        return self.signs[polynomial]

    def _work_out(self, polynomial: Coefficients) -> int:
        if self.root is None:
            return _sign(polynomial[0]) * (1 if len(polynomial) % 2 else -1)
        while not (sign := self.root.sign(polynomial)) and self.above:
            polynomial = tuple(dup_diff(list(polynomial), 1, ZZ))
        return sign

    def horizon(self) -> Root | None:
        """The next value at which any sign given so far could change."""
        every = {root for polynomial in self.signs for root in roots(polynomial)}
        return min((root for root in every if self.root is None or self.root < root), default=None)


class Varying:
    """A polynomial in the parameter that compares as its value at a place does."""

    __slots__ = ("place", "terms")

    def __init__(self, terms: list[int], place: Place) -> None:
        self.terms, self.place = terms, place

    def _with(self, operation: Any, other: "Varying | int") -> "Varying":
        return Varying(operation(self.terms, terms_of(other), ZZ), self.place)

    def _versus(self, other: Any) -> int:
        return self.place.sign(tuple(dup_sub(self.terms, terms_of(other), ZZ)))

    def __add__(self, other: "Varying | int") -> "Varying":
        return self._with(dup_add, other)

    def __sub__(self, other: "Varying | int") -> "Varying":
        return self._with(dup_sub, other)

    def __rsub__(self, other: int) -> "Varying":
        return -self + other

    def __mul__(self, other: "Varying | int") -> "Varying":
        return self._with(dup_mul, other)

    def __floordiv__(self, other: "Varying | int") -> "Varying":
        return self._with(dup_exquo, other)

    def __neg__(self) -> "Varying":
        return Varying(dup_neg(self.terms, ZZ), self.place)

    def __eq__(self, other: object) -> bool:
        return self._versus(other) == 0

    def __lt__(self, other: "Varying | int") -> bool:
        return self._versus(other) < 0

    def __gt__(self, other: "Varying | int") -> bool:
        return self._versus(other) > 0

    __radd__, __rmul__ = __add__, __mul__


def terms_of(value: Varying | int) -> list[int]:
    return value.terms if isinstance(value, Varying) else [value] if value else []
