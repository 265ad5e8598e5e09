import re

from gamelib.kernel.cards import DECK_SIZE, parse
from gamelib.widgets.cards import CardButtons, Face, card_html, pile_html
from gamelib.widgets.kit import Experiment
from gamelib.widgets.kit.parts import stylesheet


def test_every_card_has_its_own_picture_in_the_stylesheet():
    pictures = {tuple(Face(card).classes) for card in [*range(DECK_SIZE), None]}
    assert len(pictures) == DECK_SIZE + 1
    styled = set(re.findall(r"\.(pc[\w-]*)", stylesheet()))
    assert {name for picture in pictures for name in picture} <= styled


def test_cards_and_piles_are_named_for_a_screen_reader():
    assert 'class="pc pc-rank12 pc-hearts is-small"' in card_html(parse("QH"), "small")
    assert 'aria-label="queen of hearts"' in card_html(parse("QH"))
    assert 'aria-label="face-down card"' in card_html(None)
    assert "Discards: 3 in all, red joker on top" in pile_html(parse("RJ"), 3, "Discards")
    assert "is-empty" in pile_html(None, 0, "Discards")
    assert "<b>" not in card_html(0, spoken="<b>") + pile_html(0, 1, "<b>")


def test_a_hand_of_buttons_reports_taps_and_reuses_its_buttons():
    taps = []
    hand = CardButtons(Experiment("Hand"), taps.append)
    hand.show(map(Face, (0, 1, 2)))
    last = hand[2]
    hand.show([Face(5, enabled=False)])
    assert [(card.tooltip, card.disabled) for card in hand.widget.children] == [
        ("2 of diamonds", True)
    ]
    hand.show(map(Face, (7, 8, None)))
    hand[2].click()
    assert (taps, hand[2]) == ([2], last)
