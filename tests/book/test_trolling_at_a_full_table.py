"""What chapter 17 and the guide's last lines say in words."""

import random

import pytest

from gamelib.experiments import Estimate
from gamelib.fish.beliefs.audit import audit
from gamelib.fish.duel import TROLL, Duel
from gamelib.fish.duel.studies import stored_strategy
from gamelib.fish.match import share
from gamelib.fish.studies.strength import league
from gamelib.fish.studies.trolling import (
    RATES,
    TABLE,
    against_convention,
    against_mixer,
    rematch,
    shaken_mixes,
    troll_costs,
    troll_game,
    troll_rates,
    trolling_at,
    win_rate,
)
from gamelib.published import FISH_GAMES


@pytest.fixture(scope="module")
def matches():
    return troll_rates.load()


@pytest.fixture(scope="module")
def won():
    return {name: result.win_rate(0) for name, result in troll_costs.load().items()}


def test_trolling_pays_when_only_teammates_expect_it(matches, won):
    everyone = win_rate(matches, 50, 0)
    assert 0.5 in won["nobody knows"]
    assert won["opponents know"].high < 0.5
    assert max(everyone.high, won["nobody knows"].high) < won["teammates know"].low
    unwarned, warned = (
        share(troll_costs.load()[name], "right free declarations", "free declarations")
        for name in ("nobody knows", "teammates know")
    )
    assert unwarned < warned - 0.03


def test_honesty_beats_suspicion_so_the_small_game_has_no_stable_cell(matches, won):
    assert won["teammates know"].low > 0.5
    assert won["false alarm"].low > win_rate(matches, 50, 0).high


def test_the_only_equilibrium_is_not_to_troll_but_a_little_costs_little(matches):
    (equilibrium,) = troll_game(matches).equilibria()
    assert equilibrium.supports == (("0%",), ("0%",))
    assert all(0.5 in win_rate(matches, rate, 0) for rate in (10, 25))
    assert 0.48 < rematch.load().win_rate(0).low < rematch.load().win_rate(0).value < 0.5
    assert all(win_rate(matches, 100, rate).high < 0.5 for rate in RATES[:-1])


def test_a_shaken_table_stays_symmetric_and_moves_within_its_uncertainty(matches):
    cells = troll_game(matches, random.Random(1)).matrix(0)
    assert cells != troll_game(matches).matrix(0)
    for i, row in enumerate(RATES):
        for j, column in enumerate(RATES):
            rate = win_rate(matches, row, column)
            assert cells[i][j] + cells[j][i] == 1
            assert abs(cells[i][j] - rate.value) <= 2 * rate.error


def test_shaking_rules_out_heavy_trolling_but_not_a_little(matches):
    shaken = shaken_mixes(matches, 300)
    assert sum(shaken.values()) == pytest.approx(1)
    assert min(shaken["10%"], shaken["25%"]) > 0.05
    assert max(shaken["10%"], shaken["25%"]) < shaken["0%"] < 0.8
    assert shaken["0%"] + shaken["10%"] + shaken["25%"] > 0.97


def test_people_troll_like_a_rate_between_10_and_25_and_less_than_a_duellist(matches):
    duel, opener = Duel(), stored_strategy(0)
    opening = sum(
        chance * opener(duel.first_view(0, hand)).get(TROLL, 0)
        for (hand, _), chance in duel.hand_sizes.items()
    )
    people = Estimate.proportion(*FISH_GAMES.trolls)
    fewer, modest = (share(matches[rate, rate], "trolls", "asks") for rate in (10, 25))
    assert fewer < people.low < people.high < modest < opening


def test_trolls_spoil_forced_declarations_but_most_misses_are_honest(matches):
    honest, modest = (
        share(matches[rate, rate], "right forced declarations", "forced declarations")
        for rate in (0, 25)
    )
    assert modest < honest - 0.1
    for rate in RATES:
        result = matches[rate, rate]
        assert share(result, "trolls", "asks") < (1 - share(result, "hits", "asks")) / 2


def test_the_mix_protects_only_until_the_challenger_adapts():
    unmixed = league.load()["challenger", "best", True]
    before, after = (against_mixer.load()[name] for name in ("challenger", "retuned"))
    assert before.win_rate(0).high < 0.5 < unmixed.win_rate(0).low
    assert unmixed.win_rate(0).high < after.win_rate(0).low
    assert share(after, "trolls", "asks") < 0.03
    assert 0 < share(unmixed, "trolls", "asks", 1) < 0.02


def test_trolling_is_wasted_on_the_convention():
    honest, mixed = (against_convention.load()[rate].win_rate(0) for rate in (0, 25))
    assert mixed.high < honest.low


def test_a_wary_team_is_about_wary_enough():
    team = trolling_at(50, 50)

    def surprise(factor):
        reader = team.but(agreed=team.agreed * factor, suspects=team.suspects * factor)
        totals = audit(reader, (team, team), TABLE, 17, range(40))
        return totals.surprise / totals.cards

    usual = surprise(1)
    assert usual < surprise(1 / 4) - 0.05
    assert usual == pytest.approx(surprise(4), abs=0.01)
