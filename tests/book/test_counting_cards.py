"""The directions that chapter 9 states in words."""

from itertools import pairwise

from gamelib.cambio import GOLF, Cambio, Move
from gamelib.cambio.golf import Solitaire
from gamelib.cambio.odds import Unseen

HAND = "2S 3H ? ?"


def test_the_first_deal_of_golf_is_the_puzzle():
    game = Cambio(2, GOLF, seed=11170)
    game.play(Move.draw())
    view = game.view(0)
    assert sorted(map(GOLF.points, (*view.hand[:2], view.drawn))) == [2, 3, 6]
    assert GOLF.points(view.drawn) == 6


def test_the_six_tips_over_with_three_turns_left_and_hardly_matters():
    golf = Solitaire(HAND)
    assert 6 < Unseen("2S 3H").mean < 6.05
    assert [golf.threshold(turns) for turns in (1, 2, 3)] == [6, 6, 5]
    for turns in (1, 2, 3):
        options = golf.options(6, turns)
        assert abs(options["discard"] - options["replace an unknown"]) < 0.03


def test_the_rule_for_the_average_says_exactly_whether_to_keep_on_the_last_turn():
    for hand, seen in [(HAND, ""), ("9S 3H ? ?", "QS QH JD"), ("6S AH 2D ?", "KH KD RJ 2S")]:
        golf, mean = Solitaire(hand, seen), Unseen(f"{hand.replace('?', '')} {seen}").mean
        for drawn in golf.values:
            assert (golf.best(drawn, 1) != "discard") == (drawn < max(mean, *golf.known))


def test_the_rule_can_replace_the_wrong_card_but_only_by_a_whisker():
    golf = Solitaire("6S 4H ? ?")
    assert Unseen("6S 4H").mean < 6 and golf.best(1, 1) == "replace an unknown"
    lowest, next_lowest, *_ = sorted(golf.options(1, 1).values())
    assert next_lowest - lowest < 0.03


def test_the_average_and_the_target_disagree_in_both_directions():
    hand = "AS 2H 3C ?"
    assert Solitaire(hand).best(4, 1) == "replace an unknown"
    assert Solitaire(hand, target=8).options(4, 1)["replace an unknown"] == 0
    assert Solitaire(hand).best(8, 1) == "discard"
    assert Solitaire(hand, target=14).options(8, 1)["replace an unknown"] == 1


def test_a_hard_target_lowers_the_threshold_and_an_easy_one_raises_it():
    hard, easy = (Solitaire(HAND, target=target).threshold(2) for target in (6, 16))
    assert hard < Solitaire(HAND).threshold(2) < easy


def test_each_turn_saves_less_and_a_poor_hand_saves_more():
    worth = [Solitaire("2S 3H ?").value(turns) for turns in range(5)]
    gains = [before - after for before, after in pairwise(worth)]
    assert gains == sorted(gains, reverse=True)
    poor = Solitaire("9S 10H ? ?")
    assert poor.value(0) - poor.value(1) == 10 - Unseen("9S 10H").mean > max(2, gains[0])
