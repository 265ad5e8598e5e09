"""A random game, written as a person might and sometimes damaged, is read truly or refused."""

import csv
import io
import random
from fractions import Fraction

import openpyxl
import pytest

from gamelib import Game
from gamelib.matrix.formats.reading import parse
from gamelib.sheets import Ambiguous, CellError

NAMES = [
    ["Left", "Right", "Centre", "Stay"],
    ["Kick left", "Kick right", "Opt out", "Go long"],
    ["T", "M", "B", "X"],
    ["a1", "a2", "a3", "a4"],
    ["10", "20", "30", "40"],
    ["(2,0)", "(1,1)", "(0,2)", "(3,0)"],
    ["Côté", "Süd", "Łuk", "上"],
]
NUMBERS = [
    lambda rng: str(rng.randint(0, 9)),
    lambda rng: str(rng.randint(-30, 30)).replace("-", rng.choice("-−")),
    lambda rng: f"{rng.uniform(-5, 5):.2f}",
    lambda rng: str(Fraction(rng.randint(-9, 9), rng.choice([2, 3, 7]))),
    lambda rng: f"{rng.randint(0, 100)}%",
    lambda rng: f"${rng.randint(1, 900)}",
]
DAMAGE = ["", "?", "n/a", "1O", "03-avr", "$10m", "#REF!", "oops", "6 1", "4-2", "see below"]


def separated(mark):
    def write(rows):
        out = io.StringIO()
        csv.writer(out, delimiter=mark).writerows(rows)
        return out.getvalue()

    return write


def aligned(rows, pad=str.ljust):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(pad, row, widths)) + "\n" for row in rows)


def right_aligned(rows):
    return aligned(rows, str.rjust)


def markdown(rows):
    first, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([first, "|---" * len(rows[0]) + "|\n", *rest])


def latex(rows):
    lines = (" & ".join(row).replace("$", r"\$").replace("%", r"\%") + " \\\\\n" for row in rows)
    return "\\begin{tabular}{c|cc}\n" + "\\hline ".join(lines) + "\\end{tabular}\n"


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


WRITERS = [*map(separated, ",;\t"), aligned, right_aligned, markdown, latex]


def exactly(text):
    number = Fraction(text.replace("−", "-").strip("$%"))
    return number / 100 if text.endswith("%") else number


def table(rng):
    """A game, its cells, and whether the style is one that must never be refused."""
    height, width, number = rng.randint(2, 4), rng.randint(2, 4), rng.choice(NUMBERS)
    first, second = ([[number(rng) for _ in range(width)] for _ in range(height)] for _ in "ab")
    form = rng.choice(["{}", "{}", "{}, {}", "({}, {})", "({},{})", "{},{}"])
    rows = [list(map(form.format, *pair)) for pair in zip(first, second, strict=True)]
    tables = [[list(map(exactly, row)) for row in own] for own in (first, second)]
    game = Game.constant_sum(tables[0]) if form == "{}" else Game(*tables)
    names = rng.choice(NAMES)
    margins = rng.choice(["none", "both", "both", "players", "corner", "rows", "columns"])
    if names[0][0] in "1(" and margins not in ("none", "corner"):
        margins = "both"
    if margins not in ("none", "columns"):
        rows = [[name, *row] for name, row in zip(names, rows, strict=False)]
    if margins not in ("none", "rows"):
        corner = {"both": [""], "players": [""], "corner": ["Us \\ Them"], "columns": []}[margins]
        rows.insert(0, corner + names[:width])
    if margins == "players":
        rows = [["Kicker" if i == 1 else "", *row] for i, row in enumerate(rows)]
        rows.insert(0, ["", "", "Keeper", *[""] * (width - 1)])
    # Numbers in a margin that has no name of its own could be names.
    lopsided = form == "{}" and margins in ("rows", "columns")
    return game, rows, form != "{},{}" and not lopsided


def written(rng, rows):
    if rng.random() < 0.03:
        return workbook(rows)
    write = rng.choice(WRITERS)
    if write is latex:
        rows = [[cell.replace("\\", r"\backslash") for cell in row] for row in rows]
    title = rng.choice(["", "", "Our first game\n", "Table 2: the payoffs\n\n", "# draft\n"])
    note = rng.choice(["", "", "\nSource: class of 2024\n", "Payoffs are in points.\n"])
    return title + write(rows) + note


def readings(content, **options):
    """The payoffs under every answer to the reader's questions."""
    try:
        return [parse(content, **options).game.payoffs]
    except Ambiguous as asked:
        return [p for c in asked.choices for p in readings(content, **options, **c.options)]


@pytest.mark.parametrize("seed", range(4))
def test_a_sound_table_is_read_or_its_reading_is_offered(seed):
    rng = random.Random(seed)
    for _ in range(250):
        game, rows, ordinary = table(rng)
        content = written(rng, rows)
        try:
            assert parse(content).game.payoffs == game.payoffs, content
        except Ambiguous:
            # Where spaces part the cells, three words may be a title or three names.
            assert not ordinary or "Our first game" in content, content
            assert game.payoffs in readings(content), content


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_table_is_refused(seed):
    rng = random.Random(seed)
    for _ in range(250):
        game, rows, _ = table(rng)
        height, width = game.shape
        row, column = rng.randrange(height), rng.randrange(width)
        rows[row - height][column - width] = rng.choice(DAMAGE)
        content = written(rng, rows)
        with pytest.raises((CellError, Ambiguous)):
            pytest.fail(f"{content} was read as {parse(content).game.payoffs}")


def test_any_jumble_is_read_or_refused_in_plain_words():
    rng, refused = random.Random(0), 0
    pieces = [*'12,,;\t|  \n\n\n()[]"-/\\&#', "a", "L", "Left", "Total", "3, 4", "\\\\", "0.5"]
    for _ in range(1500):
        try:
            parse("".join(rng.choices(pieces, k=rng.randint(0, 14))))
        except ValueError:
            refused += 1
    assert 0 < refused < 1500
