"""The experiments of chapters 14 and 17."""

from gamelib.experiments import simulate
from gamelib.fish import Match, Rules
from gamelib.fish.sets import as_card
from gamelib.fish.studies.trolling import troll_rates, trolling_at
from gamelib.widgets.fish import match as fish_match
from gamelib.widgets.fish.endgame import LastTwoSets
from gamelib.widgets.fish.match import Team, TeamMatch


def test_a_club_can_lose_and_a_heart_cannot():
    puzzle = LastTwoSets()
    puzzle.go.click()
    assert "3 of the 4" in puzzle.message
    assert puzzle.stories.value.count("You lose") == 1
    puzzle.card.value = as_card("7H")
    assert not puzzle.stories.value
    puzzle.go.click()
    assert "cannot lose" in puzzle.message


def test_a_match_plays_on_from_where_it_stopped_and_agrees_with_simulate(monkeypatch):
    monkeypatch.setattr(fish_match, "GAMES", 6)
    match = TeamMatch(Team("best", trolls=50), Team("best", trolls=0), trolling=True)
    assert str(troll_rates.load()[0, 50].win_rate(1)) in match.message
    match.go.click()
    match.go.click()
    same = Match([trolling_at(50, 0), trolling_at(0, 50)], Rules(trolling=True))
    assert match.results[-1].tally == simulate(same, 12, fish_match.SEED, workers=1).tally
    assert "after 12 games" in match.message


def test_a_new_setting_starts_again(monkeypatch):
    monkeypatch.setattr(fish_match, "GAMES", 2)
    match = TeamMatch()
    match.go.click()
    _, memory, _ = match.settings[0]
    memory.value = 50
    assert not match.results
    assert "memory 50%" in match.message
    assert "no games yet" in match.message


def test_nobody_trolls_unless_the_table_allows_it():
    match = TeamMatch(Team("best", trolls=50))
    assert match.teams[0] == Team("best")
    match.allowed.value = True
    assert match.teams[0].trolls == 50
