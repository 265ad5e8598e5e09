import os
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from gamelib.experiments import Estimate, Study, results, simulate

STUDIES = results.find_studies()


@pytest.mark.parametrize("name", STUDIES)
def test_no_stored_result_is_stale(name):
    assert STUDIES[name].why_stale() is None, "run `make results ONLY=--stale`"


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


@pytest.mark.parametrize("text", ["", "[]", '{"games": 400, "check": "0", "data": 1}'])
def test_a_damaged_file_is_stale_and_can_be_stored_again(make_study, text):
    study = make_study()
    study.path.parent.mkdir()
    study.path.write_text(text)
    assert "damaged" in study.why_stale()
    study.store()
    assert not study.is_stale()


def engine(tmp_path, name="rolls"):
    """A study whose engine, which no fingerprint sees, can be changed for long runs alone."""
    variable = f"GAMELIB_TEST_{name}"

    def rolls(games):
        return {"mean": [0.5, float(os.getenv(variable, "1")) if games > 40 else 1.0]}

    return Study(rolls, 400, 40, f"dice.{name}", tmp_path / f"{name}.json"), variable


def test_the_replay_notices_a_change_of_engine(tmp_path, monkeypatch):
    study, variable = engine(tmp_path)
    study = replace(study, sample=50)
    study.store()
    monkeypatch.setenv(variable, "2")
    assert "engine" in study.why_stale()


def test_a_full_check_finds_what_the_replay_cannot_and_stores_nothing(
    tmp_path, monkeypatch, capsys
):
    (study, variable), (other, _) = engine(tmp_path), engine(tmp_path, "other")
    monkeypatch.setattr(results, "find_studies", lambda: {s.name: s for s in (study, other)})
    results.main([])
    stored = study.path.read_bytes()
    results.main(["--check"])
    monkeypatch.setenv(variable, "1.000001")  # as another machine might round it
    results.main(["--check"])
    monkeypatch.setenv(variable, "1.001")
    assert not study.is_stale()
    capsys.readouterr()
    with pytest.raises(SystemExit, match=r"not as stored: dice\.rolls\. "):
        results.main(["--check"])
    printed = capsys.readouterr().out
    assert "data['mean'][1] is stored as 1.0 and is now 1.001" in printed
    assert "dice.other" in printed
    assert study.path.read_bytes() == stored


def test_a_study_follows_one_that_it_loads(tmp_path, monkeypatch):
    source, variable = engine(tmp_path)

    def doubled(games):
        return 2 * source.load()["mean"][1]

    study = Study(doubled, 1, 1, "dice.doubled", tmp_path / "doubled.json")
    monkeypatch.setattr(results, "find_studies", lambda: {s.name: s for s in (study, source)})
    results.main([])
    assert study.load() == 2 and not study.is_stale()
    monkeypatch.setenv(variable, "3")
    source.store()
    assert "recipe" in study.why_stale()
