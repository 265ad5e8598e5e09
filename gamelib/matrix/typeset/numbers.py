"""Numbers and formulas, as they are typed and as they are typeset."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from html import escape

from gamelib.matrix.numbers import Number
from gamelib.matrix.typeset.blocks import Line, Shown
from gamelib.matrix.typeset.escaping import Form


def plain(value: Number, decimals: bool = False) -> str:
    """A number or formula as one would type it; with `decimals`, 33/200 is 0.165."""
    if not isinstance(value, int | Fraction):
        from gamelib.matrix.typeset.formulas import typed

        return typed(value)
    places = value.denominator.bit_length()
    if not decimals or value.denominator == 1 or 10**places % value.denominator:
        return str(value)
    digits = str(abs(value.numerator) * 10**places // value.denominator).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"


def wants_decimals(values: Iterable[Number]) -> bool:
    """Whether these payoffs read best as decimals: 0.165 does, but 3/4 and 1/3 do not."""
    fractions = [value for value in values if isinstance(value, Fraction)]
    unwieldy = any(f.denominator % 5 == 0 or abs(f.numerator) > 20 for f in fractions if f % 1)
    return unwieldy and all("/" not in plain(value, True) for value in fractions)


def latex(value: Number, decimals: bool = False) -> str:
    if not isinstance(value, int | Fraction):
        from gamelib.matrix.typeset.formulas import typeset

        return typeset(value)
    return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", plain(value, decimals))


@dataclass(frozen=True, repr=False)
class Maths(Shown):
    """A formula, as typed and as typeset."""

    typed: str
    typeset: str

    @classmethod
    def of(cls, *parts: Number | str, decimals: bool = False) -> "Maths":
        """Numbers and formulas in a row, with signs such as " = " between them."""
        pieces = [
            part
            if isinstance(part, Maths)
            else cls(part, part.translate(_SIGNS))
            if isinstance(part, str)
            else cls(plain(part, decimals), latex(part, decimals))
            for part in parts
        ]
        return cls("".join(p.typed for p in pieces), "".join(p.typeset for p in pieces))

    def render(self, form: Form) -> str:
        if form == "text":
            return self.typed
        if form == "latex":  # These two commands are known only to a page's typesetter.
            return "$" + self.typeset.replace(r"\lt ", "< ").replace(r"\gt ", "> ") + "$"
        return rf"\({escape(self.typeset)}\)" if form == "html" else f"${self.typeset}$"


_SIGNS = str.maketrans(
    {"≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "≈": r"\approx ", "·": r"\cdot "}
    | {"<": r"\lt ", ">": r"\gt "}
)


def rounded(value: Fraction | float) -> str:
    """Six significant figures, of a number of any size."""
    top, bottom = value.as_integer_ratio()
    return f"{Context(prec=6).divide(top, bottom):g}"


@dataclass(frozen=True, repr=False)
class Digits(Shown):
    """A number, with a true minus sign on a page and one that can be pasted in a terminal."""

    typed: str

    def render(self, form: Form) -> str:
        if form == "latex":
            return "$" + re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", self.typed) + "$"
        return self.typed if form == "text" else self.typed.replace("-", "−")


def figure(value: Number) -> Digits | Maths:
    """A number for running text. A fraction needs no typesetting."""
    if isinstance(value, float):
        return Digits(rounded(value))
    return Digits(plain(value)) if isinstance(value, int | Fraction) else Maths.of(value)


class Numbers(Shown, tuple[Number, ...]):
    """A tuple of probabilities or payoffs, which prints as (3/7, 4/7)."""

    def render(self, form: Form) -> str:
        return Line("(", Line.joined(map(figure, self)), ")").render(form)

    def _repr_html_(self) -> None:
        return None
