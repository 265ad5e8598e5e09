"""What chapter 14, the Fish guide and claim F3 say in words, and the targets for the bots.

The puzzle's proof is in tests/fish/test_endgame.py.
"""

from collections import Counter
from itertools import pairwise

import pytest

from gamelib.experiments import Estimate
from gamelib.fish import Fish
from gamelib.fish.match import total
from gamelib.fish.sets import set_of
from gamelib.fish.strategies import best
from gamelib.fish.studies.accuracy import belief_error, calibration
from gamelib.fish.studies.strength import forgetting, house_rules, ideas, league, nerve

each_rule = pytest.mark.parametrize("trolling", [False, True])


def wins(first, second, trolling=False):
    return league.load()[first, second, trolling].win_rate(0)


def rates(study):
    return {key: result.win_rate(0) for key, result in study.load().items()}


@each_rule
def test_best_beats_the_convention_three_times_in_four(trolling):
    assert wins("best", "convention", trolling).low > 0.75


@each_rule
@pytest.mark.parametrize(
    "pair", [("best", "convention"), ("best", "best"), ("convention", "convention")], ids=str
)
def test_games_do_not_loop(pair, trolling):
    result = league.load()[*pair, trolling]
    assert result.counters["stalemates"] < result.games / 1000


@each_rule
@pytest.mark.parametrize("rival", ["convention", "best"])
def test_best_declares_right_when_it_is_not_forced(rival, trolling):
    result = league.load()["best", rival, trolling]
    counts = (total(result, f"{right}free declarations") for right in ("right ", ""))
    assert Estimate.proportion(*counts).low > 0.98


def test_the_league():
    assert wins("convention", "random").low > 0.99
    assert wins("convention", "by the letter").low > 0.5
    assert 0.5 < wins("challenger", "best").low < wins("challenger", "best").high < 0.6
    assert all(rate.low > 0.5 for rate in rates(house_rules).values())


def test_progress_danger_and_reading_matter_most():
    without, full = rates(ideas), wins("best", "convention")
    order = ("progress", "danger", "reading", "teamwork")
    assert all(without[more].high < without[less].low for more, less in pairwise(order))
    assert all(0.02 < full.value - without[idea].value < 0.06 for idea in ("secrecy", "teamwork"))
    assert without["all"].high < 0.5


def test_asking_for_the_likeliest_card_hits_more_often_and_gives_more_away():
    def hits(result, team):
        return total(result, "hits", team) / total(result, "asks", team)

    greedy, full = ideas.load()["all"], league.load()["best", "convention", False]
    assert hits(greedy, 0) > hits(full, 0)
    assert hits(greedy, 1) > hits(full, 1) + 0.1


@pytest.mark.parametrize("weights", best.weights, ids=["honest", "trolling"])
def test_the_hints_point_the_way_that_the_guide_says(weights):
    for team in "ours", "theirs":
        assert weights[f"{team}_ducked"] < -1 < 1 < weights[f"{team}_opened"]
    assert max(weights["sets_at_risk"], weights["shows"]) < 0 < weights["runs"]


def test_best_starts_with_its_longest_set():
    longest = 0
    for seed in range(40):
        view = Fish(seed=seed).view()
        held = Counter(map(set_of, view.hand))
        longest += held[set_of(best(view).card)] == max(held.values())
    assert longest > 35


def test_the_chances_are_close_to_the_truth_and_hints_sharpen_them():
    facts, hints = (calibration.load()[reader, False] for reader in ("convention", "best"))
    gaps = [true - said for said, true in zip(hints["said"], hints["true"], strict=True)]
    assert all(abs(gap) < 0.03 for gap in gaps[:7]) and all(0 < gap < 0.12 for gap in gaps[7:])
    assert all(a + 0.05 < b for a, b in zip(facts["said"][4:9], facts["true"][4:9], strict=True))
    assert hints["bits"] < facts["bits"]
    assert belief_error.load()["honest"]["mean"] < 0.02


def test_declaring_early_costs_games():
    bold = rates(nerve)
    assert all(bold[low].high < bold[high].low for low, high in pairwise((20, 35, 50, 70)))
    assert bold[90].value in bold[99]


def test_memory_helps_both_and_best_breaks_even_between_85_and_90():
    fading = rates(forgetting)
    levels = sorted({memory for _, memory in fading})
    for name in "best", "convention":
        assert all(fading[name, a].value < fading[name, b].value for a, b in pairwise(levels))
    assert all(fading["convention", level].high < fading["best", level].low for level in levels)
    assert fading["best", 85].high < 0.5 < fading["best", 90].low
