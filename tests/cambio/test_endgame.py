from fractions import Fraction
from itertools import product

import pytest

from gamelib.cambio import Rules
from gamelib.cambio.endgame import call_or_wait
from gamelib.widgets.cambio.endgame import CallOrWait

DECK = [Rules().points(card) for card in range(54)]


@pytest.mark.parametrize(("low", "middle", "high"), [(1, 4, 5), (-1, 0, 9), (3, 4, 4)])
def test_the_table_agrees_with_playing_out_every_card(low, middle, high):
    waiting = Fraction(2, 7)
    table = call_or_wait(waiting, low, middle, high).matrix(0)
    for waits, gambles in product((0, 1), repeat=2):
        wins = [
            waiting if waits and mine == high else mine < (hidden if gambles else middle)
            for mine, hidden in product((low, high), DECK)
        ]
        assert table[waits][gambles] == Fraction(sum(wins), len(wins))


def test_a_draw_that_decides_nothing_is_refused():
    with pytest.raises(ValueError, match="must lose to your low card"):
        call_or_wait(0, low=4)


def test_the_experiment_follows_its_sliders():
    game = CallOrWait()
    assert "call with 27%" in game.message and "after 46%" in game.message
    game.waiting.value = Fraction(60, 100)
    assert "call with 0%" in game.message
    game.waiting.value = Fraction(0)
    assert "anything from 27% to 100%" in game.message
