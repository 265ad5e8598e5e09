import re

from gamelib.kernel.cards import DECK_SIZE, parse
from gamelib.widgets.cards.pictures import Face, card_html, labelled_html, pile_face, plate_html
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
