from itertools import product

from gamelib.matrix.named import penalty_kick, predator_and_prey
from gamelib.matrix.variants import hunt, odd_one_out, two_weaknesses


def test_the_odd_one_out_takes_a_penny_from_each_of_the_others():
    game = odd_one_out()
    assert game.cell(0, 0, 0) == game.cell(1, 1, 1) == (0, 0, 0)
    assert game.cell(0, 1, 0) == game.cell(1, 0, 1) == (-1, 2, -1)
    assert all(sum(game.cell(*cell)) == 0 for cell in product((0, 1), repeat=3))


def test_a_hunt_changes_only_the_payoffs_named():
    assert hunt() == hunt(3, 6) == predator_and_prey()
    assert hunt(7, 9).payoffs == (((2, 3), (7, -1)), ((-5, -9), (-2, 0)))


def test_a_wild_side_that_is_always_saved_is_the_simple_model():
    assert two_weaknesses((1, "3/4"), (1, 1)).payoffs == penalty_kick("3/4").payoffs
