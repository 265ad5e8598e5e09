"""Cells run in any order give what a run from the top gives."""

import random
import re

import pytest

from book._live.browser.needs import needs, signatures
from book._live.browser.notebook import HIDDEN, MOST_OUTPUTS, Notebook


class Page:
    def __init__(self, *sources):
        self.sources, self.messages = list(sources), []
        self.notebook = Notebook(self.messages.append, adopt=lambda experiment: 1)

    def run(self, cell):
        self.messages.clear()
        self.notebook.run(self.sources, cell, [HIDDEN] * len(self.sources))
        shown = (m.get("text") or m.get("html", "") for m in self.messages if m["cell"] == cell)
        return re.sub(r"</?(div|pre)[^>]*>", "", "".join(shown))


@pytest.mark.parametrize(
    ("sources", "needed"),
    [
        (["a = 1", "b = 2", "a"], [0]),
        (["a = 1", "a = 2", "a"], [1]),
        (["a = 1", "a = 2\na"], []),
        (["a = 1", "if input():\n    a = 2", "a"], [0, 1]),
        (["a = 1", "[a for a in range(3)]"], []),
        (["a = 1", "for a in range(3):\n    print(a)"], []),
        (["a = []", "a.append(1)\n0", "a.count(1)", "a"], [0, 1]),
        (["a = 1", "def f():\n    return a", "a = 2", "f()"], [1, 2]),
        (["from math import *", "pi"], [0]),
        (["a = 1", "a +"], []),
    ],
)
def test_what_the_last_cell_needs(sources, needed):
    assert needs(sources, len(sources) - 1) == needed


@pytest.mark.parametrize("seed", range(60))
def test_any_order_of_edits_and_runs_agrees_with_a_run_from_the_top(seed, capsys):
    rng = random.Random(seed)

    def some_cell():
        x, y, n = rng.choice("abc"), rng.choice("abc"), rng.randrange(100)
        forms = [f"{x} = [{n}]", f"{x} = {y} + [{n}]", f"{x}.append({n})", f"{x}[0] += {n}"]
        forms += [f"{x} += [len({y})]", f"def f():\n    return sum({x})", f"{x} = [f()]"]
        return f"{rng.choice(forms)}\nprint({rng.choice(['a', 'b', 'c', 'f()'])})"

    page = Page("a = [1]", "b = [2]\nc = [3]", "f = int", *(some_cell() for _ in range(6)))
    for _ in range(25):
        if rng.random() < 0.3:
            page.sources[rng.randrange(3, 9)] = some_cell()
        cell, scope = rng.randrange(3, 9), {}
        for source in page.sources[: cell + 1]:
            exec(source, scope)
        assert page.run(cell).strip() == capsys.readouterr().out.splitlines()[-1]


def test_a_needed_cell_runs_once_and_an_unneeded_one_never(capsys):
    page = Page("import itertools\nturns = itertools.count()", "a = next(turns)", "1 / 0", "a")
    assert [page.run(3), page.run(3)] == ["0", "0"]


def test_only_a_change_of_meaning_outdates_the_cells_that_rest_on_it():
    before = signatures(["a = 1", "b = a", "c = 3", "b"])
    assert signatures(["a=1  # one", "b = a", "c = 3", "b"]) == before
    for edit in ("a = 2", "z = 1"):
        after = signatures([edit, "b = a", "c = 3", "b"])
        assert [x == y for x, y in zip(before, after, strict=True)] == [False, False, True, False]


def test_a_name_that_is_edited_away_is_gone():
    page = Page("a = 1", "a")
    assert page.run(1) == "1"
    page.sources[0] = "b = 1"
    assert "NameError" in page.run(1)


def test_a_traceback_shows_the_readers_lines_and_not_the_librarys():
    page = Page("from gamelib import Game\ndef make():\n    return Game([[1]])", "x = 1\nmake()")
    lines = page.run(1).splitlines()
    assert lines[:2] == ["Line 2: make()", "Line 3 of another cell: return Game([[1]])"]
    assert lines[2].startswith("ValueError: give one payoff array") and len(lines) == 3
    assert page.messages[-1]["line"] == 2


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x = 1\nx +* 2", "Line 2: x +* 2\nSyntaxError: invalid syntax"),
        ("raise SystemExit(3)", "Line 1: raise SystemExit(3)\nSystemExit: 3"),
        ("'<b>'", "&#x27;&lt;b&gt;&#x27;"),
        ("print(1, end='')\ndisplay(2)\n3", "123"),
        ("3;", ""),
        ("import sympy\nsympy.Rational(1, 2)", r"\[\displaystyle \frac{1}{2}\]"),
    ],
)
def test_what_a_cell_shows(source, shown):
    assert Page(source).run(0) == shown


def test_a_failure_above_is_reported_where_the_reader_is():
    assert "needs one above it" in Page("a = 1 / 0", "a").run(1)


def test_a_flood_of_prints_is_cut_short():
    lines = Page("for n in range(100_000):\n    print(n)").run(0).splitlines()
    assert len(lines) == MOST_OUTPUTS and lines[-1] == "There is more, which is not shown."
