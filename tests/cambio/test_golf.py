from fractions import Fraction
from itertools import permutations
from statistics import mean

import pytest

from gamelib.cambio.golf import Solitaire
from gamelib.cambio.rules import Rules
from gamelib.kernel.cards import parse_all, short_name


def brute_force(hand, unseen, turns, score):
    """The best mean score, trying every move with every card. None is an unknown card."""
    if not turns:
        known = sum(card for card in hand if card is not None)
        return mean(score(known + sum(rest)) for rest in permutations(unseen, hand.count(None)))

    def each(cards):
        return [(card, cards[:i] + cards[i + 1 :]) for i, card in enumerate(cards)]

    def best(drawn, rest):
        options = [brute_force(hand, rest, turns - 1, score)]
        for old, others in each(hand):
            decks = [deck for _, deck in each(rest)] if old is None else [rest]
            options.append(mean(brute_force([*others, drawn], d, turns - 1, score) for d in decks))
        return max(options)

    return mean(best(drawn, rest) for drawn, rest in each(unseen))


@pytest.mark.parametrize("target", [None, 9, 17])
def test_the_solver_agrees_with_brute_force_on_a_small_deck(target):
    held, left = parse_all("2S 8H"), parse_all("KH 3C 3D 6S 7S QS")
    seen = " ".join(short_name(card) for card in range(54) if card not in held + left)
    solved = Solitaire("2S 8H ? ?", seen, target=target).value(2)

    def score(total):
        return Fraction(-total if target is None else total <= target)

    expected = brute_force([2, 8, None, None], list(map(Rules().points, left)), 2, score)
    assert solved == (-expected if target is None else expected)


def test_on_the_last_turn_an_unknown_card_counts_as_the_unseen_mean():
    assert Solitaire("2S 3H ? ?").options(6, turns=1) == {
        "discard": 5 + 2 * Fraction(307, 51),
        "replace the highest": 8 + 2 * Fraction(307, 51),
        "replace an unknown": 11 + Fraction(307, 51),
    }
    assert Solitaire("2S 3H ? ?").threshold(1) == 6
    assert Solitaire("2S 3H ? ?", seen="QS").threshold(1) == 5
    assert Solitaire("KH KD").threshold(1) is None


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Solitaire("? ? ? ? ?"), "1 to 4 cards"),
        (lambda: Solitaire("2S ?", seen="2S"), "listed twice"),
        (lambda: Solitaire("2S 3S ? ?").value(20), "0 to 4 turns"),
        (lambda: Solitaire("KH KD ? ?").options(-1, 1), "No unseen card"),
    ],
)
def test_impossible_hands_are_refused(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
