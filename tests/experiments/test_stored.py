from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from gamelib.experiments import Estimate, Study, results, simulate

STUDIES = results.find_studies()


@pytest.mark.parametrize("name", STUDIES)
def test_no_stored_result_is_stale(name):
    assert not STUDIES[name].is_stale(), f"run: python -m gamelib.experiments.results {name}"


@pytest.fixture
def make_study(dice, tmp_path):
    def make(bonus=1):
        def rolls(games):
            return {
                "result": simulate(dice(bonus), games, workers=1),
                "by key": {2: Fraction(1, 3), (4, "best"): Estimate(0.5, 0.25, 0.75)},
                "array": np.arange(2),
            }

        return Study(rolls, 400, 40, "dice.rolls", tmp_path / "results" / "rolls.json")

    return make


def test_a_study_comes_back_as_it_was_stored(make_study):
    study = make_study()
    with pytest.raises(FileNotFoundError, match="make results"):
        study.load()
    study.store()
    assert study.load() == study(400) | {"array": [0, 1]}


def test_a_change_of_code_size_or_file_makes_a_study_stale(make_study):
    study = make_study()
    assert study.is_stale()
    study.store()
    assert not study.is_stale()
    assert make_study(bonus=2).is_stale()
    assert replace(study, games=800).is_stale()
    study.path.write_text(study.path.read_text().replace("1/3", "2/3"))
    assert study.is_stale()


def test_the_command_stores_by_name_and_lists_the_names(make_study, monkeypatch, capsys):
    study = make_study()
    monkeypatch.setattr(results, "find_studies", lambda: {study.name: study})
    with pytest.raises(SystemExit):
        results.main(["rols"])
    assert "choose from dice.rolls" in capsys.readouterr().err
    results.main(["dice"])
    assert not study.is_stale()
    capsys.readouterr()
    results.main(["--stale"])
    assert not capsys.readouterr().out


def test_a_name_that_two_games_share_stores_nothing(make_study, monkeypatch, capsys):
    study = make_study()
    monkeypatch.setattr(results, "find_studies", lambda: {"a.rolls": study, "b.rolls": study})
    with pytest.raises(SystemExit):
        results.main(["rolls"])
    assert "could be a.rolls or b.rolls" in capsys.readouterr().err
    assert not study.path.exists()
