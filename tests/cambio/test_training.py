from fractions import Fraction

import pytest

from gamelib.cambio import Match, Move, position, training
from gamelib.cambio.lowest import expected_lowest
from gamelib.cambio.strategies import best, cautious, guide, simple
from gamelib.cambio.strategies.best.scoring import WEIGHTS
from gamelib.cambio.strategies.weights import as_text, read_weights
from gamelib.experiments import simulate

FRESH = 77  # a seed that neither training nor the stored studies use


def wins(strategy, rival, players, games):
    return simulate(Match([strategy, *[rival] * (players - 1)]), games, FRESH, 1).win_rate(0)


@pytest.mark.parametrize(
    ("players", "games", "target"), [(2, 40_000, 0.62), (4, 40_000, 1.3 / 4), (6, 1200, 1.45 / 6)]
)
def test_best_meets_its_targets(players, games, target):
    assert wins(best, guide, players, games).low > target


@pytest.mark.parametrize("rival", [guide, cautious])
@pytest.mark.parametrize(("players", "games"), [(2, 2000), (4, 4000), (6, 1200)])
def test_simple_beats_the_guide_and_the_cautious_player(rival, players, games):
    assert wins(simple, rival, players, games).low > 1 / players


def test_forgetting_costs_games():
    assert wins(best.but(memory=0.7), best, 2, 1000).high < 0.45


def test_best_makes_the_obvious_moves():
    assert best(position(["2S 10S 3C", "? ?"], drawn="AH")) == Move.keep(1)
    assert best(position(["KH KD", "? ? ? ?"])) == Move.call()
    assert best(position(["10H 9D ? ?", "?"])) == Move.draw()


def test_training_improves_a_blank_player_and_follows_its_seed():
    blank = best.but(weights={2: (0.0,) * WEIGHTS})
    trained, again = (training.train(blank, [guide], 2, 2000, 8, 5, stride=2) for _ in range(2))
    assert trained.weights == again.weights
    assert wins(trained, guide, 2, 2000).low > wins(blank, guide, 2, 2000).high + 0.1


def test_tuning_finds_that_the_guide_should_wait():
    assert training.tune(guide, {"margin": (-5, 8)}, [guide], 2, 2000, 5).habits["margin"] == 8


def test_weights_survive_their_file(tmp_path):
    (tmp_path / "weights.json").write_text(as_text(best.weights))
    assert read_weights(tmp_path / "weights.json") == best.weights


def test_the_command_writes_small_weights_and_overwrites_nothing(tmp_path, capsys):
    out = tmp_path / "weights.json"
    training.main(["best", "--effort", "0.0001", "--out", str(out)])
    written = out.read_bytes()
    assert read_weights(out).keys() == best.weights.keys() and len(written) < 20_000
    with pytest.raises(SystemExit):
        training.main(["best", "--out", str(out)])
    assert out.read_bytes() == written and "does not exist yet" in capsys.readouterr().err


def test_the_lowest_of_several_dice():
    die = dict.fromkeys(range(1, 7), Fraction(1, 6))
    assert [str(expected_lowest(die, dice)) for dice in (1, 2, 3)] == ["7/2", "91/36", "49/24"]
