"""Reading one typed number or formula. The text is parsed here and never run as code."""

import re
from decimal import Decimal
from fractions import Fraction
from math import comb
from typing import Any, NoReturn

LONGEST = 1000  # characters
MOST_DIGITS = 1000
HIGHEST_DEGREE = 12
MOST_TERMS = 5000
DEEPEST = 30  # brackets and powers inside one another

_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅", "*")
    | dict.fromkeys("÷⁄", "/")
    | {"²": "^2", "³": "^3", "½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4"}
)
_NUMERAL = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?")
_DECIMAL = re.compile(r" ?-?[0-9]{1,50}(\.[0-9]{1,50})?")  # most cells, and quick to read
_NAME = re.compile(r"[^\W\d_]\w*")
_TOKEN = re.compile(rf"{_NUMERAL.pattern}|{_NAME.pattern}|\S")
_MIXED_NUMBER = re.compile(r"([-+]?) *([0-9]+) +([0-9]+/[0-9]+)")


def read_number(text: str, *, symbols: bool = True) -> Any:
    """The exact value of text such as `3/4`, `16.5%` or `2a(1 - a)`.

    A number is a `Fraction`, and a formula a sympy expression. With `symbols=False` a formula is
    refused, so that sympy never loads.
    """
    if _DECIMAL.fullmatch(text):
        return Fraction(Decimal(text))
    return _Parser(text, symbols).read()


class _Parser:
    """Recursive descent. Each rule returns a value and a bound on its degree in the symbols."""

    def __init__(self, text: str, symbols: bool) -> None:
        self.text, self.symbols, self.depth = text.strip(), symbols, 0
        self.names: set[str] = set()
        if len(self.text) > LONGEST:
            self.refuse(f"it is longer than {LONGEST} characters")
        plain = self.text.translate(_SPELLINGS).replace("**", "^").strip()
        if mixed := _MIXED_NUMBER.fullmatch(plain):
            plain = mixed.expand(r"\1(\2+\3)")
        self.tokens = ["", *reversed([token[0] for token in _TOKEN.finditer(plain)])]

    def refuse(self, reason: str) -> NoReturn:
        shown = self.text if len(self.text) <= 40 else self.text[:40] + "…"
        raise ValueError(f"cannot read {shown!r} as a number: {reason}")

    def unexpected(self, token: str) -> NoReturn:
        found = f"{token!r} is out of place" if token else "something is missing"
        self.refuse(f"{found}; write a number such as 3, -0.5, 3/4 or 16.5%")

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in wanted else ""

    def read(self) -> Any:
        value, _ = self.sum()
        if self.tokens[-1]:
            self.unexpected(self.tokens[-1])
        if isinstance(value, Fraction) or not value.is_Rational:
            return value
        return Fraction(value.p, value.q)

    def sum(self) -> tuple[Any, int]:
        value, degree = self.product()
        while sign := self.take("+", "-"):
            term, other = self.product()
            value, degree = value + term if sign == "+" else value - term, max(degree, other)
            self.limit(_digits(value), degree)
        return value, degree

    def product(self) -> tuple[Any, int]:
        value, degree = self.power()
        while True:
            ahead = self.tokens[-1]
            if not (self.take("*", "/") or ahead == "(" or _NAME.match(ahead)):
                return value, degree
            factor, other = self.power()
            if ahead == "/" and _is_zero(factor):
                self.refuse("it divides by zero")
            value, degree = value / factor if ahead == "/" else value * factor, degree + other
            self.limit(_digits(value), degree)

    def power(self) -> tuple[Any, int]:
        self.depth += 1
        if self.depth > DEEPEST:
            self.refuse("it is nested too deeply")
        sign = self.take("+", "-")
        value, degree = self.power() if sign else self.atom()
        if self.take("%"):
            value /= 100
        if self.take("^"):
            exponent, _ = self.power()
            if not isinstance(exponent, Fraction) or exponent.denominator != 1:
                self.refuse("a power must be a whole number")
            if exponent < 0 and _is_zero(value):
                self.refuse("it divides by zero")
            times = abs(int(exponent))
            self.limit(max(_digits(value), Fraction(3, 10)) * times, degree * times)
            value, degree = value ** int(exponent), degree * times
        self.depth -= 1
        return -value if sign == "-" else value, degree

    def atom(self) -> tuple[Any, int]:
        token = self.tokens.pop()
        if numeral := _NUMERAL.fullmatch(token):
            self.limit(abs(int(numeral[1] or 0)), 0)
            return Fraction(token), 0
        if _NAME.match(token):
            return self.symbol(token), 1
        if token != "(":
            self.unexpected(token)
        inside = self.sum()
        if not self.take(")"):
            self.refuse("a bracket is not closed")
        return inside

    def symbol(self, name: str) -> Any:
        if name.lower() in {"nan", "inf", "infinity", "oo", "na", "null", "none"}:
            self.refuse("it must be finite")
        if not self.symbols:
            self.refuse("a symbol will not do here; write a number such as 0.75, 3/4 or 75%")
        if len(name) > 1 and self.tokens[-1] == "(":
            self.refuse(f"functions are not understood; for a product, write {name}*(...)")
        import sympy

        self.names.add(name)
        return sympy.Symbol(name)

    def limit(self, digits: Fraction | int, degree: int) -> None:
        if digits > MOST_DIGITS:
            self.refuse(f"it is too large, with more than {MOST_DIGITS} digits")
        if degree > HIGHEST_DEGREE:
            self.refuse(f"its degree is above {HIGHEST_DEGREE}")
        if comb(len(self.names) + degree, degree) > MOST_TERMS:
            self.refuse(f"multiplied out, it could have more than {MOST_TERMS} terms")


def _is_zero(value: Any) -> bool:
    """Whether a number is zero, or a formula is once it is multiplied out."""
    return bool((value if isinstance(value, Fraction) else value.cancel()) == 0)


def _digits(value: Any) -> Fraction:
    """About how many digits a number has; for a formula, its longest coefficient."""
    if isinstance(value, Fraction):
        return Fraction(3, 10) * (max(abs(value.numerator), value.denominator).bit_length() - 1)
    coefficients = (Fraction(atom.p, atom.q) for atom in value.atoms() if atom.is_Rational)
    return max(map(_digits, coefficients), default=Fraction(0))
