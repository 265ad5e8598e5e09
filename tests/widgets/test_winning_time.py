from fractions import Fraction as F
from random import Random

import pytest

from gamelib.matrix.basketball import Chances
from gamelib.widgets.winning_time.comeback import CoachTheComeback, SolveTheEndgame
from gamelib.widgets.winning_time.last_shot import CoachTheLastShot
from gamelib.widgets.winning_time.shooting import ChangeTheShooters, PredictableCoach
from tests.widgets.using import press


def test_a_coach_who_always_shoots_the_three_is_found_out():
    coach = CoachTheLastShot()
    opening = coach.message
    for _ in range(20):
        coach.three.click()
    assert coach.message.startswith("Game 20: they chose to guard three")
    assert "<td>20</td><td>100%</td>" in coach.score.value
    assert "<td>15%</td></tr>" in coach.score.value
    press(coach, "Start again")
    assert coach.message == opening and not coach.score.value


def test_a_habit_is_priced():
    coach = PredictableCoach()
    coach.threes.value = F(1)
    assert "guard three, and you win 15.0%" in coach.message
    assert "13.1 wins fewer" in coach.message


def test_the_shooters_can_be_changed_and_reset():
    shooters = ChangeTheShooters()
    opening = shooters.message
    assert all(share in opening for share in ("28.1%", "three 34.6%", "guard three 62.6%"))
    shooters.sliders["overtime"].value = F(1, 10)
    assert "Its calls: three always" in shooters.message
    shooters.reset.click()
    assert shooters.message == opening


def test_every_assumption_has_a_slider_that_matters():
    solver = SolveTheEndgame()
    assert set(solver.sliders) == set(vars(Chances()))
    opening = solver.table.value
    for slider in solver.sliders.values():
        slider.value += F(1, 5)
        assert solver.table.value != opening
        solver.reset.click()
    assert solver.message.endswith("should foul.")
    solver.fouls.value = False
    assert "wins 8.7%" in solver.message
    assert solver.message.endswith("should guard three.")


@pytest.mark.parametrize("kind", [ChangeTheShooters, SolveTheEndgame])
def test_sliders_may_sit_at_their_ends(kind):
    experiment, random = kind(), Random(0)
    for _ in range(150):
        random.choice(list(experiment.sliders.values())).value = F(random.randint(0, 2), 2)
        assert experiment.message.startswith("The offence wins")


def test_comebacks_are_played_to_the_end_and_counted():
    coach, wins = CoachTheComeback(), 0
    coach.random.seed(0)
    for game in range(1, 61):
        while not coach.two.disabled:
            (coach.two if coach.finish.left == 3 and game % 3 else coach.three).click()
            assert coach.failure is None
        wins += "You win" in coach.message
        assert coach.message.endswith(f"You have won {wins} of {game}.")
        coach.next.click()
    assert wins > 0


def test_the_ball_can_be_held_once():
    coach = CoachTheComeback()
    coach.hold.click()
    assert coach.message.startswith("You held the ball for the last shot. You are down 3")
    assert "7.5%" in coach.story.value
    assert coach.hold.disabled and not coach.three.disabled


def test_the_defence_fouls_only_once_it_may():
    coach = CoachTheComeback()
    coach.random.seed(0)
    for may_foul in False, True:
        coach.fouls.value, stories = may_foul, ""
        coach.random.seed(0)
        for _ in range(40):
            coach.next.click()
            coach.two.click()
            while not coach.two.disabled:
                coach.three.click()
            stories += coach.story.value
        assert ("They fouled." in stories) is may_foul
        assert coach.message.endswith("of 40.")
