from itertools import combinations, product

import pytest

from gamelib.matrix.variants import smuggling, vans
from gamelib.widgets.mixed.supports import GuessTheSupports
from gamelib.widgets.solver import EXAMPLES, OWN, Solver


@pytest.fixture
def solver():
    solver = Solver()
    yield solver
    assert solver.failure is None


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_gets_an_answer_the_steps_and_a_figure(solver, name):
    solver.example.value = name
    page = solver.html()
    assert "gl-problem" not in page and solver.example.value == name
    assert "Payoffs" in solver.answer.value and "Best responses" in solver.steps.value
    assert page.count("<figure") == 1 + (name == "The two vans")


def test_the_examples_are_the_games_that_they_claim_to_be(solver):
    assert solver.read().game == vans()
    solver.example.value = "The smuggler (zero-sum)"
    assert solver.read().game.payoffs == smuggling().payoffs and "zero-sum" in solver.table.value
    solver.example.value = "Six by six"
    assert solver.read().game.cell(5, 5) == (1, 9)


def test_a_pasted_table_is_solved_and_a_slip_hides_the_old_answer(solver):
    solver.box.value = "\t<b>L</b>\tR\nU\t2\t-1\nD\t-1\t1"
    assert (solver.example.value, solver.message) == (OWN, "One equilibrium.")
    assert "2/5 U + 3/5 D" in solver.html() and "<b>L" not in solver.html()
    solver.box.value = "1,2\n3"
    assert "line 2" in solver.message and "2/5 U" not in solver.html()


def test_a_symbol_brings_a_box_for_its_limits(solver):
    assert "Limits on" not in solver.html()
    solver.box.value = "a,0\n0,1"
    assert "Limits on" in solver.html() and solver.message.startswith("3 regimes")
    solver.where.value = "a > 0 and a < 5"
    assert solver.message.startswith("One regime")
    solver.box.value, solver.where.value = "a,0\n0,b", ""
    assert "No figure" in solver.html() and "regimes" in solver.message


def test_an_ambiguous_comma_brings_a_menu_that_settles_it(solver):
    assert "The decimal mark<" not in solver.html()
    solver.box.value = "3,3;0,5\n5,0;1,1"
    assert "The decimal mark<" in solver.html() and "--decimal" not in solver.message
    solver.decimal.value = "."
    assert "<td>R2</td><td>C2</td><td>1, 1</td>" in solver.answer.value


def test_an_uploaded_file_fills_the_box(solver):
    solver.html()
    number = solver.markup._numbers[solver.picker]
    content = ";Café;Bar\nUp;1;0\nDown;0;3".encode("utf-16")
    solver.markup.use(number, [{"name": "game.csv", "content": content}])
    assert "3/4 Café + 1/4 Bar" in solver.answer.value
    solver.markup.use(number, [{"name": "big.csv", "content": b"1,2\n" * 9000}])
    assert solver.message.startswith("big.csv: this page takes") and "Café" in solver.box.value


@pytest.mark.parametrize(
    ("table", "limit"), [("1 2 3 4 5 6 7\n" * 2, "6×6."), ("a,2,3,4,5\n" * 2, "4×4 with symbols")]
)
def test_a_table_past_the_limit_is_sent_to_the_command(solver, table, limit):
    solver.box.value = table
    assert limit in solver.message and "gamelib solve" in solver.message


def test_trying_every_guess_finds_every_equilibrium():
    hunt = GuessTheSupports()
    assert hunt.message == "No good: Cake would switch to Park."
    hunt.ticks[0][2].value = True
    assert "same number" in hunt.message
    for size in 1, 2, 3:
        for guess in product(combinations(range(3), size), repeat=2):
            for ticks, used in zip(hunt.ticks, guess, strict=True):
                for action, tick in enumerate(ticks):
                    tick.value = action in used
    assert hunt.message.startswith("An equilibrium! Coffee plays 1/4 Beach")
    assert "found: 3. You have tried every guess" in hunt.found.value
