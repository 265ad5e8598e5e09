"""A problem set as files that need nothing else: the sheets, the worked key and the answers."""

import csv
import re
from collections.abc import Iterable, Iterator
from html import escape
from io import StringIO
from math import ceil
from pathlib import Path

from gamelib.course.problems.problem import Problem
from gamelib.course.problems.sheets import ProblemSet
from gamelib.course.problems.writing import with_decimal
from gamelib.matrix.typeset import Html, html_table
from gamelib.sheets import write_new

FILES = {
    "sheets.html": "the sheets, to open in a browser and print",
    "key.html": "the working for each sheet, and the usual slips",
    "answers.html": "every answer, in one table to mark from",
    "answers.csv": "the same, for a spreadsheet",
}
ON_A_PAGE = 5  # problems, with room to work, on A4 or US Letter
ACROSS = 10  # columns of answers
TITLE = "Keep Them Guessing"
LONGEST_TITLE = 60
NAME_LINE = (
    '<div class="name"><p class="blank">Name</p><p>Show your working. Give a fraction, '
    "a decimal or a percentage. If you round, keep three significant figures.</p></div>"
)


def files(
    problems: ProblemSet, title: str = TITLE, *, double_sided: bool = False
) -> dict[str, str]:
    """The text of each file, by its name."""
    check_title(title)
    contents = (
        _document(title, "sheets", _sheets(problems, title, double_sided)),
        _document(f"{title}: worked key", "key", _key(problems, title)),
        _document(f"{title}: answers", "answers", _answers(problems, title)),
        _spreadsheet(problems),
    )
    return dict(zip(FILES, contents, strict=True))


def save(
    problems: ProblemSet, folder: str | Path, title: str = TITLE, *, double_sided: bool = False
) -> None:
    """Write the four files. If one of them is there already, write nothing."""
    contents = files(problems, title, double_sided=double_sided)
    write_new(
        {Path(folder, name): text.encode(errors="replace") for name, text in contents.items()}
    )


def check_title(title: str) -> None:
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"a title has at most {LONGEST_TITLE} characters, not {len(title)}")


def sides(problems: ProblemSet, double_sided: bool = False) -> int:
    """The sides of paper that each student gets. On both sides, no leaf may be shared."""
    filled = ceil(len(problems.kinds) / ON_A_PAGE)
    return filled + filled % 2 if double_sided else filled


def prompt_html(problem: Problem) -> str:
    table = problem.table.html() if problem.table else ""
    return f'<div class="gl-prompt"><p>{_typeset(problem.prompt)}</p>{table}</div>'


def solution_html(problem: Problem) -> str:
    steps = "".join(f"<li>{_typeset(step)}</li>" for step in problem.steps)
    return f'<ul class="gl-steps">{steps}</ul><p>Answer: <b>{problem.answer}</b></p>'


def _typeset(text: str) -> str:
    """Plain text as HTML, with its letters of algebra in italics."""
    safe = escape(text, quote=False).replace("'", "’")
    return re.sub(r"(?<![A-Za-z’])(ht|[bhpqt])(?![A-Za-z])", r"<i>\1</i>", safe)


def _document(title: str, style: str, body: Iterable[str]) -> str:
    css = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(title)}</title><style>\n{css}</style></head><body class="{style}">\n'
        + "\n".join(body)
        + "\n</body></html>\n"
    )


def _header(title: str, label: str, seed: int | None = None) -> str:
    # The seed makes the key, so it is left off the students' pages.
    made = "" if seed is None else f" · seed {seed}"
    return f"<header><h1>{escape(title)}</h1><p><b>{label}</b>{made}</p></header>"


def _numbered(problems: ProblemSet, sheet: Iterable[Problem]) -> Iterator[tuple[str, Problem]]:
    for number, (kind, problem) in enumerate(zip(problems.kinds, sheet, strict=True), 1):
        yield f"<h2>{number}. {kind.title} <small>chapter {kind.chapter}</small></h2>", problem


def _sheets(problems: ProblemSet, title: str, double_sided: bool) -> Iterator[str]:
    # We break the pages ourselves, so that every student gets as many and each has its number.
    size, total = ceil(len(problems.kinds) / sides(problems)), sides(problems, double_sided)
    for number, sheet in enumerate(problems.sheets, 1):
        sections = [
            f'<section>{heading}{prompt_html(problem)}<p class="blank">Answer</p></section>'
            for heading, problem in _numbered(problems, sheet)
        ]
        for side in range(total):
            label = (
                f"Sheet {number}, side {side + 1} of {total}" if total > 1 else f"Sheet {number}"
            )
            name_line = NAME_LINE if side == 0 else ""
            body = "".join(sections[side * size : (side + 1) * size]) or "<h2>Room to work</h2>"
            yield f"<article>{_header(title, label)}{name_line}{body}</article>"


def _key(problems: ProblemSet, title: str) -> Iterator[str]:
    for number, sheet in enumerate(problems.sheets, 1):
        sections = "".join(
            f"<section>{heading}{solution_html(problem)}{_slips(problem)}</section>"
            for heading, problem in _numbered(problems, sheet)
        )
        header = _header(title, f"Key to sheet {number}", problems.seed)
        yield f'<article>{header}<div class="columns">{sections}</div></article>'


def _slips(problem: Problem) -> str:
    written = {value: problem.written(value) for value in problem.slips}
    return "".join(
        f'<p class="slip"><b>Not {with_decimal(text, value)}.</b> '
        f"{_typeset(problem.slips[value])}</p>"
        for value, text in written.items()
    )


def _answers(problems: ProblemSet, title: str) -> Iterator[str]:
    for start in range(0, len(problems.kinds), ACROSS):
        shown = slice(start, start + ACROSS)
        kinds = enumerate(problems.kinds[shown], start + 1)
        head = [Html(f"{number}<small>{kind.name}</small>") for number, kind in kinds]
        sheets = enumerate(problems.sheets, 1)
        rows = ([number, *map(_cell, sheet[shown])] for number, sheet in sheets)
        table = html_table([["Sheet", *head]], rows, row_headings=True)
        yield f"<article>{_header(title, 'Answers', problems.seed)}{table}</article>"


def _cell(problem: Problem) -> Html:
    exact, _, decimal = problem.answer.partition(" ")
    return Html(f"{exact} <small>{decimal}</small>")


def _spreadsheet(problems: ProblemSet) -> str:
    # A spreadsheet would read 3/7 as a date, so a fraction takes two columns.
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(["sheet", "problem", "kind", "answer", "numerator", "denominator"])
    for number, sheet in enumerate(problems.sheets, 1):
        for place, (kind, problem) in enumerate(zip(problems.kinds, sheet, strict=True), 1):
            value = problem.value
            writer.writerow(
                [number, place, kind.name, f"{float(value):.6g}", *value.as_integer_ratio()]
            )
    return text.getvalue()
