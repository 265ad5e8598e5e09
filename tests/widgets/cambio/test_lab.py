import pytest

from gamelib.widgets.cambio import lab as cambio_lab
from tests.widgets.using import reloaded


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.setattr(cambio_lab, "ROLLOUTS", 1500)
    return cambio_lab.KeepOrPlay()


def test_the_lab_weighs_the_tapped_card_and_drops_an_outdated_answer(lab):
    assert "add about 3.1 points" in lab.message
    lab.hand.value = "RK 4 ? ?"
    lab.cards[0].click()
    assert "add about 10.0 points" in lab.message
    lab.play.click()
    assert lab.message.startswith("Play it.") and "<svg" in lab.plot.value
    lab.players.value = 3
    assert "Is it worth it?" in lab.message and not lab.plot.value


def test_the_lab_names_the_card_and_keeps_the_choice_while_the_hand_is_typed(lab):
    assert "in place of your unknown third card" in lab.message
    hand = "A 5 RK 3"
    for length in range(len(hand) + 1):
        lab.hand.value = hand[:length]
    assert "replace your red king" in lab.caption.value
    lab.play.click()
    assert lab.message.endswith("than keeping it in place of your red king.")
    lab.hand.value = "A 5"
    assert "in place of your 5" in lab.message


def test_the_choice_and_its_answer_survive_a_reload(lab, monkeypatch):
    monkeypatch.setattr(cambio_lab, "ROLLOUTS", 50)
    lab.cards[0].click()
    assert reloaded(lab, cambio_lab.KeepOrPlay()).message == lab.message
    lab.play.click()
    assert reloaded(lab, cambio_lab.KeepOrPlay(), shared=True).message == lab.message


@pytest.mark.parametrize(
    ("hand", "advice"),
    [("", "1 to 6 cards"), ("9 9 9 9", "than the deck holds"), ("<b>", "not a card")],
)
def test_the_lab_explains_a_slip(lab, hand, advice):
    lab.hand.value = hand
    assert advice in lab.message and lab.failure is None
