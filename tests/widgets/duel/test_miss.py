from fractions import Fraction

import pytest

from gamelib.widgets.duel.miss import ReadTheMiss


@pytest.mark.parametrize(("button", "mark"), [("back", "Right."), ("new", "Not the best.")])
def test_the_puzzle_keeps_its_answer_until_a_guess(button, mark):
    puzzle = ReadTheMiss()
    assert "honest misses" not in puzzle.html() and "Their troll rate" not in puzzle.html()
    getattr(puzzle, button).click()
    assert puzzle.message == f"{mark} Asking back hits 37.3% of the time, and a new card 31.2%."
    assert "25 trolls" in puzzle.html() and "42 honest misses" in puzzle.html()
    puzzle.hand.value, puzzle.troll.value = 4, Fraction(1)
    assert puzzle.message == "Asking back hits 100.0% of the time, and a new card 11.1%."
