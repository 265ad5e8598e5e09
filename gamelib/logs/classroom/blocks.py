"""A record's rows, cut into cells and parted into blocks: headings, and the rounds under them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelib.logs.classroom.words import NOTHING, Label, Words, kind_of, word
from gamelib.sheets import Row
from gamelib.sheets.aside import Aside

DOUBT = "could hold a round, or change who is who. Correct it, or leave it out."
_TOTAL = r"(?:grand |sub)?total|(?:sum|average|count|winner)\b|%"
# A title has one of these words, or is a key such as "H = heads".
_TITLE = r"\b(?:class|lesson|year|date|teacher|pennies|penalt\w+)\b|\b\w ?="
# A space parts two cells, but not in "Round 3", "no goal" or "Ana (hider)".
_CELL = r"(?i)(?:round|pair|player) \d+\b(?! \d)|no goal|n/a|(?:[^\s/(]| ?\([^)]*\))+|\("


class Block(NamedTuple):
    """Rows under one `header`. `tiers` are further headings, which give only roles or pairs."""

    header: Row
    tiers: list[Row]
    pair: str
    body: list[Row]


def in_cells(rows: Sequence[Row], words: Words) -> list[Row]:
    """Cut up lines that were typed with spaces and colons, and drop Markdown's rules."""
    cut: list[Row] = []
    for number, cells in reversed(rows):  # A heading is cut to fit the line below it.
        label, _, rest = cells[0].rpartition(":")
        typed = re.findall(_CELL, rest) if len(cells) == 1 else [rest.strip()]
        marks = [bool(words.choices_in(cell)) or word(cell) in NOTHING[4:] for cell in typed]
        start = marks.index(True) if any(marks) else len(typed)
        if any(marks) and not any(_is_prose(cell, words) for cell in typed[start:]):
            before, after = [f"{label}:", *typed[:start]] if label else typed[:start], typed[start:]
            named = any(words.label(cell).round is None for cell in before)
            if len(cells) == len(after) == 1 and len(words.choices_in(after[0])) == 2 and not named:
                after = words.choices_in(after[0])  # HT is the same round as H T.
            if len(after) == 3 and after[1] in "-–" and not label:
                after = [after[0], after[2]]
            before = before if all(map(str.isdigit, before)) else [" ".join(before)]
            cells = [*before, *after, *cells[1:]]
        elif len(cells) == 1 and not label and cut and _heads(typed, cut[-1], words):
            cells = typed
        if not re.fullmatch(r"[-=_:+ ]*[-=_]{3}[-=_:+ ]*|```\w*", "".join(cells)):
            cut.append(Row(number, cells))
    return cut[::-1]


def _is_prose(cell: str, words: Words) -> bool:
    known = words.choices_in(cell) or word(cell) in (*NOTHING, *words.results)
    return not known and bool(re.search("[a-z]{2}|=", word(cell)))


def _heads(cells: Sequence[str], below: Row, words: Words) -> bool:
    """Whether a line's words are headings, one for each cell of the next line."""
    roles = sum(bool(words.sides(cell)) for cell in cells)
    names = not roles and all(cell.istitle() for cell in cells)
    fits = len(cells) == len(below.cells) and any(map(words.is_choice, below.cells))
    return fits and (roles > 1 or names) and not re.search(_TITLE, word(" ".join(cells)))


def blocks(rows: Sequence[Row], words: Words, aside: Aside) -> Iterator[Block]:
    """Every row is a heading, is in a block's body, or is left out with a note or a question."""
    played = {r.number for r in rows if any(map(words.choices_in, r.cells)) and not _headed(r)}
    block, above, previous = Block(Row(0, []), [], "", []), list[Row](), 0
    begins, ends = min(played, default=0), max(played, default=0)
    for row in rows:
        cells = list(filter(None, row.cells))
        # Among the rounds, a row of unknown words is two slips unless a gap sets it apart.
        apart = not block.body or bool(above) or row.number > previous + 1
        remark = len(cells) == 1 and " " in cells[0] and apart and not begins < row.number < ends
        previous = row.number
        absent = any(word(cell) in NOTHING[1:] for cell in cells[1:])
        slips = len(cells) > 1 and all(len(cell) == 1 for cell in cells) and not cells[-1].isdigit()
        if row.number in played or absent or (slips and above):
            if above and block.body:
                yield block
            block, above = _under(above, block, words, aside) if above else block, []
            block.body.append(row)
        elif _section(row, words) or _is_heading(row, words, apart):
            above.append(row)
        elif remark or re.match(_TOTAL, word(cells[0])) or not (block.body or above):
            _leave_out(row, words, aside)
        elif above or (len(cells) == 1 and " " in cells[0]):
            raise aside.ask_row(row, DOUBT)
        else:
            block.body.append(row)
    if played:
        yield block
    for row in above:
        _leave_out(row, words, aside)


def _under(above: Sequence[Row], earlier: Block, words: Words, aside: Aside) -> Block:
    """The block that these rows open. Without headings of its own, it keeps the earlier ones."""
    sections = [row for row in above if _section(row, words)]
    tiers = [row for row in above if row not in sections and _is_tier(row, words)]
    width = max((len(row.cells) for row in tiers), default=0)
    others = [row for row in above if row not in sections + tiers and len(row.cells) >= width]
    headings = sorted(others, key=_headed)[-1:] + tiers[::-1] or [earlier.header, *earlier.tiers]
    for row in above:
        if row in headings + sections[-1:]:
            continue
        # Two rows of names, one above the other: the lower could be a round with two slips.
        if (
            row in others
            and len(row.cells) == len(headings[0].cells)
            and not (_headed(headings[0]) and row < headings[0])
        ):
            raise aside.ask_row(row, "and a row near it could each be the headings. Correct one.")
        _leave_out(row, words, aside)
    return Block(headings[0], headings[1:], _section(sections[-1], words) if sections else "", [])


def head(block: Block, index: int, words: Words) -> Label:
    """All that the headings say about a column of choices."""
    label = words.label(block.header.at(index))
    for tier in block.tiers:
        text = next(filter(None, reversed(tier.cells[: index + 1])), "")  # It may be merged.
        label = label.joined(Label(pair=f"Pair {text}") if _pairs(tier) else words.label(text))
    return label


def _leave_out(row: Row, words: Words, aside: Aside) -> None:
    text = word(" ".join(row.cells))
    results = sum(each.isalpha() and each in words.results for each in text.split())
    slip = (
        len(row.cells) == 1 and len(text.split()) == 2 and any(map(words.is_choice, text.split()))
    )
    if slip or results > 1 or not re.search(r"[^\W\d]{3}|\d[a-z]|%", text):
        raise aside.ask_row(row, DOUBT)
    aside.row(row)


def _section(row: Row, words: Words) -> str:
    """The pair that a line such as `Pair 2` or `Ana and Ben` announces."""
    cells = list(filter(None, row.cells))
    alone = len(cells) == 1 or (len(cells) == 2 and kind_of(cells[0]) == "pair")
    text = " ".join(cell.rstrip(":") for cell in cells)
    pair = words.label(text).pair or re.fullmatch(r"[A-Z]\w* (?:and|&|vs?\.?) [A-Z]\w*", text)
    return text if alone and pair and not words.sides(text) else ""


def _is_heading(row: Row, words: Words, apart: bool) -> bool:
    cells = list(filter(None, row.cells))
    if len(cells) == 1 or _headed(row) or _is_tier(row, words):
        return len(cells) > 1 or _headed(row)
    key = [words.is_role(cell) for cell in cells] == [True, False]  # As in "Hider, Ana".
    names = all(len(cell) > 1 and not cell[0].isdigit() for cell in cells)
    rounds = [cell for cell in cells if cell.isdigit()][:3] == ["1", "2", "3"]
    title = re.search(f"{_TITLE}|^(?:{_TOTAL})", word(" ".join(cells)))
    return apart and (names or rounds) and not (key or title)


def _is_tier(row: Row, words: Words) -> bool:
    labels = [words.label(cell) for cell in row.cells if cell and not kind_of(cell)]
    return _pairs(row) or (len(labels) > 1 and all(not x.name and x.round is None for x in labels))


def _pairs(row: Row) -> bool:
    """A row such as `Pair, 1, 2, 1, 2`, in which every label is there twice."""
    first, *labels = filter(None, row.cells)
    twice = len(labels) == 2 * len(set(labels)) > 0
    return kind_of(first) == "pair" and twice and not any(map(kind_of, labels))


def _headed(row: Row) -> bool:
    # "No" and "Kick" are also a result and a role, so they do not make a row the header.
    return any(kind_of(cell) for cell in row.cells if word(cell) not in ("no", "kick"))
