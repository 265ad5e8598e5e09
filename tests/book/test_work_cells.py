"""The cells in which a reader does a Python exercise, or writes a strategy."""

import json
import re
import subprocess
import sys

import nbformat
import pytest

from book._live.browser.needs import names, needs
from book._tools.site import ROOT
from book._tools.travel import BLANK, cell_id, edition

CHAPTERS = sorted(ROOT.glob("book/*/[0-9][0-9]-*.ipynb"))
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)

WITHOUT_WHAT_THE_PAGE_LACKS = """
import json, sys
sys.modules.update(scipy=None, numba=None, matplotlib=None)
for program in json.load(sys.stdin):
    exec(program, {"display": print})
"""


def code_cells(chapter):
    return [cell for cell in nbformat.read(chapter, 4).cells if cell.cell_type == "code"]


def tags(cell):
    return set(cell.metadata.get("tags", ()))


def tagged(cells, tag):
    return [number for number, cell in enumerate(cells) if tag in tags(cell)]


def with_needs(cells, number):
    """A cell and all that the page would run before it."""
    sources, needed = [cell.source for cell in cells], {number}
    for each in range(number, -1, -1):
        if each in needed:
            needed.update(needs(sources, each))
    return [cells[each] for each in sorted(needed)]


def asks_for_python(exercise):
    title, prompt = exercise.outputs[0].data["text/markdown"].split("\n", 1)
    return re.search("(?i)project|python", title) or re.search(r"`[^`]*\(", prompt)


@each_chapter
def test_each_python_exercise_is_followed_by_a_visible_work_cell(chapter):
    cells = nbformat.read(chapter, 4).cells
    due = [number + 1 for number in tagged(cells, "exercise") if asks_for_python(cells[number])]
    assert tagged(cells, "work") == due
    for number in due:
        assert tags(cells[number]) == {"work"} and cells[number].outputs


@each_chapter
def test_a_work_cell_rests_only_on_visible_cells_and_nothing_rests_on_it(chapter):
    cells = code_cells(chapter)
    sources, work = [cell.source for cell in cells], tagged(cells, "work")
    for number in work:
        assert not any(tags(cells[above]) for above in needs(sources, number))
    for number in range(len(cells)):
        assert set(work).isdisjoint(needs(sources, number))

    made = set()
    for cell in nbformat.read(chapter, 4).cells:
        if "work" in tags(cell):
            made |= names(cell.source).made
        for role in cell.metadata.get("user_expressions", ()):
            assert made.isdisjoint(names(role["expression"]).used)


def test_starting_points_and_the_readers_tables_run_without_what_the_page_lacks():
    programs = [
        "\n".join(cell.source for cell in with_needs(cells, number))
        for cells in map(code_cells, CHAPTERS)
        for number in tagged(cells, "work") + tagged(cells, "remove-output")
    ]
    assert sum("Table(" in program for program in programs) == 2
    command = [sys.executable, "-c", WITHOUT_WHAT_THE_PAGE_LACKS]
    subprocess.run(command, input=json.dumps(programs), text=True, cwd=ROOT, check=True)


@each_chapter
def test_a_student_has_one_cell_to_work_in_after_each_prompt(chapter):
    cells = nbformat.read(chapter, 4).cells
    theirs = edition(chapter, "g.whl", students=True).cells
    prompts = [number for number, cell in enumerate(theirs) if "exercise-title" in cell.source]
    for prompt, exercise in zip(prompts, tagged(cells, "exercise"), strict=True):
        working = theirs[prompt + 1]
        if exercise + 1 in tagged(cells, "work"):
            assert (working.id, working.source) == (
                cell_id(exercise + 1),
                cells[exercise + 1].source,
            )
        else:
            assert working.source == BLANK
    assert len({cell.id for cell in theirs}) == len(theirs)
