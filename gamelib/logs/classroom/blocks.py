"""A record's rows, parted into headings, the rows under them, and what is neither."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gamelib.logs.classroom.words import NOTHING, TITLE, TOTALS, Label, Words, kind_of, word
from gamelib.sheets import Row
from gamelib.sheets.aside import Aside

DOUBT = "could hold a round, or change who is who. Correct it, or leave it out."


@dataclass
class Block:
    """Rows under one `header`. `tiers` are further headings, which give only roles or pairs."""

    header: Row
    tiers: list[Row]
    pair: str = ""
    body: list[Row] = field(default_factory=list)

    def head(self, index: int, words: Words) -> Label:
        label = words.label(self.header.at(index))
        for tier in self.tiers:
            # A tier's cell often spans the columns to its right.
            text = next(filter(None, reversed(tier.cells[: index + 1])), "")
            pairs = _numbers_pairs(tier)
            label = label.joined(Label(pair=f"Pair {text}") if pairs else words.label(text))
        return label


def blocks(rows: Sequence[Row], words: Words, aside: Aside) -> Iterator[Block]:
    played = {row.number for row in rows if any(map(words.holds, row.cells)) and not _headed(row)}
    block, waiting, previous, last = None, [], 0, max(played, default=0)
    for row in rows:
        first, *others = filter(None, row.cells)
        if row.number not in played:
            remark = row.number > last and not others and " " in first
            if block and (remark or re.match(TOTALS, word(first))):
                _leave_out(row, words, aside)
            elif not block or waiting or _opens(row, words, after_gap=row.number > previous + 1):
                waiting.append(row)
            else:
                block.body.append(row)
        else:
            if block and waiting:
                yield block
            if not block or waiting:
                block, waiting = _under(waiting, block, words, aside), []
            block.body.append(row)
        previous = row.number
    if block:
        yield block
        for row in waiting:
            _leave_out(row, words, aside)


def _under(above: Sequence[Row], earlier: Block | None, words: Words, aside: Aside) -> Block:
    """The block that these rows open. Without headings of its own, it keeps the earlier ones."""
    sections = [row for row in above if _section(row, words)]
    wide = [row for row in above if row not in sections and _could_head(row, words)]
    # Two lines such as "Hider, Ana" and "Guesser, Ben" are a key, and say nothing of columns.
    key = [row for row in wide if [words.is_role(cell) for cell in row.cells] == [True, False]]
    wide = [row for row in wide if len(key) < 2 or row not in key]
    tiers = [row for row in wide if _is_tier(row, words)]
    width = max((len(row.cells) for row in tiers), default=0)
    others = [
        row
        for row in wide
        if row not in tiers
        and (not tiers or _wordy(row) or _headed(row))
        and len(row.cells) >= width
    ]
    ranked = sorted(others, key=lambda row: (_headed(row), len(row.cells), _wordy(row)))
    header = ranked[-1] if ranked else tiers.pop() if tiers else Row(0, [])
    block = Block(header, tiers)
    start = max(row.number for row in [block.header, *tiers])
    if earlier and not start:
        block = Block(earlier.header, earlier.tiers)
    block.pair = _section(sections[-1], words) if sections else ""
    for row in above:
        if row in (block.header, *tiers, *sections[-1:]):
            continue
        if 0 < start < row.number or _absent(row):
            block.body.append(row)
        else:
            _leave_out(row, words, aside)
    return block


def _leave_out(row: Row, words: Words, aside: Aside) -> None:
    parts = [part for cell in row.cells if cell for part in words.parts(cell)]
    codes = all(len(part) == 1 or part.isdigit() for part in parts)
    results = sum(part.isalpha() and word(part) in words.results for part in parts)
    if codes or results > 1 or sum(map(words.is_choice, parts)) >= min(2, len(parts) / 2):
        raise aside.ask_row(row, DOUBT)
    aside.row(row)


def _opens(row: Row, words: Words, after_gap: bool) -> bool:
    """Whether a row among the rounds starts a new block."""
    names = after_gap and _could_head(row, words) and _wordy(row)
    return names or _headed(row) or _is_tier(row, words) or bool(_section(row, words))


def _section(row: Row, words: Words) -> str:
    """The pair that a line such as `Pair 2` or `Ana and Ben` announces."""
    cells = list(filter(None, row.cells))
    alone = len(cells) == 1 or (len(cells) == 2 and kind_of(cells[0]) == "pair")
    text = " ".join(cell.rstrip(":") for cell in cells)
    pair = words.label(text).pair or re.fullmatch(r"[^\W\d]+ (?:and|&) [^\W\d]+", text)
    return text if alone and pair and not words.sides(text) else ""


def _could_head(row: Row, words: Words) -> bool:
    cells = list(filter(None, row.cells))
    a_round = cells[0].isdigit() and not all(map(str.isdigit, cells))
    title = re.search(TITLE, word(" ".join(cells))) and not _is_tier(row, words)
    return _headed(row) or (len(cells) > 1 and not (a_round or title or _absent(row)))


def _is_tier(row: Row, words: Words) -> bool:
    labels = [words.label(cell) for cell in row.cells if cell and not kind_of(cell)]
    only = all(not label.name and label.round is None for label in labels)
    return _numbers_pairs(row) or (only and len(labels) > 1)


def _numbers_pairs(row: Row) -> bool:
    """A row such as `Pair, 1, 2, 1, 2`, in which every label is there twice."""
    first, *labels = filter(None, row.cells)
    return kind_of(first) == "pair" and len(labels) == 2 * len(set(labels)) > 0


def _headed(row: Row) -> bool:
    # "No" and "Kick" are also a result and a role, so they do not make a row the header.
    return any(kind_of(cell) for cell in row.cells if word(cell) not in ("no", "kick"))


def _wordy(row: Row) -> bool:
    return all(len(cell) > 1 and not cell.isdigit() for cell in row.cells if cell)


def _absent(row: Row) -> bool:
    return any(word(cell) in NOTHING[1:] for cell in row.cells)
