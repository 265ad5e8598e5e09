"""Expected answers, and marking what a reader types against them.

An answer is plain data, so that it can travel, sealed, to a page or a student's notebook.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from gamelib import prose
from gamelib.course.typed import (
    FIGURES,
    Typed,
    all_mean,
    last_place,
    read_one,
    read_several,
    without_name,
)
from gamelib.experiments import Estimate
from gamelib.matrix import exact, read_number

MOST_FIGURES = 12
ONE_NUMBER = "a fraction, decimal or percentage"


class Verdict(NamedTuple):
    right: bool
    reason: str = ""

    def __str__(self) -> str:
        return f"{'Right.' if self.right else 'Not yet.'} {self.reason}".strip()


@dataclass(frozen=True)
class Answer:
    """What is right, and the significant `figures` to which its numbers may be rounded."""

    figures: int = field(default=FIGURES, kw_only=True)

    @property
    def hint(self) -> str:
        """What kind of thing to type, and how precisely."""
        raise NotImplementedError

    @property
    def model(self) -> str:
        """A right answer, as one would type it."""
        raise NotImplementedError

    def check(self, text: str) -> Verdict:
        """Mark typed text. Text that cannot be read raises a `ValueError` that says why."""
        raise NotImplementedError

    def tightened(self, figures: int, mistakes: Mapping[str, str]) -> "Answer":
        """The answer with at least these figures, and enough that none of the mistakes can pass."""
        return replace(self, figures=max(figures, self.figures))

    @property
    def precision(self) -> str:
        return f"to at least {self.figures} significant figures"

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

    @property
    def hint(self) -> str:
        margin = Fraction(self.margin)
        if margin > last_place(Fraction(self.value), self.figures) / 2:
            return f"{ONE_NUMBER}, to within {float(margin):.2g}"
        return f"{ONE_NUMBER}, {self.precision}"

    @property
    def model(self) -> str:
        return self.value

    def tightened(self, figures: int, mistakes: Mapping[str, str]) -> "Amount":
        mistakes = {**self.mistakes, **mistakes}
        value, margin = Fraction(self.value), Fraction(self.margin)
        wrong = list(map(Fraction, mistakes))
        if abs(1 - 2 * value) > 2 * margin + Fraction(1, 1000):  # One minus it is a usual slip.
            wrong.append(1 - value)
        figures = figures_needed(value, wrong, max(figures, self.figures), margin)
        return replace(self, figures=figures, mistakes=mistakes)

    def check(self, text: str) -> Verdict:
        typed, value, margin = read_one(text), Fraction(self.value), Fraction(self.margin)
        if typed.means(value, self.figures, margin):
            return Verdict(True)
        reason = listed_slip(typed, self.mistakes, self.figures, margin)
        return Verdict(False, reason or slip(typed, value, self.figures, margin))


def figures_needed(
    value: Fraction, mistakes: Iterable[Fraction], least: int, margin: Fraction = Fraction(0)
) -> int:
    """The fewest significant figures at which no mistake, once rounded, can pass for the value."""
    figures = max(least, len(str(abs(int(value)))))  # Nobody rounds away whole units.
    for mistake in mistakes:
        while _can_round_alike(value, mistake, figures, margin):
            figures += 1
            if figures > MOST_FIGURES:
                raise ValueError(
                    f"the mistake {float(mistake):g} cannot be told from the answer, "
                    f"{float(value):g}: leave it out, or give a more exact answer"
                )
    return figures


def _can_round_alike(value: Fraction, mistake: Fraction, figures: int, margin: Fraction) -> bool:
    gap, place = abs(mistake - value) - margin, last_place(max(abs(mistake), abs(value)), figures)
    # One place apart, 66 and 67 are distinct, but 66.5 and 67.5 may both be rounded to 67.
    if gap == place != 0:
        return value % place != 0
    return gap <= place


def listed_slip(
    typed: Typed, mistakes: Mapping[str, str], figures: int, margin: Fraction = Fraction(0)
) -> str:
    """The reason for the listed mistake that was typed, if one was."""
    reasons = (
        why for wrong, why in mistakes.items() if typed.means(Fraction(wrong), figures, margin)
    )
    return next(reasons, "")


def slip(typed: Typed, value: Fraction, figures: int, margin: Fraction = Fraction(0)) -> str:
    """The usual ways to miss a number, whatever the question."""
    if 0 < value < 1 and typed.means(1 - value, figures, margin):
        return "That is one minus the answer."
    if typed.means(-value, figures, margin):
        return "Check the sign."
    if typed.means(100 * value, figures, 100 * margin):
        return "If you mean a percentage, add the % sign."
    if typed.value and typed.rounds(value):
        return too_rough(figures)
    if abs(typed.value - value) < abs(value) / 100:
        return "That is very close. Check your rounding."
    return "That is too high." if typed.value > value else "That is too low."


def too_rough(figures: int) -> str:
    return f"That is too rough to mark. Give {figures} significant figures."


@dataclass(frozen=True)
class Amounts(Answer):
    """Several numbers in a given order."""

    values: list[str]

    @property
    def hint(self) -> str:
        return f"{len(self.values)} numbers with commas, {self.precision}"

    @property
    def model(self) -> str:
        return ", ".join(self.values)

    def tightened(self, figures: int, mistakes: Mapping[str, str]) -> "Amounts":
        """The numbers in another order must not pass either."""
        values = set(map(Fraction, self.values))
        needed = (figures_needed(value, values - {value}, figures) for value in values)
        return replace(self, figures=max(self.figures, *needed))

    def check(self, text: str) -> Verdict:
        typed, values = read_several(text, len(self.values)), list(map(Fraction, self.values))
        if all_mean(typed, values, self.figures):
            return Verdict(True)
        if all_mean(sorted(typed), sorted(values), self.figures):
            return Verdict(False, "Those are the right numbers in the wrong order.")
        if all(map(Typed.rounds, typed, values)):
            return Verdict(False, too_rough(self.figures))
        pairs = zip(typed, values, strict=True)
        right = sum(one.means(value, self.figures) for one, value in pairs)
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


def expect(value: Any, mistakes: Mapping[Any, str] | None = None, figures: int = FIGURES) -> Answer:
    """The answer that a computed value stands for, with the precision that its mistakes need."""
    if figures not in range(1, MOST_FIGURES + 1):
        raise ValueError(f"figures must be a whole number from 1 to {MOST_FIGURES}, not {figures}")
    if symbols := sorted(map(str, getattr(value, "free_symbols", ()))):
        formula = Formula(str(value), symbols)
        formula.check(formula.model)  # Refuses, now, a formula that no reader could type.
        return formula
    reasons = {_rational(mistake, figures): why for mistake, why in (mistakes or {}).items()}
    if isinstance(value, Answer):
        return value.tightened(figures, reasons)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return Amounts([_rational(number, figures) for number in value]).tightened(figures, reasons)
    if isinstance(value, Estimate):
        value, margin = value.value, value.error
    elif _is_exact(value):
        margin = 0
    else:
        # A float is not exact, so a fraction or a longer decimal must be able to match it.
        wrong = (Fraction(mistake) for mistake in reasons)
        figures = figures_needed(Fraction(float(value)), wrong, figures)
        margin = abs(float(value)) / 20 / 10**figures
    amount = Amount(_rational(value, figures), _rational(margin, 2), figures=figures)
    return amount.tightened(figures, reasons)


def _is_exact(value: Any) -> bool:
    return hasattr(value, "denominator")


def _rational(value: Any, figures: int) -> str:
    return str(exact(value)) if _is_exact(value) else f"{float(value):.{figures + 4}g}"
