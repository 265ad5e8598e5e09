"""What the Cambio table tells a beginner."""

import json
from dataclasses import fields, replace

import pytest

from gamelib.cambio import GOLF, Cambio, Move, Phase, Rules
from gamelib.cambio.view import known_matches, stickable
from gamelib.kernel import cards
from gamelib.widgets.cambio.words import outcome
from gamelib.widgets.cambio_table import CambioTable
from gamelib.widgets.cambio_table.key import key
from tests.widgets.using import press


def sticker(view):
    """Discards what it draws, and sticks any match of its own."""
    if view.phase == Phase.STICK:
        for seat, slot in known_matches(view, stickable(view)):
            if Move.stick(seat, slot) in view.legal_moves() and seat == view.seat:
                return Move.stick(seat, slot)
    return {Phase.TURN: Move.draw(), Phase.DRAWN: Move.discard()}.get(view.phase, Move.decline())


def stacked(*piles, rules=None):
    """A table with these hands and this pile, where the reader has drawn and discarded."""
    top = cards.parse_all(" ".join(piles))
    deck = top + [card for card in range(54) if card not in top]
    names = ["You", "Sticker A", "Sticker B"][: len(piles) - 1]
    table = CambioTable([sticker])
    table.load("g.json", json.dumps(Cambio(len(names), rules, names=names, deck=deck).record()))
    table.refresh()
    press(table, "Draw")
    press(table, "Discard it")
    return table


def glowing(table):
    hands = table.felt.hands
    held = (card for hand in hands for card in hand.widget.children)
    return [card.tooltip for card in held if "is-playable" in card._dom_classes]


def test_your_own_red_king_is_not_offered_as_a_match():
    table = stacked("KH 5S AC AD", "3S 3H 3D 3C", "KD")
    assert "sticking it costs you a point. Keep it." in table.html()
    assert not glowing(table)


def test_a_black_king_beside_a_red_one_is_the_only_card_to_glow():
    table = stacked("KH KS AC AD", "3S 3H 3D 3C", "KD")
    assert glowing(table) == ["Your card 2: king of spades"]
    assert "be rid of 10 points" in table.html()


def test_a_guess_says_what_it_would_cost():
    table = stacked("2H 5S AC AD", "3S 3H 3D 3C", "4D 6D 6S", rules=Rules(penalty_cards=2))
    table.always_ask.value = True
    press(table, "Draw")
    press(table, "Discard it")
    assert "A wrong guess costs you two penalty cards." in table.html()


def test_being_beaten_to_a_stick_is_explained():
    table = stacked("2H 5S AC AD", "5C 3H 3D 3C", "4D 5D")
    assert "Sticker A beat you to it: whoever discards has the first chance" in table.message
    table = stacked("2H 5S AC AD", "6C 3H 3D 3C", "5C 2C 2D 2S", "4D 5D 6H")
    assert "Sticker B beat you to it: the chance goes round" in " ".join(table.sitting.news)


def test_nobody_is_said_to_beat_a_reader_who_had_no_match():
    table = stacked("2H 6S AC AD", "5C 3H 3D 3C", "4D 5D")
    assert "sticks" in table.message and "beat you" not in table.message


@pytest.mark.parametrize("opponents", [1, 7])
def test_the_end_says_why_at_any_size_of_table(opponents):
    table = CambioTable([sticker] * opponents, GOLF)
    press(table, "Call Cambio")
    assert table.message.endswith("You called Cambio, and the last round is over.")
    assert outcome(table.game).startswith("You called Cambio")


def test_the_other_endings_say_why():
    assert "Nobody called in 50 rounds" in outcome(Cambio(2, GOLF).play_out([sticker] * 2))
    rules = Rules(empty_hand_ends=True)
    table = stacked("2H 3H 4H 5H", "9C 9D 9H 9S", "2D 6C 3D 6D 4D 6H 5D", rules=rules)
    table.always_ask.value = True
    while not table.game.over:
        view = table.sitting.view
        yours = view.phase == Phase.STICK and view.table.turn == 0
        table.decide(Move.stick(0, 0) if yours else sticker(view))
    assert outcome(table.game).startswith("You have no cards left, which ends the game")


@pytest.mark.parametrize("rule", fields(Rules), ids=lambda rule: rule.name)
def test_every_house_rule_shows_in_the_rules_in_brief(rule):
    other = 2 if rule.name == "penalty_cards" else not rule.default
    assert key(replace(Rules(), **{rule.name: other})) != key(Rules())
