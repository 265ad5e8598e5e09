"""Showing results: each is described once, and comes out as plain text, HTML or Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from html import escape
from typing import Any, Literal, TypeAlias, TypeVar

from gamelib.matrix.numbers import Number

Form: TypeAlias = Literal["text", "html", "markdown"]
Item = TypeVar("Item")


class Shown:
    """Something that shows itself in a terminal, a notebook and a widget."""

    def render(self, form: Form) -> str:
        raise NotImplementedError

    def text(self) -> str:
        return self.render("text")

    def html(self) -> str:
        r"""HTML, with any maths between \( and \)."""
        return self.render("html")

    def markdown(self) -> str:
        """Markdown, with any maths between dollar signs."""
        return self.render("markdown")

    def __repr__(self) -> str:
        return self.text()

    # A notebook typesets maths in Markdown only, so HTML is offered when it holds none.
    def _repr_html_(self) -> str | None:
        html = self.html()
        return None if r"\(" in html else html

    def _repr_markdown_(self) -> str | None:
        return self.markdown() if r"\(" in self.html() else None


def as_text(text: str, *, quote: bool = True) -> str:
    """`html.escape`, for text between the tags of a page on which maths is typeset."""
    # A typesetter reads the page after entities are decoded, so its delimiters are split.
    return re.sub(r"[\\$]", lambda found: f"<span>&#{ord(found[0])};</span>", escape(text, quote))


def words(text: str, form: Form) -> str:
    """Text that stays text: no name can open a tag, a link or a formula."""
    if form == "text":
        return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    safe = as_text(words(text, "text"), quote=False)
    if form == "html":
        return safe
    return re.sub(r"[`*_{}\[\]|~]|(?<!&)#", lambda found: f"&#{ord(found[0])};", safe)


def plain(value: Number, decimals: bool = False) -> str:
    """A number or formula as one would type it; with `decimals`, 33/200 is 0.165."""
    if not isinstance(value, int | Fraction):
        from gamelib.matrix.printing import typed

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
        from gamelib.matrix.printing import typeset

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
        return self.typed if form == "text" else self.typed.replace("-", "−")


def figure(value: Number) -> Digits | Maths:
    """A number for running text. A fraction needs no typesetting."""
    if isinstance(value, float):
        return Digits(rounded(value))
    return Digits(plain(value)) if isinstance(value, int | Fraction) else Maths.of(value)


class Line(Shown):
    """Words and formulas in a row."""

    def __init__(self, *parts: str | Shown) -> None:
        self.parts = parts

    @classmethod
    def joined(cls, parts: Iterable[str | Shown], between: str = ", ", last: str = "") -> "Line":
        spaced = [piece for part in parts for piece in (between, part)][1:]
        if last and len(spaced) > 1:
            spaced[-2] = last
        return cls(*spaced)

    def render(self, form: Form) -> str:
        return "".join(
            words(part, form) if isinstance(part, str) else part.render(form) for part in self.parts
        )


class Strong(Line):
    def render(self, form: Form) -> str:
        inside = super().render(form)
        return inside if form == "text" else f"<strong>{inside}</strong>"


class Page(Shown):
    """Paragraphs, lists and tables, one under another."""

    def __init__(self, *blocks: Shown) -> None:
        self.blocks = blocks

    def render(self, form: Form) -> str:
        if form != "html":
            return "\n\n".join(block.render(form) for block in self.blocks)
        return "".join(
            f"<p>{block.html()}</p>" if isinstance(block, Line) else block.html()
            for block in self.blocks
        )


class Bullets(Shown):
    def __init__(self, items: Iterable[Shown]) -> None:
        self.items = list(items)

    def render(self, form: Form) -> str:
        items = [item.render(form) for item in self.items]
        if form == "html":
            return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"
        return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


class Grid(Shown):
    """A table with one row of headings."""

    def __init__(self, kind: str, head: Sequence[str], rows: Iterable[Sequence[Shown]]) -> None:
        self.kind, self.rows = kind, [[Line(title) for title in head], *rows]

    def render(self, form: Form) -> str:
        head, *body = [[cell.render(form) for cell in row] for row in self.rows]
        if form == "text":
            return aligned([head, *body])
        if form == "markdown":
            rule = [":--"] * len(head)
            return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])
        titles = "".join(f'<th scope="col">{title}</th>' for title in head)
        rows = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in body)
        return (
            f'<table class="{self.kind}"><thead><tr>{titles}</tr></thead>'
            f"<tbody>{rows}</tbody></table>"
        )


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Plain text in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Numbers(Shown, tuple[Number, ...]):
    """A tuple of probabilities or payoffs, which prints as (3/7, 4/7)."""

    def render(self, form: Form) -> str:
        return Line("(", Line.joined(map(figure, self)), ")").render(form)

    def _repr_html_(self) -> None:
        return None


class Listing(Shown, list[Item]):
    """A list of results, which shows itself as one."""

    def __init__(self, items: Iterable[Any] = (), empty: str = "None.") -> None:
        super().__init__(items)
        self.empty = empty

    def render(self, form: Form) -> str:
        items: list[Any] = self
        return Bullets(items).render(form) if items else words(self.empty, form)
