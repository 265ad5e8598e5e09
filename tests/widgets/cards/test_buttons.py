from gamelib.widgets.cards.buttons import CardButtons
from gamelib.widgets.cards.pictures import Face
from gamelib.widgets.kit import Experiment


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
