"""Numbers as a reader types them: exact, or rounded to the digits given."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gamelib.matrix import read_number

_DECIMAL = re.compile(r"[-+−]?\s*(\d*)(?:\.(\d*))?\s*(%?)")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?")


class Typed(NamedTuple):
    value: Fraction
    unit: Fraction  # What the last digit is worth, or 0 for an exact form such as 3/7.
    figures: int

    def rounds(self, number: Fraction, margin: Fraction = Fraction(0)) -> bool:
        """Whether this could be `number`, to however few digits."""
        return abs(self.value - number) <= self.unit / 2 + margin

    def means(self, number: Fraction, margin: Fraction = Fraction(0)) -> bool:
        """Whether this is `number`: exactly, or rounded to two figures or more."""
        if self.figures < 2:
            return abs(self.value - number) <= margin
        return self.rounds(number, margin)


def without_name(text: str) -> str:
    """What follows the last equals sign, as in "p = 3/7"."""
    return re.split("[=≈]", text)[-1].strip()


def read_one(text: str) -> Typed:
    """A number, with any words around it dropped: "about 20 pennies"."""
    text = re.sub(r"(?i)\s*per ?cent", "%", without_name(text))
    text = re.sub(r"(?i)^(?:about|roughly)\s+|(?<=[\d%)])\s+[a-z][a-z ]*\.?$", "", text)
    # A comma before three digits is how the book writes thousands; any other is a decimal comma.
    text = re.sub("[, ]", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    value = read_number(text, symbols=False)
    if not (decimal := _DECIMAL.fullmatch(text)):
        return Typed(value, Fraction(0), 0)
    whole, places, percent = decimal.groups("")
    unit = Fraction(1, 10 ** (len(places) + 2 * len(percent)))
    return Typed(value, unit, len((whole + places).lstrip("0")))


def read_several(text: str, count: int) -> list[Typed]:
    """Numbers in a row: "3/7, 4/7", "(0.4 0.6)" or "0,4; 0,6"."""
    text = (without_name(text) if text.count("=") == 1 else text).strip().strip("()[]")
    separator = next((mark for mark in (";", ", ", ",") if mark in text), None)
    parts = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", text)).split(separator)
    if len(parts) != count:
        raise ValueError(f"Give {count} numbers, with commas between them.")
    return [read_one(part) for part in parts]


def all_mean(typed: Sequence[Typed], numbers: Sequence[Fraction]) -> bool:
    return len(typed) == len(numbers) and all(map(Typed.means, typed, numbers))
