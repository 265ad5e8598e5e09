"""Formulas as people write them: 1 - ab rather than -ab + 1, and (√5 - 1)/2 in one piece."""

from decimal import ROUND_DOWN, Context
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter


def typed(formula: Any) -> str:
    return _print(StrPrinter(), formula).replace("**", "^")


def typeset(formula: Any) -> str:
    return _print(LatexPrinter(), formula).replace("…", r"\ldots ")


def _print(printer: Any, formula: Any) -> str:
    printer._as_ordered_terms = _plus_first
    if formula.has(sympy.CRootOf):
        # A number that has no form in radicals is shown by its first digits.
        leading = Context(prec=6, rounding=ROUND_DOWN).create_decimal(str(formula.evalf(20)))
        return f"{leading:f}…"
    return str(printer.doprint(formula if formula.free_symbols else sympy.together(formula)))


def _plus_first(total: Any, order: object = None) -> list[Any]:
    terms: list[Any] = total.as_ordered_terms()
    first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
    return [first, *(term for term in terms if term is not first)]
