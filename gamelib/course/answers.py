"""Expected answers, and marking what a reader types against them.

An answer is plain data, so that it can travel, sealed, to a page or a student's notebook.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from gamelib import prose
from gamelib.course.typed import Typed, all_mean, read_one, read_several, without_name
from gamelib.experiments import Estimate
from gamelib.matrix import exact, read_number


class Verdict(NamedTuple):
    right: bool
    reason: str = ""

    def __str__(self) -> str:
        return f"{'Right.' if self.right else 'Not yet.'} {self.reason}".strip()


@dataclass(frozen=True)
class Answer:
    @property
    def hint(self) -> str:
        """What kind of thing to type."""
        raise NotImplementedError

    @property
    def model(self) -> str:
        """A right answer, as one would type it."""
        raise NotImplementedError

    def check(self, text: str) -> Verdict:
        """Mark typed text. Text that cannot be read raises a `ValueError` that says why."""
        raise NotImplementedError

    def seal(self) -> str:
        """The answer as text that a glance does not give away. It is no secret from a program."""
        return b64encode(json.dumps([type(self).__name__, asdict(self)]).encode()).decode()

    @staticmethod
    def unseal(sealed: str) -> "Answer":
        name, fields = json.loads(b64decode(sealed))
        return {kind.__name__: kind for kind in Answer.__subclasses__()}[name](**fields)


@dataclass(frozen=True)
class Amount(Answer):
    """One number, known to within `margin`. `mistakes` gives a reason for some wrong ones."""

    value: str
    margin: str = "0"
    mistakes: dict[str, str] = field(default_factory=dict)
    hint: ClassVar[str] = "a fraction, decimal or percentage"

    @property
    def model(self) -> str:
        return self.value

    def check(self, text: str) -> Verdict:
        typed, value, margin = read_one(text), Fraction(self.value), Fraction(self.margin)
        if typed.means(value, margin):
            return Verdict(True)
        for mistake, reason in self.mistakes.items():
            if typed.means(Fraction(mistake), margin):
                return Verdict(False, reason)
        return Verdict(False, slip(typed, value, margin))


def slip(typed: Typed, value: Fraction, margin: Fraction = Fraction(0)) -> str:
    """The usual ways to miss a number, whatever the question."""
    if 0 < value < 1 and typed.means(1 - value, margin):
        return "That is one minus the answer."
    if typed.means(-value, margin):
        return "Check the sign."
    if typed.means(100 * value, 100 * margin):
        return "If you mean a percentage, add the % sign."
    if typed.value and typed.rounds(value):
        return "That is close. Give another digit or two."
    if abs(typed.value - value) < abs(value) / 100:
        return "That is very close. Check your rounding."
    return "That is too high." if typed.value > value else "That is too low."


@dataclass(frozen=True)
class Amounts(Answer):
    """Several numbers in a given order."""

    values: list[str]

    @property
    def hint(self) -> str:
        return f"{len(self.values)} numbers, with commas"

    @property
    def model(self) -> str:
        return ", ".join(self.values)

    def check(self, text: str) -> Verdict:
        typed, values = read_several(text, len(self.values)), list(map(Fraction, self.values))
        if all_mean(typed, values):
            return Verdict(True)
        if all_mean(sorted(typed), sorted(values)):
            return Verdict(False, "Those are the right numbers in the wrong order.")
        right = sum(map(Typed.means, typed, values))
        return Verdict(False, f"You have {right} of the {len(values)}.")


@dataclass(frozen=True)
class Formula(Answer):
    """A ratio of polynomials in `symbols`. Any equivalent form is right."""

    text: str
    symbols: list[str]

    @property
    def hint(self) -> str:
        return f"a formula in {prose.listed(self.symbols)}"

    @property
    def model(self) -> str:
        return self.text

    def check(self, text: str) -> Verdict:
        import sympy

        typed, expected = self._read(without_name(text)), self._read(self.text)
        if sympy.cancel(typed - expected) == 0:
            return Verdict(True)
        if sympy.cancel(typed + expected) == 0:
            return Verdict(False, "Check the sign.")
        if sympy.cancel(typed + expected) == 1:
            return Verdict(False, "That is one minus the answer.")
        for denominator in range(2, 30):
            point = {
                name: sympy.Rational(1, denominator + i) for i, name in enumerate(self.symbols)
            }
            yours, ours = (formula.subs(point) for formula in (typed, expected))
            if yours.is_finite and ours.is_finite and yours != ours:
                values = prose.listed(f"{name} = {value}" for name, value in point.items())
                return Verdict(False, f"With {values}, yours gives {yours} and should give {ours}.")
        return Verdict(False)

    def _read(self, text: str) -> Any:
        import sympy

        formula = sympy.S(read_number(text))
        # On paper "pq" is a product, and "P" may be a hurried "p".
        names = {name.lower(): name for name in self.symbols} | {n: n for n in self.symbols}
        meanings = {}
        for symbol in formula.free_symbols:
            name = symbol.name
            letters = [name] if name in names or name.lower() in names else name
            known = [names.get(letter) or names.get(letter.lower()) for letter in letters]
            if None in known:
                raise ValueError(f"Give {self.hint}: {name} is not part of the question.")
            meanings[symbol] = sympy.prod(map(sympy.Symbol, known))
        return formula.xreplace(meanings)


def expect(value: Any, mistakes: Mapping[Any, str] | None = None) -> Answer:
    """The answer that a computed value stands for."""
    if isinstance(value, Answer):
        return value
    if isinstance(value, Sequence) and not isinstance(value, str):
        return Amounts([_rational(number) for number in value])
    if symbols := sorted(map(str, getattr(value, "free_symbols", ()))):
        formula = Formula(str(value), symbols)
        formula.check(formula.model)  # Refuses, now, a formula that no reader could type.
        return formula
    reasons = {_rational(mistake): reason for mistake, reason in (mistakes or {}).items()}
    if isinstance(value, Estimate):
        return Amount(_rational(value.value), _rational(value.error), reasons)
    # A float is not exact, so a fraction or a longer decimal must be able to match it.
    margin = 0.0 if _is_exact(value) else abs(float(value)) / 2000
    return Amount(_rational(value), _rational(margin), reasons)


def _is_exact(value: Any) -> bool:
    return hasattr(value, "denominator")


def _rational(value: Any) -> str:
    return str(exact(value)) if _is_exact(value) else f"{float(value):.6g}"
