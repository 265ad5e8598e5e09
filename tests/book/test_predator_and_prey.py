from fractions import Fraction
from itertools import islice, pairwise, product
from math import dist

import pytest

from gamelib.matrix.learning import average, fictitious_play, imitation, lap, reaction
from gamelib.matrix.named import battle_of_the_sexes
from gamelib.matrix.variants import hunt
from gamelib.widgets.mixed.ambush import WhoChanges
from gamelib.widgets.mixed.populations import LEARNERS, Populations

REST = (Fraction(2, 3), Fraction(4, 5))


def active(game):
    (equilibrium,) = game.equilibria()
    return tuple(mix[0] for mix in equilibrium.strategies)


def test_a_better_ambush_moves_only_the_prey_and_pays_the_predator():
    for before, after in pairwise(map(hunt, range(3, 11))):
        assert active(after)[0] == active(before)[0] == REST[0]
        assert active(after)[1] < active(before)[1]
        assert before.equilibria()[0].payoffs[0] < after.equilibria()[0].payoffs[0] < 3


def test_with_a_poor_ambush_both_are_always_active():
    assert active(hunt(ambush=1.99)) == (1, 1)


def test_a_lynx_that_ambushed_more_would_find_every_hare_hiding():
    assert hunt(6).best_responses("Prey", [0.66, 0.34]) == ("Passive",)


def test_a_worse_hiding_place_leaves_the_hare_better_off():
    assert active(hunt(found=9)) == (Fraction(1, 3), REST[1])
    assert hunt(found=9).equilibria()[0].payoffs[1] > hunt().equilibria()[0].payoffs[1]


@pytest.mark.parametrize("start", [(0.5, 0.5), (0.6, 0.7), (0.3, 0.3), (0.95, 0.1)])
def test_every_loop_closes_runs_anticlockwise_and_is_right_on_average(start):
    path = lap(hunt(), start)
    assert dist(path[-1], start) < 1e-3
    assert sum(a.p * b.q - b.p * a.q for a, b in pairwise(path)) > 0
    assert average(path) == pytest.approx(REST, abs=2e-4)


def test_the_hill_is_highest_at_the_equilibrium():
    points = product([Fraction(k, 30) for k in range(31)], repeat=2)
    assert max(points, key=lambda s: s[0] ** 2 * (1 - s[0]) * s[1] ** 4 * (1 - s[1])) == REST


def test_the_loop_from_the_middle_sets_off_right_and_down_and_returns_at_the_golden_root():
    path = lap(hunt(), (0.5, 0.5))
    assert path[1].p > 0.5 > path[1].q
    crossing = next(state for state in path[1:] if state.q >= 0.5)
    assert crossing.p == pytest.approx((1 + 5**0.5) / 4, abs=1e-3)


def test_better_ambushes_bring_more_ambushers_only_at_first():
    path = lap(hunt(6), REST)
    assert path[100].p < REST[0]
    assert average(path) == pytest.approx((2 / 3, 1 / 2), abs=2e-4)


def test_reacting_chases_round_the_corners():
    path = list(islice(reaction(hunt(), (0.5, 0.5)), 1, 401))
    assert set(path) == set(product((0, 1), repeat=2)) and average(path) == (0.5, 0.5)


def test_a_long_memory_closes_in():
    misses = [dist(state, REST) for state in islice(fictitious_play(hunt(), (0.5, 0.5)), 40_000)]
    worst = [max(misses[n : 2 * n]) for n in (20, 200, 2000, 20_000)]
    assert all(later < earlier / 2 for earlier, later in pairwise(worst))


@pytest.mark.parametrize(("p", "end"), [(0.66, 0), (0.67, 1)])
def test_populations_slide_off_the_mixed_battle_of_the_sexes(p, end):
    *_, last = islice(imitation(battle_of_the_sexes(), (p, "1/3")), 1000)
    assert last == pytest.approx((end, end), abs=1e-6)


def test_each_slider_moves_the_other_animal():
    experiment = WhoChanges()
    experiment.ambush.value = 6
    assert experiment.message == "The predator is active 67% of the time, and the prey 50%."
    experiment.found.value = 9
    assert experiment.message == "The predator is active 33% of the time, and the prey 50%."
    experiment.ambush.value = 2
    assert "active 33% to 100% of the time, and the prey 100%" in experiment.message


@pytest.mark.parametrize("rule", LEARNERS)
def test_populations_can_start_anywhere_and_the_film_ends_on_the_whole_path(rule):
    experiment = Populations()
    experiment.learner.label = rule
    for p, q, ambush in product((0, 1), (0, 1, Fraction(1, 2)), (1, 2, 8)):
        experiment.start[0].value, experiment.start[1].value = p, q
        experiment.ambush.value = ambush
        assert experiment.failure is None and experiment.message.startswith("Over")
    whole = experiment.square.value
    frames = [experiment.square.value for _ in experiment.film()]
    assert frames[0] != whole == frames[-1]
