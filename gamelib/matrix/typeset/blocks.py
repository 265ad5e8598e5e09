"""Lines, lists and tables, described once and shown as plain text, HTML, Markdown or LaTeX."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from gamelib.matrix.typeset.escaping import Form, words
from gamelib.matrix.typeset.tables import Html, html_table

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

    def latex(self) -> str:
        """LaTeX, to paste into a document."""
        return self.render("latex")

    def __repr__(self) -> str:
        return self.text()

    # A notebook typesets maths in Markdown only, so HTML is offered when it holds none.
    def _repr_html_(self) -> str | None:
        html = self.html()
        return None if r"\(" in html else html

    def _repr_markdown_(self) -> str | None:
        return self.markdown() if r"\(" in self.html() else None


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
        if form == "latex":
            return rf"\textbf{{{inside}}}"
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
        if form == "latex":
            lines = [rf"\item {item}" for item in items]
            return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"]) if lines else ""
        return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


class Grid(Shown):
    """A table with one row of headings."""

    def __init__(self, kind: str, head: Sequence[str], rows: Iterable[Sequence[Shown]]) -> None:
        self.kind, self.rows = kind, [[Line(title) for title in head], *rows]

    def render(self, form: Form) -> str:
        head, *body = [[cell.render(form) for cell in row] for row in self.rows]
        if form == "text":
            return aligned([head, *body])
        if form == "latex":
            return tabular("l" * len(head), [head, *body])
        if form == "markdown":
            rule = [":--"] * len(head)
            return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])
        return html_table([map(Html, head)], (map(Html, row) for row in body), self.kind)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Plain text in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def tabular(columns: str, rows: Sequence[Sequence[str]]) -> str:
    """Cells that are LaTeX already, with a rule under the first row."""
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", head, r"\hline", *body, r"\end{tabular}"])


class Listing(Shown, list[Item]):
    """A list of results, which shows itself as one."""

    def __init__(self, items: Iterable[Any] = (), empty: str = "None.") -> None:
        super().__init__(items)
        self.empty = empty

    def render(self, form: Form) -> str:
        items: list[Any] = self
        return Bullets(items).render(form) if items else words(self.empty, form)
