from gamelib.widgets.cambio.endgame import CallOrWait
from tests.widgets.using import reloaded


def test_the_sliders_survive_a_reload():
    endgame = CallOrWait()
    opening = endgame.message
    endgame.low.value, endgame.waiting.index = -1, 45
    assert reloaded(endgame, CallOrWait()).message == endgame.message != opening
