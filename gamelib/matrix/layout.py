"""Finding the table in typed or saved text: its separator, its labels and its cells."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

_PROTECTED = re.compile(r'"[^"]*"|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]')
_NOT_DATA = re.compile(r"\s*(?:\"?#(?![\dA-Z/]+[!?]?(?:\W|$))|sep=.\s*$|[\s|:+=]*[-=]{3}[-\s|:+=]*$)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_SPELLINGS = str.maketrans({"“": '"', "”": '"', "„": '"', "，": ",", "；": ";"} | _INVISIBLE)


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
    lines = [
        (number, line)
        for number, line in enumerate(text.translate(_SPELLINGS).splitlines(), 1)
        if line.strip() and not _NOT_DATA.match(line)
    ]
    separator, gap = _separator([line for _, line in lines])
    rows = [Row(number, _split(line, separator, gap, number)) for number, line in lines]
    above, body = _body([row for row in rows if row.cells])
    margin = min(row.cells.index(row.filled[0]) for row in body)
    body = [row.without(margin) for row in body]
    if len(body) > 1 and _is_header(body):
        header: Row | None = body.pop(0)
        labelled = True
    else:
        header = above.pop() if above else None
        if header and not any(header.cells[:margin]):
            header = header.without(margin)
        labelled = _has_labels(body)
    row_labels = [row.cells[0] for row in body] if labelled else None
    body = _rectangular([row.without(labelled) for row in body], labelled)
    corner, column_labels = _column_labels(header, body, labelled)
    if column_labels and 2 * len(column_labels) == len(body[0].cells):
        # Two cells under each label: the players' payoffs, side by side.
        joint = ", " if separator == "," else "; "
        pairs = (zip(row.cells[::2], row.cells[1::2], strict=True) for row in body)
        body = [Row(r.line, [*map(joint.join, p)]) for r, p in zip(body, pairs, strict=True)]
    elif header and not column_labels and header.has_payoffs:
        # A title may hold a year, but a row that lost a cell must not pass for a title.
        beside = header.line + 1 == body[0].line and len(header.filled) > 1
        if not _is_words(header.filled[0]) or (labelled and beside):
            raise _ragged(header, len(body[0].cells) + labelled, len(header.cells))
    return Layout(separator, body, corner, row_labels, column_labels)


def _separator(lines: Sequence[str]) -> tuple[str, str]:
    """The mark between cells; if that is a space, also the pattern of the gap."""
    bare = [_PROTECTED.sub("0", line).strip() for line in lines]

    def usual(pattern: str) -> bool:
        count = sum(bool(re.search(pattern, line)) for line in bare)
        return count >= min(2, len(bare) / 2)

    for mark in "\t|;":
        if usual(re.escape(mark)):
            return mark, ""
    if usual(",") and not usual(r"[\d%]\s+[-−+]?\.?\d(?!\d*/\d+\s*(?:,|$)(?<!,))|,\s*\w+\s\s+\w+,"):
        return ",", ""
    wide = usual(r"[^\s,]\s\s+\S") and not any(re.search(r"[\d%] [-−]?\d+(,|\s|$)", b) and not re.search(r"[^\W\d] \d", b) for b in bare)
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
        return bool(re.search(r"[^\W\d] +[^\W\d]|:", cell))
    names = re.findall(r"[^\W\d_]+", re.sub(r"\d[eE](?=[-+−]?\d)", "", cell))
    return any(len(name) > 1 or not name.islower() for name in names) or not re.search(r"\w", cell)


def _body(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of payoffs, and those above them. Notes below them are dropped."""
    data = [row for row in rows if row.has_payoffs]
    if not data:
        raise ValueError("there are no payoffs: give a line for each row, such as (3, 3), (0, 5)")
    [(width, _)] = Counter(len(row.cells) for row in reversed(data) if not _is_note(row)).most_common(1) or [(1, 0)]
    first = next(i for i, row in enumerate(rows) if row.has_payoffs and len(row.cells) >= width)
    above, body = list(rows[:first]), list(rows[first:])
    while len(body) > 1 and len(body[-1].cells) != width and _is_note(body[-1]):
        body.pop()
    for row in above[:-1]:
        if not _is_words(row.filled[0]):
            raise _ragged(row, width, len(row.cells))
    for row in body:
        if not row.has_payoffs:
            raise ValueError(f"line {row.line} has no payoffs: give one table, with no words in it")
    return above, body


def _is_note(row: Row) -> bool:
    """Whether a row is a sentence, such as "Source: the 2024 season"."""
    sentence = _is_words(row.filled[0]) and re.search(r":| .* ", row.filled[0] + " " * (len(row.filled) == 1))
    return bool(sentence) and all(map(_is_words, row.filled[1:]))


def _is_header(body: Sequence[Row]) -> bool:
    """Whether a first row that looks like payoffs is labels, such as prices, after a corner."""
    corner, *labels = body[0].cells
    if "\\" in corner or (labels and not corner and _has_labels(body[1:])):
        return True
    if _is_pair(body[-1].cells[-1]) and not any(map(_is_pair, body[0].cells)):
        return _has_labels(body[1:]) and bool(labels)
    # Among single numbers, a blank corner might be a lost payoff, unless both margins count up.
    return not corner and _count_up(labels) and _count_up([row.cells[0] for row in body[1:]])


def _count_up(labels: Sequence[str]) -> bool:
    if not all(re.fullmatch(r"\d+(\.\d+)?|[a-z]", label) for label in labels):
        return False
    keys = [ord(label) if label.isalpha() else float(label) for label in labels]
    return len(keys) > 1 and (all(map(str.isalpha, labels)) or all(a < b for a, b in pairwise(keys)))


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
    header: Row | None, body: Sequence[Row], labelled: bool
) -> tuple[str, list[str] | None]:
    """The corner cell and the labels after it, if the row above the payoffs is not a title."""
    if header is None:
        return "", None
    width, labels = len(body[0].cells), header.filled
    cornered = not header.cells[0] or "\\" in header.cells[0]
    numbers = not cornered and not any(map(_is_words, labels))
    if numbers and not (labelled and all(map(_is_pair, body[0].cells)) and not any(map(_is_pair, labels))):
        if not (labelled and all(map(str.isalpha, labels))):
            return "", None
    if labelled and header.cells[0] and len(labels) > 1 and (cornered or len(labels) == width + 1):
        corner, *labels = labels
    else:
        corner = ""
    halves = 2 * len(labels) == width and len(labels) > 1
    if halves and not any(re.search(r"[(;]|, ", cell) for cell in body[0].cells):
        return corner, labels
    if len(labels) == width and (cornered or not header.has_payoffs or numbers):
        return corner, labels
    if len(labels) > 1 and cornered:
        raise ValueError(
            f"line {header.line} has {len(labels)} labels, but the rows below it have {width} "
            'cells of payoffs: put each pair in quotes or brackets, as in "0, 1" or (0, 1)'
        )
    return "", None


def _ragged(row: Row, needed: int, found: int) -> ValueError:
    return ValueError(
        f"line {row.line} has {found} cell{'s' * (found != 1)} where another has {needed}: "
        "give a payoff in every cell, and put a pair in quotes or brackets"
    )
