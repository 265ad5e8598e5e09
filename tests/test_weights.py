import pytest

from gamelib import weights
from gamelib.cambio.strategies import WEIGHTS_FILE
from gamelib.fish.strategies import TUNED


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The weights of a game that, like the real ones, reads its file when it is imported."""
    path = tmp_path / "weights.json"
    trainer = weights.Trainer(path, {}, lambda: path.read_text() and '{"a": 1}\n')
    monkeypatch.setattr(weights, "TRAINERS", {"dice": trainer})
    return path


def test_the_files_are_those_that_the_games_read():
    assert [trainer.file for trainer in weights.TRAINERS.values()] == [WEIGHTS_FILE, TUNED]


def test_weights_are_made_even_if_their_file_is_gone(file):
    weights.main([])
    assert file.read_text() == '{"a": 1}\n'
    weights.main(["--check"])


def test_a_check_fails_on_other_weights_or_none_and_writes_nothing(file):
    with pytest.raises(SystemExit, match="dice"):
        weights.main(["--check"])
    assert not file.exists()
    file.write_text('{"a": 2}\n')
    with pytest.raises(SystemExit, match="dice"):
        weights.main(["--check"])
    assert file.read_text() == '{"a": 2}\n'
