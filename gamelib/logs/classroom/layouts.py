"""Which of the four layouts a block has. Where its headings and labels do not say, we ask."""

import re
from collections import Counter

from gamelib.logs.classroom.blocks import DOUBT
from gamelib.logs.classroom.columns import Columns
from gamelib.logs.classroom.words import NOTHING, Label, word
from gamelib.sheets import Ambiguous, Choice
from gamelib.sheets.aside import Aside

LAYOUTS = {
    "columns": "Each column is a player",
    "rows": "Each row is a player",
    "letters": "Each two letters are one round",
    "choices": "Each row is one choice",
}


def layout_of(columns: Columns, aside: Aside, asked: str) -> str:
    body = columns.block.body
    if not columns.heads:
        row = next(row for row in body if any(map(columns.words.holds, row.cells)))
        raise row.fault(None, "no column is mostly choices: give each player's a column")
    fitting = _fitting(columns)
    if asked not in fitting and len(fitting) > 1:
        question = f"How are the choices from row {body[0].number} laid out?"
        if len(columns.heads) == 1 and "columns" in fitting:
            question += " If a player's run over several lines, put their name before the first."
            fitting.remove("columns")
        raise Ambiguous(question, [Choice(LAYOUTS[each], {"layout": each}) for each in fitting])
    layout = asked if asked in fitting else fitting[0]
    _check(columns, aside, layout)
    return layout


def _fitting(columns: Columns) -> list[str]:
    words, heads, of = columns.words, columns.heads.values(), columns.of
    lines = list(columns.lines(fill_names=False))
    cells = [cell for line in lines for cell in line.row.cells if words.holds(cell)]
    size = Counter(len(words.parts(cell)) for cell in cells).most_common(1)[0][0]
    two_singles = len(heads) == 2 and size == 1

    # What the columns say: they are rounds if they are numbered, and otherwise may be players.
    numbered = all(head.round is not None for head in heads)
    headed = len(heads) > 1 and not numbered and Label() not in heads
    # What the rows say: a row with a name or a role may be a player.
    roles = any(line.about.side is not None for line in lines if len(line.people) < 2)
    labelled = [bool(line.label.name) for line in lines]
    named = roles or of["name"] or 2 * sum(labelled) > len(lines) or (size > 2 and labelled[0])

    if headed and (
        any(head.side is not None for head in heads) or (roles and two_singles and of["name"])
    ):
        return ["columns"]
    if size == 2 and not roles:
        rounds = numbered or all(head.pair for head in heads) or len(of["name"]) == 2
        if rounds or (len(heads) == 1 and not named):
            return ["letters"]
        return ["columns" if headed else "rows", "letters"]
    if len(heads) == 1 and size == 1:
        return ["choices"]
    if len(heads) == 1:
        return ["rows"] if named or of["pair"] or len(lines) < 3 else ["rows", "columns"]
    if numbered and (named or (of["pair"] and not of["round"])):
        return ["rows"]
    if two_singles and len(of["name"] + of["partner"] + of["label"]) == 2:
        return ["columns"]
    if headed or (of["round"] and size == 1):
        return ["columns", "rows"] if named and not of["round"] else ["columns"]
    if two_singles and not (named or numbered):
        return ["columns"]
    if roles or (named and not two_singles) or (len(lines) == 2 and not two_singles):
        return ["rows"]
    return ["columns", "rows"]


def _check(columns: Columns, aside: Aside, layout: str) -> None:
    """Refuse whatever the layout would pass over, though it could matter."""
    words, block, of = columns.words, columns.block, columns.of
    one_round = layout != "rows" and len(columns.heads) <= (2 if layout == "columns" else 1)
    spare = of["result"][1:] if one_round else of["result"]
    if layout == "columns":
        spare = spare + (of["role"] if one_round else of["pair"] + of["name"] + of["role"])
    if spare:
        doubt = "does not say whose choices it is about. Give each pair its own rows."
        raise aside.ask_column(block.header, spare[0], doubt)
    if layout == "rows":
        return
    for row in block.body:
        first, *others = filter(None, row.cells)
        remark = re.search("[a-z]{3}", word(first)) and words.label(first).round is None
        if remark and not (others or words.holds(first) or word(first) in NOTHING):
            raise aside.ask_row(row, DOUBT)
    for index in of["label"]:
        played = [row for row in block.body if any(map(words.holds, row.cells))]
        unnumbered = [row for row in played if words.label(row.at(index)).round is None]
        if 0 < len(unnumbered) < len(played):
            raise unnumbered[0].fault(index, "other rows have a round number here: give it one")
