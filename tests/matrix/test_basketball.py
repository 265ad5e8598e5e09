from fractions import Fraction as F
from functools import cache
from itertools import product
from random import Random

import pytest
import sympy
from scipy.optimize import linprog

from gamelib.last_minute.rates import nba_study
from gamelib.matrix.basketball import DEFENCES, HOLD, SHOTS, Chances, Endgame, down_by_two

NAMES = list(vars(Chances()))


def random_chances(seed):
    """Tenths, so that 0, 1 and ties come up often."""
    random = Random(seed)
    return {name: F(random.randint(0, 10), 10) for name in NAMES}


def brute_force(chances, fouls):
    """The rules written again: always from team 0's side, throw by throw, in floats, by scipy."""
    c = {name: float(chance) for name, chance in chances.items()}

    def throws(team, lead, left, number):
        sign, hit = (1, c["free_throw"]) if team == 0 else (-1, c["their_free_throw"])
        if number == 0:
            return value(1 - team, lead, left - 1)
        missed = throws(team, lead, left, number - 1)
        if number == left == 1:
            missed += c["put_back"] * (value(team, lead + 2 * sign, 0) - missed)
            if sign * lead + 1 < 0:
                return missed
        return hit * throws(team, lead + sign, left, number - 1) + (1 - hit) * missed

    @cache
    def value(team, lead, left):
        sign = 1 - 2 * team
        if left == 0 or (left == 1 and sign * lead > 0):
            return c["overtime"] if lead == 0 else float(lead > 0)
        if sign * lead > 0:
            return throws(team, lead, left, 2)
        if left == 2:
            return value(team, lead, 1)
        miss, two, three = (value(1 - team, lead + sign * k, left - 1) for k in (0, 2, 3))
        whose, hold = ("", "their_")[team], [value(team, lead, 1)] if left == 3 else []
        columns = [
            [miss + c[whose + x] * (two - miss), miss + c[whose + y] * (three - miss), *hold]
            for x, y in [("guarded_two", "open_three"), ("open_two", "guarded_three")]
        ]
        if fouls:
            early, late = (throws(team, lead, left, number) for number in (2, 3))
            shooting = early + c["shooting_foul"] * (late - early)
            columns.append([early, shooting, early][: len(columns[0])])
        limits = [[*(-sign * cell for cell in column), sign] for column in columns]
        rows = len(columns[0])
        return linprog([0] * rows + [-sign], limits, [0] * len(limits), [[1] * rows + [0]], [1]).x[
            -1
        ]

    return value


def test_down_by_two_is_the_published_game():
    game = down_by_two()
    assert game.matrix(0) == [[F("0.165"), F("0.35")], [F("0.5"), F("0.15")]]
    assert game.value() == F(601, 2140)


@pytest.mark.parametrize("fouls", [False, True])
@pytest.mark.parametrize("seed", [None, *range(12)])
def test_every_state_agrees_with_brute_force(seed, fouls):
    chances = vars(Chances()) if seed is None else random_chances(seed)
    endgame, value = Endgame(fouls=fouls, **chances), brute_force(chances, fouls)
    for margin, left in product(range(-5, 4), range(4)):
        found = endgame.win_chance(margin, left)
        assert type(found) is F
        assert float(found) == pytest.approx(value(0, margin, left), abs=1e-7)


@pytest.mark.parametrize("seed", range(10))
def test_the_endings_of_a_possession_are_exhaustive(seed):
    endgame = Endgame(**random_chances(seed))
    for state in product(range(-4, 1), (1, 3), (*SHOTS, HOLD), DEFENCES):
        assert sum(ending.chance for ending in endgame.endings(*state)) == 1


@pytest.mark.parametrize("fouls", [False, True])
@pytest.mark.parametrize("seed", [None, *range(12)])
def test_time_hurts_only_if_a_foul_can_take_it_away(seed, fouls):
    endgame = Endgame(fouls=fouls, **({} if seed is None else random_chances(seed)))
    for margin in range(-5, 1):
        floor = endgame.win_chance(margin, 1)
        if fouls:
            floor = min(floor, endgame.game(margin, 3).expected_payoffs(HOLD, "Foul")[0])
        assert endgame.win_chance(margin, 3) >= floor


def test_down_by_two_or_level_a_team_waits_for_the_last_shot():
    for margin in -2, 0:
        assert Endgame().equilibrium(margin, 3).supports[0] == (HOLD,)
        assert Endgame().win_chance(margin, 3) == Endgame().win_chance(margin, 1)


def test_each_team_has_its_own_shooting():
    usual = Endgame().win_chance(-3, 3)
    assert Endgame(their_open_two=0.9).win_chance(-3, 3) < usual
    assert Endgame(open_two=0.9, their_open_two=0.7).win_chance(-3, 3) > usual
    assert Chances(open_two=0.9).their_open_two == F(9, 10)


def test_the_chances_of_fouling_are_the_counted_ones():
    rates, findings = nba_study()["rates"], nba_study()["findings"]
    counts = {
        "free_throw": rates["free_throw"],
        "their_free_throw": rates["free_throw"],
        "shooting_foul": rates["foul_on_shot"],
        "put_back": findings["last free throw, behind"]["put back"],
    }
    for name, count in counts.items():
        assert getattr(Chances(), name) == round(F(*count), 2)


def test_symbols_give_the_same_last_shot_as_numbers():
    symbolic = Endgame(fouls=True, **{name: sympy.Symbol(name) for name in NAMES})
    chances = random_chances(1)
    for margin in range(-4, 1):
        assert symbolic.game(margin).subs(chances) == Endgame(fouls=True, **chances).game(margin)


def test_their_free_throws_may_be_a_symbol_in_the_first_shot():
    game = Endgame(their_free_throw=sympy.Symbol("g")).game(-3, 3)
    assert game.subs({"g": 0.6}) == Endgame(their_free_throw="60%").game(-3, 3)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Endgame(free_throw=75), "free_throw is 75"),
        (lambda: down_by_two(overtime=-0.1), "between 0 and 1"),
        (lambda: Endgame().win_chance(-3, 4), "0 to 3 possessions"),
        (lambda: Endgame().win_chance(-2.5, 1), "whole number"),
        (lambda: Endgame().game(2), "margin=-2"),
        (lambda: Endgame().game(-2, 0), "time is left"),
        (lambda: Endgame(overtime=sympy.Symbol("w")).game(-3, 3), "needs numbers"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
