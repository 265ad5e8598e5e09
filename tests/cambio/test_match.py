import pytest

from gamelib.cambio import Match, Move, Phase
from gamelib.cambio.strategies import guide
from gamelib.kernel import IllegalMove


def test_a_readers_strategy_enters_by_name_and_its_mistakes_are_explained():
    def eager(view):
        return Move.call() if view.phase == Phase.TURN else guide(view)

    match = Match([eager, "guide"])
    assert match.names == ("eager", "guide")
    with pytest.raises(IllegalMove, match=r"eager played Move.call\(\). Cambio has been called"):
        match.play(0, 0, 50)
