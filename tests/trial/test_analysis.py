from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from scipy.stats import permutation_test

from gamelib.trial.analysis import analyse
from gamelib.trial.design import Scores, draw, numbered
from gamelib.trial.power import Model, power


def every_draw(design):
    pools = {}
    for place, entrant in enumerate(design.entrants):
        pools.setdefault(entrant.pool, []).append(place)
    for chosen in product(*(combinations(pool, len(pool) // 2) for pool in pools.values())):
        yield {place for part in chosen for place in part}


def regrouped(scores, taught):
    entrants = [e._replace(taught=i in taught) for i, e in enumerate(scores.design.entrants)]
    return Scores(replace(scores.design, entrants=entrants), scores.winnings)


def p_by_hand(scores, effect=0):
    """The test in fractions, after taking an effect of this size out of every game."""
    taught = {i for i, entrant in enumerate(scores.design.entrants) if entrant.taught}
    won = dict.fromkeys(range(len(scores.design.entrants)), 0)
    for (_, _, seats), took in scores.winnings.items():
        even = Fraction(len(taught & set(seats)), len(seats))
        for seat, prizes in zip(seats, took, strict=True):
            gift = effect * 4 * ((seat in taught) - even) / len(seats)
            won[seat] += Fraction(prizes, sum(took)) - Fraction(1, len(seats)) - gift
    totals = [sum(won[seat] for seat in group) for group in every_draw(scores.design)]
    real = sum(won[seat] for seat in taught)
    rarer = min(sum(t >= real for t in totals), sum(t <= real for t in totals))
    return min(Fraction(2 * rarer, len(totals)), 1)


@pytest.mark.parametrize(("game", "students"), [("cambio", 15), ("fish", 28)])
def test_the_interval_ends_just_where_a_test_by_hand_starts_to_reject(played, game, students):
    scores = played(game, students, 6, edge=1.4, seed=3)
    analysis, hair = analyse(scores), Fraction(1, 10**6)
    assert analysis.p_value == pytest.approx(p_by_hand(scores))
    low, high = Fraction(analysis.effect.low), Fraction(analysis.effect.high)
    assert p_by_hand(scores, low - hair) <= 0.05 < p_by_hand(scores, low + hair)
    assert p_by_hand(scores, high + hair) <= 0.05 < p_by_hand(scores, high - hair)


def test_a_league_gets_scipys_p_value(played):
    scores = played("fish", 30, 4, edge=1.5)
    groups = {True: [], False: []}
    for place, team in enumerate(scores.design.entrants):
        games = scores.design.sittings_of(place)
        groups[team.taught].append(sum(scores.winnings[s][s.entrants.index(place)] for s in games))
    peer = permutation_test(list(groups.values()), lambda taught, _: sum(taught))
    assert analyse(scores).p_value == pytest.approx(peer.pvalue)


@pytest.mark.parametrize(("game", "students"), [("cambio", 12), ("fish", 27)])
def test_at_most_one_draw_in_twenty_is_a_false_alarm_however_unequal_the_class(
    played, game, students
):
    scores = played(game, students, 12, edge=6)  # the "edge" is now just who is good at cards
    results = [analyse(regrouped(scores, taught)) for taught in every_draw(scores.design)]
    assert 0 < sum(result.found for result in results) <= len(results) / 20
    assert all(result.found == (0.5 not in result.share) for result in results)


def test_the_share_is_what_the_taught_won_and_sampling_the_draws_changes_little(played):
    scores = played("cambio", 20, 8, edge=1.6)
    taught = [entrant.taught for entrant in scores.design.entrants]
    wins = sum(taught[s.entrants[took.index(1)]] for s, took in scores.winnings.items())
    exact, sampled = analyse(scores), analyse(scores, most=4000)
    assert exact.share.value == pytest.approx(wins / 40)
    assert (len(exact.by_luck), len(sampled.by_luck)) == (6**5, 4000)
    assert sampled.p_value == pytest.approx(exact.p_value, abs=0.03)
    assert sampled.share.low == pytest.approx(exact.share.low, abs=1 / 40)


@pytest.mark.parametrize(
    ("students", "edge", "words"),
    [
        (24, 30, "The guide helped"),
        (24, 1 / 30, "The guide did harm"),
        (24, 1, "No clear effect"),
        (8, 30, "This trial was too small"),
    ],
)
def test_conclusions(played, students, edge, words):
    assert analyse(played("cambio", students, 8, edge)).conclusion.startswith(words)


def test_the_detectable_effect_is_found_four_times_in_five_by_the_real_analysis(played):
    promised = power(draw(numbered(20), "cambio", 6, seed=0), spread=0.5).detectable
    trials = [analyse(played("cambio", 20, 6, 5.2, seed), most=1000) for seed in range(300)]
    assert sum(t.share.value for t in trials) / 300 == pytest.approx(promised, abs=0.015)
    assert sum(t.found for t in trials) / 300 == pytest.approx(0.8, abs=0.07)


def test_more_students_or_rounds_detect_less_and_a_tiny_trial_nothing():
    def promise(students, rounds, game="cambio"):
        return power(draw(numbered(students), game, rounds, seed=0))

    assert promise(28, 12).detectable < promise(28, 4).detectable < promise(16, 4).detectable
    for tiny in promise(8, 20), promise(23, 20, "fish"), promise(12, 1):
        assert tiny.detectable is None and "too small to detect any effect" in str(tiny)
    assert Model(draw(numbered(28), "cambio", 8, seed=0), spread=2).outlook(0).power < 0.06
