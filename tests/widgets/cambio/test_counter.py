import pytest

from gamelib.cambio.odds import Unseen
from gamelib.plots import Area, Line
from gamelib.plots.counting import unseen_chart
from gamelib.widgets.cambio.counter import CardCounter
from tests.widgets.using import press, reloaded


def test_tapping_a_pile_takes_a_card_out_of_the_count():
    counter = CardCounter()
    assert "worth 5.89" in counter.message
    for _ in range(2):
        counter.piles[-1].click()
    assert f"worth {320 / 52:.2f}" in counter.message
    assert counter.piles[-1].disabled


def test_the_last_card_stays():
    counter = CardCounter()
    for _ in range(12):
        counter.deal.click()
    assert len(counter.seen) == 53
    assert "One card is left" in counter.message


def test_the_chart_plots_each_chance_and_the_mean():
    marks = unseen_chart(Unseen()).marks
    heights = [max(y for _, y in mark.points) for mark in marks if isinstance(mark, Area)]
    assert heights == pytest.approx([n / 54 for n in [2, 2, *[4] * 9, 14]])
    assert next(m for m in marks if isinstance(m, Line)).points[0][0] == pytest.approx(53 / 9)


def test_the_cards_seen_survive_a_reload_and_being_put_back():
    counter = CardCounter()
    counter.deal.click()
    seen = list(counter.seen)
    assert reloaded(counter, CardCounter()).message == counter.message
    press(counter, "Put them all back")
    press(counter, "Undo")
    assert counter.seen == seen
    assert not counter.restore({"controls": {}, "work": {"seen": [3, 3]}})
