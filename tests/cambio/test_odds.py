from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from gamelib.cambio.odds import Unseen
from gamelib.cambio.rules import Rules
from gamelib.kernel.cards import parse_all


def test_an_unknown_card_is_worth_53_ninths():
    assert Unseen().mean == Fraction(53, 9)
    assert Unseen(rules=Rules(high_faces=True)).mean == Fraction(56, 9)
    assert Unseen("KH 10S").mean == Fraction(318 + 1 - 10, 52)
    assert Unseen().chance_below(6) == Fraction(24, 54)


def test_the_first_of_two_untouched_hands_is_lower_with_the_checked_chance():
    assert Unseen().chance_lower(4, 4) == Fraction(53857103, 112050162)


def test_two_hands_agree_with_dealing_every_pair():
    left = parse_all("KH KD RJ AS 5C 5D 9H 10S QS KS")
    unseen, points = Unseen(set(range(54)) - set(left)), Rules().points
    leads = Counter(
        sum(map(points, mine)) - sum(map(points, theirs))
        for mine in combinations(left, 3)
        for theirs in combinations(set(left) - set(mine), 2)
    )
    chances = {lead: Fraction(ways, leads.total()) for lead, ways in leads.items()}
    assert unseen.leads(3, 2) == chances
    assert unseen.chance_lower(3, 2, 4) == sum(p for lead, p in chances.items() if lead < 4)
    assert unseen.totals(10) == {sum(map(points, left)): 1}


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Unseen("QH qh"), "queen of hearts is listed twice"),
        (lambda: Unseen([54]), "not a card"),
        (lambda: Unseen(range(54)).mean, "from 0 unseen"),
        (lambda: Unseen().totals(-1), "Cannot deal"),
    ],
)
def test_impossible_questions_are_refused(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
