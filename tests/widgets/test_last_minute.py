"""The coach's chart, and the last minute that the reader coaches."""

import asyncio
import base64
import re
import subprocess
import sys
from random import Random
from statistics import mean, stdev

import pytest
from bs4 import BeautifulSoup

from gamelib.last_minute.coaching import CoachedEnding
from gamelib.last_minute.rates import nba_rates
from gamelib.last_minute.solution import LastMinute, State
from gamelib.prose import percent
from gamelib.widgets.winning_time import last_minute
from gamelib.widgets.winning_time.call_sheet import MARGINS, SECONDS
from gamelib.widgets.winning_time.coachs_chart import CoachsChart
from gamelib.widgets.winning_time.last_minute import BUTTONS, CoachTheLastMinute
from tests.widgets.using import press, reloaded


def cell(chart, margin, seconds):
    rows = BeautifulSoup(chart.sheet.value, "html.parser").select("tbody tr")
    return rows[MARGINS.index(margin)].select("td")[SECONDS.index(seconds)].text.split()


def test_the_chart_shows_the_solution_for_each_teams_own_numbers():
    chart = CoachsChart()
    assert cell(chart, 0, 20)[:3] == ["Two", "at", "0"] and cell(chart, 2, 20)[0] == "Hold"
    chart.ours["three"].value, chart.theirs["free_throw"].value = 0.45, 0.6
    chart.timeouts[1].value = 0
    solution = LastMinute(nba_rates(three=0.45), nba_rates(free_throw=0.6))
    assert cell(chart, -3, 12)[-1] == percent(solution.win_chance(State(-3, 12, 1, 0)))
    chart.ball.value = False
    theirs = solution.win_chance(State(1, 45, 0, 1, ours=False))
    assert cell(chart, -1, 45) == ["Foul", percent(1 - theirs)]
    press(chart, "Make a page to print")
    page = base64.b64decode(re.search(r'base64,([^"]*)', chart.page.value)[1]).decode()
    assert page.count("<table") == 2 and "Our threes: 45%" in page
    chart.overtime.value = 0.6
    assert not chart.page.value


@pytest.mark.parametrize("end", [0, -1])
def test_the_chart_survives_every_slider_at_its_end(end):
    chart = CoachsChart()
    for slider in [*chart.ours.values(), *chart.shared.values(), chart.overtime, *chart.timeouts]:
        slider.value = slider.options[end][1]
        assert chart.failure is None and chart.message.startswith("Down by two")


def test_the_costs_of_a_careless_coach_add_up_to_the_games_that_are_lost():
    solution, random, state = LastMinute(timeouts=1), Random(1), State(1, 35)
    surprises, costs = [], []
    for _ in range(1500):
        game = CoachedEnding(solution, state, random)
        while options := game.options():
            game.call(random.choice(options), random.randint(1, game.ending.longest_wait))
        costs.append(sum(decision.cost for decision in game.decisions))
        surprises.append(game.ending.won - (solution.win_chance(state) - costs[-1]))
    noise = stdev(surprises) / len(surprises) ** 0.5
    assert abs(mean(surprises)) < 3 * noise < mean(costs) / 2


def test_games_from_any_start_end_in_a_review_and_survive_a_reload():
    coach, random = CoachTheLastMinute(), Random(2)
    for _ in range(10):
        coach.margin.value, coach.seconds.value = random.randint(-6, 6), random.randint(1, 60)
        coach.ball.value = random.random() < 0.5
        press(coach, "New game")
        while options := coach.game.options():
            assert not coach.review.value
            press(coach, BUTTONS[random.choice(options)])
        assert coach.review.value.count("<tr>") == len(coach.calls) + 1
        assert "0:00" in coach.board.value and "A perfect coach wins" in coach.message
    assert reloaded(coach, CoachTheLastMinute()).message == coach.message


def test_the_clock_runs_down_a_second_at_a_time_and_takes_no_call_meanwhile(monkeypatch):
    monkeypatch.setattr(last_minute, "TICK", 0.001)

    async def watch():
        coach, seen = CoachTheLastMinute(), []
        coach.on_update = lambda: seen.append(coach.clock)
        press(coach, "Shoot a two")
        coach.buttons["Three"].click()
        while coach.working:
            await asyncio.sleep(0.001)
        assert len(coach.calls) == 1 and not coach.running and coach.failure is None
        assert list(dict.fromkeys(seen)) == list(range(40, coach.game.ending.state.seconds - 1, -1))

    asyncio.run(watch())


def test_both_open_the_same_every_time_and_without_sympy():
    assert CoachTheLastMinute().html() == CoachTheLastMinute().html()
    program = (
        "import sys; sys.modules.update(sympy=None, scipy=None, numba=None, matplotlib=None)\n"
        "from gamelib.widgets.winning_time import coachs_chart, last_minute\n"
        "coachs_chart.CoachsChart(); coach = last_minute.CoachTheLastMinute()\n"
        "coach.buttons['Two'].click(); assert coach.calls and not coach.failure"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
