"""The ways in which a table's rows can be laid out, and which of them these rows allow."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gamelib.matrix.formats.cells import is_pair, is_symbol, is_words
from gamelib.matrix.formats.margins import Frame, filled, is_corner, is_name
from gamelib.prose import listed
from gamelib.sheets import Row

# Whether the first row, and the first column, name actions.
NAMED = {
    "both-names": (True, True),
    "row-names": (False, True),
    "column-names": (True, False),
    "no-names": (False, False),
}
_SUMMARY = re.compile(
    r"(?i)((row|col(umn)?|grand|sub) ?)?(totals?|sums?|average|avg|mean|(min|max)(imum|ima)?)\W*"
    r"|m(axi|ini)m(in|ax)|Σ"
)


@dataclass(frozen=True)
class Layout:
    """Which cells are payoffs, which are names, and the options that ask for just this."""

    options: dict[str, str]
    body: list[Row]  # whole rows, with payoffs in the columns of `span`
    span: range
    header: Row | None = None  # its cells line up with the body's
    sure: bool = True  # If not, it is offered but never taken unasked.
    halves: bool = False  # two cells under each name
    left_out: str = ""

    @property
    def column_names(self) -> list[str]:
        step = 2 if self.halves else 1
        return [self.header.at(i) for i in self.span[::step]] if self.header else []

    @property
    def row_names(self) -> list[str]:
        return [row.cells[0] for row in self.body] if self.span.start else []


def layouts(frame: Frame, asked: str | None) -> Iterator[Layout]:
    stacked = _stacked(frame)
    if stacked and asked in (None, "two-matrices"):
        yield stacked
        if stacked.sure:
            return
    possible = [
        n for n, (top, side) in NAMED.items() if len(frame.rows) > top and frame.width > side
    ]
    verdicts = {n: n == asked or (None if asked else _allowed(frame, *NAMED[n])) for n in possible}
    allowed = {name: sure for name, sure in verdicts.items() if sure is not None}
    for name, sure in (allowed or dict.fromkeys([] if asked else possible, False)).items():
        layout = replace(_named(frame, name), sure=sure)
        yield from [layout] if frame.saved else _with_summaries(layout)


def _named(frame: Frame, name: str) -> Layout:
    top, side = NAMED[name]
    first, span = frame.rows[0], range(side, frame.width)
    if not top:
        return Layout({"layout": name}, frame.rows, span)
    cells, names = first.cells, [cell for cell in first.cells[side:] if cell]
    names = names[::2] if names[::2] == names[1::2] else names
    spread = is_corner(cells[0]) or cells[side::2] == names
    if halves := spread and 2 * len(names) == len(span) > 2:
        cells = [*cells[:side], *(name for name in names for _ in range(2))]
    elif side and len(cells) == len(span) and not is_corner(cells[0]):
        cells = ["", *cells]
    return Layout({"layout": name}, frame.rows[1:], span, Row(first.number, cells), halves=halves)


def _allowed(frame: Frame, top: bool, side: bool) -> bool | None:
    """Whether the margins allow a layout: surely, perhaps (False), or not at all (None)."""
    first, *below = frame.rows
    corner = first.cells[0]
    lost = not corner and len(below) == 1 and frame.width == 2 and not is_name(first.cells[-1])
    if is_corner(corner) and below and not lost:
        return True if top and side else None
    sizes = [str(len(below)), str(frame.width)]
    if below and first.cells == sizes and below[0].number > first.number + 1 and not (top or side):
        return False  # The first line may give the table's size.
    short = top and side and len(first.cells) == frame.width - 1
    across = filled(first)[side and not short :]
    down = [row.cells[0] for row in frame.rows[top:]]
    inner = {cell for row in below or [first] for cell in row.cells[1:]}
    # How many actions the other player would have, were a margin names.
    margins = (top, across, len(below)), (side, down, frame.width - 1)
    verdicts = []
    for named, cells, others in margins:
        kind = _kind(cells, inner, others)
        if kind == "numbers" and named:
            same = across == down
            if not (top and side and (same or is_words(corner) or (short and is_name(corner)))):
                return None
            verdicts.append(same and is_words(corner))
        elif kind == ("payoffs" if named else "names"):
            # Letters after a row's name may as well be its payoffs.
            letters = not named and side and cells is across and all(map(is_symbol, cells))
            alike = is_symbol(corner) == is_symbol(down[-1]) and cells != down[1:]
            if not (letters and alike and len(first.cells) == frame.width):
                return None
    return all(verdicts)


def _kind(cells: Sequence[str], inner: set[str], others: int) -> str:
    """What a margin holds: "names", "payoffs", or "letters" or "numbers" that could be either."""
    if not cells or not others:
        return "payoffs"
    if all(map(is_name, cells)) and any(map(is_words, cells)):
        return "names"
    if len(set(cells)) < len(cells):
        return "payoffs"
    if inner and all(map(is_pair, inner)) and not any(map(is_pair, cells)):
        # Were the commas decimal, whole numbers beside them would be payoffs.
        surely_pairs = all(re.search(r"[(\[;]|, ", cell) for cell in inner)
        if (surely_pairs or all(map(str.isalpha, cells))) and others * len(cells) > 1:
            return "names"
    if others < 2 or len(cells) < 2:
        return "payoffs"
    if all(map(is_name, cells)):
        return "letters" if re.search(r"[^\W\deE]", "".join(inner)) else "names"
    numerals = [re.fullmatch(r"[$€£¥]?(-?\d+\.?\d*) ?[%€]?", cell) for cell in cells]
    values = [float(numeral[1]) for numeral in numerals if numeral]
    ordered = values in (sorted(values), sorted(values, reverse=True))
    return "numbers" if all(numerals) and (ordered or min(values) >= 0) else "payoffs"


def _stacked(frame: Frame) -> Layout | None:
    """Each player's matrix in turn, after a line with their size, as lrsnash takes them."""
    first, *rest = frame.rows
    sized = first.cells == [str(len(rest) // 2), str(frame.width)] and len(rest) % 2 == 0
    rows = rest if sized else frame.rows
    gaps = [i for i, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1]
    parted = gaps == [len(rows) / 2] and len(rows) > 2
    if not rows or not (sized or parted) or is_corner(first.cells[0]) or is_words(first.cells[0]):
        return None
    sure = sized and (parted or frame.width != 2)
    if not sure and len(rows) < 4:
        return None
    return Layout({"layout": "two-matrices"}, rows, range(frame.width), sure=sure)


def _with_summaries(layout: Layout) -> Iterator[Layout]:
    """A last row or column with a name such as Total is a summary or an action: the user says."""
    rows, columns = _summaries(layout.row_names), _summaries(layout.column_names)
    if not (rows or columns):
        yield layout
        return
    stop = layout.span.stop - len(columns) * (2 if layout.halves else 1)
    body = [Row(n, cells[:stop] + cells[layout.span.stop :]) for n, cells in layout.body]
    yield replace(
        layout,
        options=layout.options | {"summaries": "skip"},
        body=body[: len(body) - len(rows)],
        span=range(layout.span.start, stop),
        header=layout.header and Row(layout.header.number, layout.header.cells[:stop]),
        sure=False,
        left_out=listed(map(repr, dict.fromkeys([*rows, *columns]))),
    )
    yield replace(layout, options=layout.options | {"summaries": "actions"}, sure=False)


def _summaries(names: list[str]) -> list[str]:
    kept = len(names)
    while kept > 1 and _SUMMARY.fullmatch(names[kept - 1]):
        kept -= 1
    return names[kept:]
