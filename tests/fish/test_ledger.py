import random

import pytest

from gamelib.fish import Asked, Contradiction, Declared, Fish, Rules, entered, exact
from gamelib.fish.coach import rank_asks
from gamelib.fish.strategies import STRATEGIES, convention

HAND = "2C 3C 4C 9D 10D 2H QS KS RJ"


def test_a_real_game_entered_by_hand_gives_the_same_view(house_rules):
    teams = [convention.but(trolls=0.3), STRATEGIES["random"]]
    game = Fish(house_rules, seed=1).play_out(teams)
    for moves in (1, 30, 70, len(game.history)):
        view = entered(game.deal.hands[2], game.history[:moves], 2, house_rules)
        assert view == Fish.replay(game.record(), moves).view(2)


def test_the_adviser_finds_a_sure_card():
    misses = [Asked(0, 1, "5C", False), Asked(2, 3, "5C", False), Asked(4, 1, "5C", False)]
    view = entered(HAND, misses)
    assert exact(view).holders("5C") == (5,)
    assert max(advice.chance for advice in rank_asks(view)) == 1


@pytest.mark.parametrize(
    ("entries", "entry", "suspects", "words"),
    [
        ([Asked(1, 2, "2C", True)], 0, (), "Player 1 has it"),
        ([Asked(1, 0, "2C", False)], 0, (), "that was a hit"),
        ([Asked(0, 1, "2S", False)], 0, (), "holds none of the low spades"),
        ([Asked(0, 1, "2C", False)], 0, (), "does not allow trolling"),
        ([Asked(1, 3, "5C", False)], 0, (), "same team"),
        (
            [Asked(1, 2, "5H", False), Asked(2, 3, "AS", False), Asked(3, 2, "5H", True)],
            2,
            (0,),
            "Player 3 cannot have 5♥. Or the slip is in entry 1",
        ),
        # Three low clubs are out of our hand, and a fourth player claims to hold one.
        ([Asked(seat, 0, "5C", False) for seat in (1, 3, 5)], 2, (0, 1), "No deal"),
        (
            [Asked(3, 2, "2S", False), Declared(1, "low spades", [1] * 6)],
            1,
            (0,),
            "Player 4 has shown another",
        ),
    ],
)
def test_the_entry_that_contradicts_the_others_is_named(entries, entry, suspects, words):
    with pytest.raises(Contradiction, match=f"Entry {entry + 1} .*{words}") as caught:
        entered(HAND, [*entries, Asked(0, 1, "AS", False)])
    assert (caught.value.entry, caught.value.suspects) == (entry, suspects)


def test_a_troll_is_no_contradiction_where_it_is_allowed():
    entries = [Asked(1, 2, "5C", False), Asked(2, 1, "5C", True)]
    assert exact(entered(HAND, entries, rules=Rules(trolling=True))).holders("5C") == (2,)
    with pytest.raises(Contradiction, match="Trolling would explain it") as caught:
        entered(HAND, entries)
    assert caught.value.trolling


@pytest.mark.parametrize("rules", [Rules(), Rules(trolling=True)])
def test_trolling_is_not_offered_for_a_slip_that_it_would_not_explain(rules):
    with pytest.raises(Contradiction) as caught:
        entered(HAND, [Asked(1, 2, "2C", True)], rules=rules)
    assert not caught.value.trolling
    assert "Trolling" not in str(caught.value)


def test_a_slip_in_a_long_game_is_found_or_suspected():
    game, rng, found = Fish(seed=4).play_out([convention, convention]), random.Random(0), 0
    asks = [n for n, event in enumerate(game.history) if isinstance(event, Asked)]
    for slip in rng.sample(asks, 12):
        entries, ask = list(game.history), game.history[slip]
        entries[slip] = Asked(ask.seat, ask.target, ask.card, not ask.hit)
        with pytest.raises(Contradiction) as caught:
            entered(game.deal.hands[0], entries)
        assert caught.value.entry >= slip
        found += slip in (caught.value.entry, *caught.value.suspects)
    assert found >= 10


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("2C 3C",), "9 cards"),
        (("2C " * 9,), "listed twice"),
        ((HAND, ["2C"]), "An entry is"),
        ((HAND, [], 6), "6 seats"),
        ((HAND[3:], [], 0, Rules(cards=48)), "not in the 48-card deck"),
        ((HAND, [Asked(0, 1, "5C", False)] * 3000), "at most 2,100"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        entered(*arguments)
