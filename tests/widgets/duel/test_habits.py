from fractions import Fraction

import pytest

from gamelib.fish.duel import Duel, Habit
from gamelib.plots import Dots
from gamelib.prose import percent
from gamelib.widgets.duel.habits import BestReply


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
