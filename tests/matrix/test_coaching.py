from fractions import Fraction as F
from random import Random

import pytest

from gamelib.experiments import Estimate
from gamelib.matrix.basketball import Endgame
from gamelib.matrix.coaching import Finish, ScoutedSeason


@pytest.mark.parametrize(
    "endgame",
    [Endgame(), Endgame(fouls=True, free_throw=0.6, their_free_throw=0.4, overtime=0.8)],
)
def test_played_games_are_won_as_often_as_backward_induction_says(endgame):
    random, wins, games = Random(1), 0, 10_000
    for _ in range(games):
        finish = Finish(endgame, random)
        while not finish.over:
            finish.call()
        wins += finish.won
    assert endgame.win_chance(-3, 3) in Estimate.proportion(wins, games)


def test_a_quick_two_and_a_foul_lead_to_a_last_shot():
    finish = Finish(Endgame(guarded_two=1, open_two=1, their_free_throw=0), Random(0))
    finish.call("Two")
    assert [(p.ours, p.margin) for p in finish.possessions] == [(True, -1), (False, -1)]
    assert not finish.over
    finish.call("Two")
    assert finish.won
    with pytest.raises(ValueError, match="over"):
        finish.call("Two")


def test_a_tying_three_gives_them_the_last_shot():
    finish = Finish(Endgame(guarded_three=1, open_three=1), Random(0))
    finish.call("Three")
    assert [(p.margin, p.win_chance) for p in finish.possessions] == [(0, 0), (-3, 0)]
    assert finish.won is False


def test_a_team_that_holds_the_ball_takes_the_last_shot_itself():
    finish = Finish(Endgame(), Random(0), margin=-2)
    finish.call("Hold")
    assert (finish.left, finish.possessions[0].win_chance) == (1, F(601, 2140))
    with pytest.raises(ValueError, match="not 'Hold'"):
        finish.call("Hold")
    finish.call("Two")
    assert finish.over and all(possession.ours for possession in finish.possessions)


def test_an_unknown_shot_changes_nothing():
    season = ScoutedSeason(0)
    with pytest.raises(ValueError, match="'Two' or 'Three'"):
        season.call("Dunk")
    assert season.finishes == season.spotter.rounds == []


@pytest.mark.parametrize(
    ("calls", "worth"), [(["Three"], 0.15), (["Two"], 0.165), (["Two", "Three"], 0.1575)]
)
def test_the_scout_learns_a_habit(calls, worth):
    season = ScoutedSeason(0)
    for shot in calls * 200:
        season.call(shot)
    assert season.deserved / len(season.finishes) == pytest.approx(worth, abs=0.005)


def test_the_scout_gains_nothing_on_the_best_mix():
    season, random = ScoutedSeason(0), Random(5)
    for _ in range(2000):
        season.call("Three" if random.random() < F(37, 107) else "Two")
    assert season.deserved / 2000 == pytest.approx(601 / 2140, abs=0.01)
