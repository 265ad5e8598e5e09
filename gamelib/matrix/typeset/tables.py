"""The one HTML table."""

from collections.abc import Iterable
from typing import NamedTuple

from gamelib.matrix.typeset.escaping import as_text


class Html(NamedTuple):
    """A cell that is markup already. Any other cell is text, and is escaped."""

    markup: str
    attributes: str = ""


def html_table(
    head: Iterable[Iterable[object]],
    body: Iterable[Iterable[object]],
    classes: str = "",
    *,
    caption: object = "",
    row_headings: bool = False,
) -> str:
    """Rows of headings over rows of cells. With `row_headings`, each row starts with its name."""
    above = "".join(_row(_heading(cell, "col") for cell in row) for row in head)
    below = "".join(
        _row(
            _heading(cell, "row") if row_headings and column == 0 else _element("td", cell)
            for column, cell in enumerate(row)
        )
        for row in body
    )
    opening = f'<table class="{classes}">' if classes else "<table>"
    title = _element("caption", caption) if caption else ""
    return f"{opening}{title}<thead>{above}</thead><tbody>{below}</tbody></table>"


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>"


def _heading(cell: object, scope: str) -> str:
    # A screen reader would announce an empty corner as a heading.
    return _element("th", cell, f'scope="{scope}"') if cell != "" else _element("td", cell)


def _element(tag: str, cell: object, scope: str = "") -> str:
    markup, attributes = cell if isinstance(cell, Html) else Html(as_text(str(cell)))
    opening = " ".join(filter(None, [tag, scope, attributes]))
    return f"<{opening}>{markup}</{tag}>"
