import re

from gamelib.kernel.cards import DECK_SIZE, parse
from gamelib.widgets.cards.buttons import CardButtons
from gamelib.widgets.cards.pictures import Face, card_html, labelled_html, pile_face, plate_html
from gamelib.widgets.cards.words import to_you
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
    assert pile_face(parse("RJ"), 3, "Discards").name == "Discards: 3 in all, red joker on top"
    assert "is-empty" in pile_face(None, 0, "Discards").classes
    assert "<i>" not in card_html(0, spoken="<i>") + labelled_html("", "<i>") + plate_html("<i>")


def test_the_log_is_told_to_the_reader():
    told = {
        "You keeps it as their card 2 and discards": "You keep it as your card 2 and discard",
        "Best swaps their card 1 with You’s card 3.": "Best swaps their card 1 with your card 3.",
        "You wrongly sticks their card 1, 4♦.": "You wrongly stick your card 1, 4♦.",
        "You does not swap. Best takes their turn.": "You do not swap. Best takes their turn.",
        "Pike asks You. So You has it. You goes": "Pike asks you. So you have it. You go",
        "You has no cards, and hands the turn on.": "You have no cards, and hand the turn on.",
    }
    assert {line: to_you(line) for line in told} == told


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
