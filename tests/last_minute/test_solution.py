from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from gamelib.last_minute import small_games
from gamelib.last_minute.ending import Ending
from gamelib.last_minute.habits import Habits, real_habits
from gamelib.last_minute.rates import ASSUMED, COUNTED, nba_rates
from gamelib.last_minute.solution import LastMinute, State

NBA = LastMinute()
UNEVEN = LastMinute(
    nba_rates(three=0.45, free_throw=0.55, rebound=0.6, foul_on_shot=0.4, bring_up=6),
    nba_rates(two=0.35, turnover=0.25, catch=0.6, and_one=0.4, miss_rebound=0.8),
    overtime=0.8,
)
ODD = Habits(miss=lambda m, t: 0.4, guard_three=lambda m, t: 0.9, foul=lambda m, t: 0.3)
HABITUAL = LastMinute(habits=real_habits(), their_habits=ODD)


def states(count):
    pick = Random(0).randint
    starts = "far", "near", "rebound"
    for _ in range(count):
        timeouts = pick(0, 2), pick(0, 2)
        yield State(pick(-7, 7), pick(1, 60), *timeouts, bool(pick(0, 1)), starts[pick(0, 2)])


def test_small_games_agree_with_linear_programming():
    cells = np.random.default_rng(0).integers(0, 5, (2, 3, 150)) / 4  # Ties are common.
    values, three = small_games.values(cells), small_games.row_mixes(cells)
    for game, value in zip(np.moveaxis(cells, -1, 0), values, strict=True):
        limits = np.column_stack([-game.T, np.ones(3)])
        assert value == pytest.approx(linprog([0, 0, -1], limits, [0] * 3, [[1, 1, 0]], [1]).x[2])
    assert ((1 - three) * cells[0] + three * cells[1]).min(axis=0) == pytest.approx(values)
    conceded = (cells * small_games.column_mixes(cells)).sum(axis=1).max(axis=0)
    assert conceded == pytest.approx(values)


@pytest.mark.parametrize("solution", [NBA, UNEVEN])
def test_no_best_response_gains_anything(solution):
    for state in states(300):
        plan, value = solution.plan(state), pytest.approx(solution.win_chance(state), abs=1e-9)
        assert max(plan.shot_worths.values()) == value
        assert min(plan.defence_worths.values()) == value
        assert max(plan.wait_worths) == value


@pytest.mark.parametrize(
    ("solution", "state"),
    [
        (NBA, State(-2, 20)),
        (UNEVEN, State(-3, 7, 2, 0)),
        (UNEVEN, State(1, 45, 0, 2, ours=False)),
        (HABITUAL, State(-1, 35)),
    ],
)
def test_endings_played_event_by_event_are_won_as_often_as_the_solution_says(solution, state):
    random, games, chance = Random(1), 4000, solution.win_chance(state)
    won = sum(Ending(solution, state, random).finish() == state.ours for _ in range(games))
    assert abs(won / games - chance) < 3 * (chance * (1 - chance) / games) ** 0.5


def test_a_plan_with_habits_is_worth_what_its_mixes_give():
    for state in states(200):
        plan = HABITUAL.plan(state)
        worth = sum(plan.offence[shot] * worth for shot, worth in plan.shot_worths.items())
        assert worth == pytest.approx(HABITUAL.win_chance(state), abs=1e-9)


@pytest.mark.parametrize(
    "habits", [*map(real_habits, ("three", "wait", "foul")), ODD, Habits(miss=lambda m, t: 0)]
)
def test_a_habit_costs_something_and_never_gains(habits):
    solution = LastMinute(habits=habits)
    costs = [
        (NBA.win_chance(state) - solution.win_chance(state)) * (1 if state.ours else -1)
        for state in states(500)
    ]
    assert min(costs) > -1e-12 and max(costs) > 1e-4


@pytest.mark.parametrize("solution", [NBA, UNEVEN])
def test_time_never_hurts_a_team_that_can_waste_it_unless_it_is_fouled(solution):
    """Within the shot clock, waiting a second longer leads to the very same shots."""
    for margin in range(-6, 7):
        for seconds in range(1, 24):
            before = solution.plan(State(margin, seconds, 0, 0))
            longer = solution.plan(State(margin, seconds + 1, 0, 0), before.wait + 1)
            if not longer.defence["Foul"]:
                assert (
                    solution.win_chance(State(margin, seconds + 1, 0, 0)) > before.win_chance - 1e-9
                )


def test_points_and_timeouts_never_hurt():
    for state in states(300):
        chance = NBA.win_chance(state) - 1e-12
        assert NBA.win_chance(state._replace(margin=state.margin + 1)) > chance
        assert NBA.win_chance(state._replace(timeouts=2)) > chance


def test_a_last_second_by_hand():
    sure = nba_rates(late=1, set_up=0, bring_up=0, guarding=0, loose_foul=0, three_foul=0, catch=0)
    chance = LastMinute(sure, overtime=0.6).win_chance(State(-3, 1))
    assert chance == pytest.approx((1 - sure.turnover) * sure.three * 0.6)


@pytest.mark.parametrize("name", [*COUNTED, *ASSUMED])
def test_every_rate_matters_and_may_sit_at_its_ends(name):
    ends = [LastMinute(nba_rates(**{name: end}), timeouts=0) for end in (0, 1)]
    low, high = (end.plan(State(-3, 30, 0, 0)).win_chance for end in ends)
    assert abs(low - high) > 0


def test_a_coach_can_make_the_calls():
    ending = Ending(LastMinute(nba_rates(catch=1, steal=0, free_throw=1)), State(-3, 5), Random(0))
    ending.timeout()
    ending.play("Two", wait=4, defence="Foul")
    with pytest.raises(ValueError, match="Only the last"):
        ending.throw(miss=True)
    ending.throw()
    ending.throw(miss=True)
    kinds = [event.kind for event in ending.events]
    assert kinds[:4] == ["timeout", "foul_nonshooting", "ft_made", "ft_missed"]
    assert (ending.margin, ending.state.seconds) == (-2, 3)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: nba_rates(three=40), "three is 40"),
        (lambda: NBA.win_chance(State(-2, 61)), "0 to 60 seconds"),
        (lambda: NBA.win_chance(State(-2.5, 6)), "whole number"),
        (lambda: NBA.win_chance(State(-2, 6, 3)), "0 to 2 timeouts"),
        (lambda: NBA.plan(State(-2, 6), wait=7), "1 to 6 seconds"),
        (lambda: LastMinute(habits=Habits(foul=lambda m, t: 2)), "from 0 to 1"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
