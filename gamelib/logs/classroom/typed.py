"""Lines that were typed with spaces and colons, cut into cells."""

import re
from collections.abc import Sequence

from gamelib.logs.classroom.words import BETWEEN, NOTHING, PROSE, TITLE, Words, kind_of, word
from gamelib.sheets import Row

# A space parts two cells, but not in "Round 3", "no goal" or "Ana (hider)".
_CELL = r"(?i)(?:round|pair|kick|player) \d+\b(?! \d)|no goal|[^\s(]+(?: ?\([^)]*\))?|\S+"
_RULE = r"[-=_:+ ]*[-=_]{3}[-=_:+ ]*|```\w*"  # Markdown's rules and fences.


def in_cells(rows: Sequence[Row], words: Words) -> list[Row]:
    rows = [row for row in rows if not re.fullmatch(_RULE, "".join(row.cells))]
    cut = [_cut(row, words) for row in rows]
    counts = [_count(row.cells, words) for row in cut]
    long = sum(count > 2 for count in counts) > sum(0 < count <= 2 for count in counts)
    alone = [len(row.cells) == 1 and not count for row, count in zip(cut, counts, strict=True)]
    # Names may be on lines of their own, each above that player's choices.
    names = {i for i, row in enumerate(cut[1:]) if long and alone[i] and words.holds(row.at(0))}
    names = {i for i in names if len(names) > 1 and not words.label(cut[i].at(0)).pair}
    found, headed, name = [], False, ""
    for index, (number, cells) in enumerate(cut):
        below = cut[index + 1].cells if index + 1 < len(cut) else []
        opens = not index or not counts[index - 1] or number > cut[index - 1].number + 1
        if alone[index] and _heads(heading := _tokens(cells[0]), below, words, opens):
            cells, headed = heading, True
        elif index in names:
            name = cells[0]
            continue
        elif long and counts[index] and len(rows[index].cells) == 1 and not headed:
            start = next(i for i, cell in enumerate(cells) if words.holds(cell))
            cells, name = [" ".join(cells[:start]) or name, *cells[start:]], ""
        else:
            headed = headed or (len(cells) > 1 and any(map(kind_of, cells)))
        found.append(Row(number, cells))
    return found


def _cut(row: Row, words: Words) -> Row:
    label, _, rest = row.cells[0].rpartition(":")
    typed = len(row.cells) == 1 and not words.is_choice(rest)
    cells = _tokens(rest) if typed else [rest.strip()]
    absent = cells and word(cells[-1]) in NOTHING[1:]
    remark = sum(len(cell) > 3 and not words.holds(cell) for cell in cells[-2:]) == 2
    if remark or re.search(PROSE, word(rest)) or not (_count(cells, words) or absent):
        return row
    if typed and _count(cells, words) == 2:  # HT is the same round as H T.
        cells = [part for cell in cells for part in words.choices_in(cell)]
    return Row(row.number, [*filter(None, [label]), *cells, *row.cells[1:]])


def _tokens(text: str) -> list[str]:
    if re.fullmatch(r"(?:\S+ )?\w+ [-–] \w+", text.strip()):
        text = re.sub(" [-–] ", " ", text)
    return re.findall(
        _CELL, re.sub(rf"(?i)\bn/a\b|({BETWEEN})", lambda m: " " if m[1] else "-", text)
    )


def _count(cells: Sequence[str], words: Words) -> int:
    return sum(len(words.parts(cell)) for cell in cells if words.holds(cell))


def _heads(heading: Sequence[str], below: Sequence[str], words: Words, opens: bool) -> bool:
    """Whether a line's words are headings, one for each cell of the next line."""
    if re.search(rf"{TITLE}|{PROSE}|\b(?:first|second|last|and)\b|&", word(" ".join(heading))):
        return False
    if [words.is_role(cell) for cell in heading] == [True, False]:  # As in "Hider: Ana".
        return False
    known = any(kind_of(cell) or words.sides(cell) for cell in heading)
    names = opens and all(words.is_choice(cell) or not cell[:1].isalpha() for cell in below)
    return (known or names) and len(heading) == len(below) > 1 and _count(below, words) > 0
