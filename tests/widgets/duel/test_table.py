import json
import random
import subprocess
import sys
from fractions import Fraction

import pytest

from gamelib.fish.duel import Duel, Habit
from gamelib.fish.duel.game import DuelGame
from gamelib.kernel.cards import parse
from gamelib.plots import Dots
from gamelib.prose import percent
from gamelib.widgets.duel.habits import BestReply
from gamelib.widgets.duel.miss import ReadTheMiss
from gamelib.widgets.duel.table import SOLVER, YOU, PlayTheDuel


@pytest.mark.parametrize("seat", [0, 1])
def test_the_sliders_show_the_best_response(seat):
    widget = BestReply()
    widget.seat.value, widget.hand.value = seat, 3
    widget.troll.value, widget.ask_back.value = Fraction(35, 100), Fraction(9, 10)
    widget.trusting.value = not seat
    worth = Duel().first_choice(seat, 3, Habit(0.35, 0.9, trusting=not seat))
    dots = [mark.points[0] for mark in widget.chart.marks if isinstance(mark, Dots)]
    assert [y for _, y in dots] == pytest.approx(list(worth.values()), abs=1e-5)
    assert {x for x, _ in dots} == {0.35 if seat else 0.9}
    assert f"is then {percent(max(worth.values()), 1)}" in widget.message


def test_the_advice_turns_with_the_troll_rate():
    widget = BestReply()
    widget.troll.value = Fraction(0)
    assert widget.message.startswith("With 2 cards, name a new card.")
    widget.troll.value = Fraction(9, 10)
    assert widget.message.startswith("With 2 cards, ask back.")


@pytest.mark.parametrize(("button", "mark"), [("back", "Right."), ("new", "Not the best.")])
def test_the_puzzle_keeps_its_answer_until_a_guess(button, mark):
    puzzle = ReadTheMiss()
    assert "honest misses" not in puzzle.html() and "Their troll rate" not in puzzle.html()
    getattr(puzzle, button).click()
    assert puzzle.message == f"{mark} Asking back hits 37.3% of the time, and a new card 31.2%."
    assert "25 trolls" in puzzle.html() and "42 honest misses" in puzzle.html()
    puzzle.hand.value, puzzle.troll.value = 4, Fraction(1)
    assert puzzle.message == "Asking back hits 100.0% of the time, and a new card 11.1%."


def finish(table, rng):
    while not table.game.over:
        rng.choice([button for button in table.buttons.values() if not button.disabled]).click()
        assert table.failure is None


def test_any_way_of_playing_ends_in_a_review():
    table, rng = PlayTheDuel(), random.Random(0)
    for duels in range(1, 31):
        finish(table, rng)
        assert table.seat == (duels + 1) % 2
        assert len(table.results) == duels and table.results[-1] == ("You win" in table.message)
        assert duels == 1 or f"won {sum(table.results)} of {duels} games." in table.message
        assert "Looking back" in table.story.value
        assert all(button.disabled for button in table.buttons.values())
        table.again.click()


def test_the_solvers_hand_stays_hidden_until_the_end():
    pages = []
    for hand in ["3H"], ["5H", "6H"]:
        table = PlayTheDuel()
        table.game = DuelGame(deal=[hand, ["2H"]], names=(SOLVER, YOU))
        table.game.play("3H")
        table.refresh()
        table.saved.show("")
        pages.append(table.html())
    assert pages[0] == pages[1] and "troll" not in pages[0]


def saved(deal, moves, names=(SOLVER, YOU)):
    record = DuelGame(deal=deal, names=names).record() | {"moves": [parse(m) for m in moves]}
    return json.dumps(record).encode()


def test_a_loaded_duel_shows_the_bluff_and_the_slip():
    table = PlayTheDuel()
    table.load("duel.json", saved([["3H"], ["2H"]], ["3H", "3H"]))
    table.refresh()
    assert "A bluff! Here it trolls 13% of the time." in table.story.value
    assert "cost nothing" in table.message
    # A troll with five cards throws away a certain win.
    hands = [["2H", "3H", "4H", "5H", "6H"], ["7H"]]
    table.load("duel.json", saved(hands, ["2H"], names=(YOU, SOLVER)))
    finish(table, random.Random(0))
    assert "Your chance: 44%. Better: Ask for 7♥. Cost: 56.3 points." in table.story.value


@pytest.mark.parametrize(
    "content",
    [
        b"not JSON",
        b"[]",
        saved([["3H"], ["2H"]], []).replace(b'"moves": []', b'"moves": ""'),
        saved([["3H"], ["2H"]], [], names=("A", "B")),
        saved([["3H", "4H", "5H", "6H", "7H"], ["2H"]], ["3H"]),
    ],
)
def test_a_bad_file_leaves_the_duel_as_it_was(content):
    table = PlayTheDuel()
    game = table.game
    with pytest.raises(ValueError):
        table.load("duel.json", content)
    assert table.game is game


def test_the_experiments_need_no_solver():
    code = (
        "import os, sys; os.environ['NUMBA_DISABLE_JIT'] = '1';"
        "from gamelib.widgets.duel.miss import ReadTheMiss; ReadTheMiss().back.click();"
        "from gamelib.widgets.duel.habits import BestReply; BestReply();"
        "from gamelib.widgets.duel.table import PlayTheDuel;"
        "from gamelib.fish.duel.review import judge;"
        "list(judge(PlayTheDuel().game));"
        "assert not {'numpy', 'highspy', 'scipy', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
