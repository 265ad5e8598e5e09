"""Finding the table in typed or saved text: its separator, its labels and its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from gamelib.prose import several

_PROTECTED = re.compile(r'"[^"]*"|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]')
# A line ends at a line break, unless that is inside a quoted cell.
_LINE = re.compile(r'(?:(?<![^,;\t\n])"[^"]{0,200}"|[^\n])*\n')
# A comment, a spreadsheet's note of its separator, and the fences and rules of Markdown.
_NOT_DATA = re.compile(r"\s*(?:#(?:\s|#|$)|sep=.\s*$|```|(?=.*[-=]{3})[-\s|:+=]*$)")
_NUMBER_GAP = r"[\d%]\s+[-−+]?\.?\d"
_SPELLINGS = str.maketrans(
    dict.fromkeys(map(ord, "“”„"), '"')
    | dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
    | {wide: chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_payoffs(self) -> bool:
        return not all(map(_is_words, self.filled))

    @property
    def has_corner(self) -> bool:
        """Whether the row starts as a header does: with a blank, or with the players' names."""
        return not self.cells[0] or "\\" in self.cells[0]

    def without(self, columns: int) -> "Row":
        return Row(self.line, self.cells[columns:])


@dataclass(frozen=True)
class Layout:
    separator: str
    body: list[Row]
    corner: str
    row_labels: list[str] | None
    column_labels: list[str] | None


def find_table(text: str) -> Layout:
    """Split the text into cells, and tell titles, labels and payoffs apart."""
    lines = dict(_lines(text))
    separator, gap = _separator(lines.values())
    rows = [Row(number, _split(line, separator, gap, number)) for number, line in lines.items()]
    above, body = _body([row for row in rows if row.cells])
    margin = min(row.cells.index(row.filled[0]) for row in body)
    body = [row.without(margin) for row in body]
    header = above[-1] if above else None
    if header and not any(header.cells[:margin]):
        header = header.without(margin)
    if len(body) > 1 and _is_header(body):
        header, labelled = body.pop(0), True
    else:
        heads_all = header and header.has_corner and len(header.cells) == len(body[0].cells)
        labelled = bool(heads_all) or _has_labels(body)
    row_labels = [row.cells[0] for row in body] if labelled else None
    body = _rectangular([row.without(labelled) for row in body], labelled)
    if not body[0].cells:
        raise ValueError(f"line {body[0].line} has a label and no payoffs: give one in every cell")
    corner, column_labels = _column_labels(header, body, labelled) if header else ("", None)
    if column_labels and len(column_labels) < len(body[0].cells):
        # Two cells under each label: the players' payoffs, side by side.
        pairs = (zip(row.cells[::2], row.cells[1::2], strict=True) for row in body)
        body = [Row(r.line, [*map("; ".join, p)]) for r, p in zip(body, pairs, strict=True)]
    _refuse_extras(body, row_labels, column_labels)
    return Layout(separator, body, corner, row_labels, column_labels)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    number = 1
    plain = "\n".join([*normalize("NFC", text).translate(_SPELLINGS).splitlines(), ""])
    for line in _LINE.findall(plain):
        if line.strip() and not _NOT_DATA.match(line):
            yield number, line.rstrip().replace("\n", " ")
        number += line.count("\n")


def _separator(lines: Iterable[str]) -> tuple[str, str]:
    """The mark between cells; if that is a space, also the pattern of the gap."""
    bare = [_PROTECTED.sub("0", line).strip() for line in lines]

    def usual(pattern: str, share: float = 0.5) -> bool:
        return sum(bool(re.search(pattern, line)) for line in bare) >= min(2, share * len(bare))

    for mark in "\t|;":
        if usual(re.escape(mark)):
            return mark, ""
    if usual(",") and not usual(rf"{_NUMBER_GAP}|[^\s,]\s\s+[^\s,]", share=1):
        return ",", ""
    # Columns that are lined up with wide gaps leave single spaces free for labels.
    pieces = (piece for line in bare for piece in line.split("  "))
    wide = usual("  ") and not any(re.search(_NUMBER_GAP, piece) for piece in pieces)
    return " ", r"\s\s+" if wide else r"\s+"


def _split(line: str, separator: str, gap: str, number: int) -> list[str]:
    if gap:
        # A space beside a comma, or on both sides of a sign, is inside a cell.
        line = re.sub(r"\s*,\s+|\s+[-−+*/\\]\s+", lambda m: re.sub(r"\s+", "\xa0", m[0]), line)
        line, separator = re.sub(gap, "\t", line.strip(), flags=re.ASCII), "\t"
    try:
        pieces = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"line {number} cannot be read: {error}") from None
    cells: list[str] = []
    for piece in pieces:
        # A separator inside brackets, as in (2, -5), does not end the cell.
        if cells and cells[-1][:1] in ("(", "[") and unclosed(cells[-1]):
            cells[-1] += separator + piece
        else:
            cells.append(piece.strip())
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def unclosed(cell: str) -> bool:
    return sum(map(cell.count, "([")) > sum(map(cell.count, ")]"))


def _is_pair(cell: str) -> bool:
    return bool(re.search("[,;]", cell))


def _is_words(cell: str) -> bool:
    """Whether a cell reads as a label. A lone small letter, as in 1 - a, is taken for a symbol."""
    if _is_pair(cell):
        return bool(re.search(r"[^\W\d]{2} +\w|:", cell))
    names = re.findall(r"[^\W\d_]+", re.sub(r"\d[eE](?=[-+−]?\d)", "", cell))
    return any(len(name) > 1 or not name.islower() for name in names) or not re.search(r"\w", cell)


def _body(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows above the payoffs, and the rows of payoffs. Notes below them are dropped."""
    widths = Counter(len(row.cells) for row in reversed(rows) if row.has_payoffs)
    if not widths:
        raise ValueError("there are no payoffs: give a line for each row, such as (3, 3), (0, 5)")
    [(width, _)] = widths.most_common(1)
    first = next(i for i, row in enumerate(rows) if row.has_payoffs and len(row.cells) >= width)
    above, body = list(rows[:first]), list(rows[first:])
    while len(body) > 1 and _is_note(body[-1]):
        body.pop()
    # A title such as "Shots, 2024" can be as wide as a table that has no labels.
    named = re.fullmatch(r"[A-Z][a-z]{2}[\w ]*", body[0].cells[0])
    rest_named = any(_is_words(row.filled[0]) for row in body[1:])
    if (
        len(body) > 1
        and named
        and not _is_header(body)
        and not (rest_named or _has_labels(body[1:]))
    ):
        above.append(body.pop(0))
    for row in above[:-1]:
        if not _is_words(row.filled[0]):
            raise _ragged(row, width, len(row.cells))
    for row in body:
        if not row.has_payoffs:
            raise ValueError(f"line {row.line} has no payoffs: give one table, with no words in it")
    return above, body


def _is_note(row: Row) -> bool:
    """Whether a row is a sentence, such as "Source: the 2024 season"."""
    return not row.has_payoffs and bool(re.search(":| ", row.filled[0]))


def _is_header(body: Sequence[Row]) -> bool:
    """Whether a first row that looks like payoffs is labels, such as prices, after a corner."""
    corner, *labels = body[0].cells
    if "\\" in corner or (labels and not corner and _has_labels(body[1:])):
        return True
    if _is_pair(body[-1].cells[-1]) and not any(map(_is_pair, body[0].cells)):
        return _has_labels(body[1:]) and bool(labels)
    # Among single numbers, a blank corner might be a lost payoff, unless both margins count up.
    return (
        (not corner or corner.istitle())
        and _count_up(labels)
        and _count_up([row.cells[0] for row in body[1:]])
    )


def _count_up(labels: Sequence[str]) -> bool:
    if not all(re.fullmatch(r"\d+(\.\d+)?|[a-z]", label) for label in labels):
        return False
    keys = [ord(label) if label.isalpha() else float(label) for label in labels]
    return len(keys) > 1 and (
        all(map(str.isalpha, labels)) or all(a < b for a, b in pairwise(keys))
    )


def _has_labels(body: Sequence[Row]) -> bool:
    firsts = [row.cells[0] for row in body]
    if len(body[0].cells) == 1:
        return False
    pairs = all(_is_pair(row.cells[-1]) for row in body) and not any(map(_is_pair, firsts))
    # Were the commas decimal, a first column of whole numbers would be payoffs.
    spaced = any(re.search(r"[,;] |[(\[]|,-", row.cells[-1]) for row in body)
    named = all(_is_words(first) or (pairs and first.isalpha()) for first in firsts)
    return named or (pairs and spaced)


def _rectangular(body: Sequence[Row], labelled: bool) -> list[Row]:
    """The rows without any wholly blank columns, once it is sure that they match."""
    width = max(len(row.cells) for row in body)
    used = [i for i in range(width) if any(any(row.cells[i : i + 1]) for row in body)]
    for row in body:
        if len(row.cells) < width:
            raise _ragged(row, width + labelled, len(row.cells) + labelled)
    return [Row(row.line, [row.cells[i] for i in used]) for row in body]


def _column_labels(
    header: Row, body: Sequence[Row], labelled: bool
) -> tuple[str, list[str] | None]:
    """The corner cell and the labels after it, if the row above the payoffs is not a title."""
    cells, corner, labels = body[0].cells, "", header.filled
    if labelled and header.cells[0] and (header.has_corner or len(labels) == len(cells) + 1):
        corner, *labels = labels
    pairs = all(map(_is_pair, cells)) and not any(map(_is_pair, labels))
    letters = all(map(str.isalpha, labels))
    if corner and len(labels) == len(cells) and _count_up(labels):
        return corner, labels
    if header.has_corner or not header.has_payoffs or (labelled and (pairs or letters)):
        halves = 2 * len(labels) == len(cells) > 2 and not re.search("[(;]|, ", "".join(cells))
        if halves or len(labels) == len(cells):
            return corner, labels
        if header.has_corner and len(labels) > 1:
            raise ValueError(
                f"line {header.line} has {len(labels)} labels, but the rows below it have "
                f"{len(cells)} cells of payoffs: give one label a column, and put each pair in "
                'quotes or brackets, as in "0, 1" or (0, 1)'
            )
    # A title may hold a year, but a row that lost a cell must not pass for a title.
    adjoining = labelled and header.line + 1 == body[0].line and len(header.filled) > 1
    if header.has_payoffs and (adjoining or not _is_words(header.filled[0])):
        raise _ragged(header, len(cells) + labelled, len(header.cells))
    return "", None


def _refuse_extras(body: Sequence[Row], *margins: list[str] | None) -> None:
    """Totals and remarks would pass for one more action."""
    for labels in margins:
        if labels and re.fullmatch("(grand )?totals?|sum|average", labels[-1], re.IGNORECASE):
            raise ValueError(
                f"{labels[-1]!r} looks like a summary: delete it, or rename the action"
            )
    for number, column in enumerate(zip(*(row.cells for row in body), strict=True), 1):
        if all(re.fullmatch(r"[^\W\d]{2,}(?: \w+)*", cell) for cell in column):
            raise ValueError(
                f"payoff column {number} holds only words, such as {column[0]!r}: delete it, "
                "or put it first if these are the labels"
            )


def _ragged(row: Row, needed: int, found: int) -> ValueError:
    return ValueError(
        f"line {row.line} has {several(found, 'cell')} where another has {needed}: "
        "give a payoff in every cell, and put a pair in quotes or brackets"
    )
