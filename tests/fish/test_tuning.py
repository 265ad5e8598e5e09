from math import log

import pytest

from gamelib.fish import Fish, Rules, estimated
from gamelib.fish.beliefs.audit import audit
from gamelib.fish.moves import Ask
from gamelib.fish.strategies import best, convention
from gamelib.fish.studies.strength import without
from gamelib.fish.tuning import climb, fit_readings


def test_an_audit_marks_the_chances_that_a_view_gives():
    game, chances = Fish(seed=3), []
    while (move := game.next_move([best, convention])) is not None:
        if isinstance(move, Ask) and game.turn % 2 == 0:
            beliefs = estimated(game.view(), best)
            for seat, hand in enumerate(game.hands):
                open_cards = [card for card in hand if len(beliefs.holders(card)) > 1]
                chances += [beliefs.chance(card, seat) for card in open_cards]
        game.play(move)
    totals = audit(best, (best, convention), Rules(), 3, range(1))
    assert totals.cards == sum(totals.true) == len(chances)
    assert totals.surprise == pytest.approx(-sum(map(log, chances)))


def test_fitting_finds_that_whoever_ducks_a_card_is_not_in_its_set():
    readings = fit_readings(without("reading"), [convention], Rules(), seed=1, deals=6)
    assert readings["theirs_ducked"] < -1 < 0 < readings["theirs_opened"]


def test_climbing_mends_a_bad_weight():
    start = {"shows": 0.25}  # a taste for giving secrets away
    climbed = climb(start, [convention], Rules(), games=2000, seed=1)
    assert climbed["shows"] < start["shows"]
