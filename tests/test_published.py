from itertools import product

import pytest

from gamelib import Game
from gamelib.prose import percent
from gamelib.published import CHIAPPORI, FISH_GAMES, PALACIOS_HUERTA, UP_BY_THREE


def test_the_counts_add_up_to_the_papers_margins():
    assert CHIAPPORI.total == 459
    assert [CHIAPPORI.aimed(side).successes for side in range(3)] == [206, 79, 174]
    assert [CHIAPPORI.dived(side).successes for side in range(3)] == [260, 11, 188]


@pytest.mark.parametrize(("kick", "dive"), list(product(range(3), repeat=2)))
def test_only_one_number_of_goals_fits_each_printed_percentage(kick, dive):
    goals, kicks = CHIAPPORI.cell(kick, dive)
    printed = float(CHIAPPORI.scored[kick][dive].rstrip("%"))
    assert [k for k in range(kicks + 1) if abs(100 * k / kicks - printed) < 0.051] == [goals]


def test_the_scoring_rates_give_the_published_equilibrium():
    (equilibrium,) = Game.constant_sum(PALACIOS_HUERTA.scored, total=1).equilibria()
    weak = PALACIOS_HUERTA.sides.index("Weak")
    assert [percent(mix[weak], 2) for mix in equilibrium.strategies] == ["38.54%", "41.99%"]


def test_the_counts_give_the_reported_shares():
    assert [k for k in range(891) if percent(k / 890, 1) == "47.1%"] == [FISH_GAMES.hits.successes]
    assert percent(FISH_GAMES.trolls.share, 1) == "5.3%"
    assert sum(FISH_GAMES.games.values()) == 9
    assert UP_BY_THREE.fouled.share < UP_BY_THREE.defended.share
