import pytest

from gamelib.widgets.cambio import lab as cambio_lab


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


@pytest.mark.parametrize(
    ("hand", "advice"),
    [("", "1 to 6 cards"), ("9 9 9 9", "than the deck holds"), ("<b>", "not a card")],
)
def test_the_lab_explains_a_slip(lab, hand, advice):
    lab.hand.value = hand
    assert advice in lab.message and lab.failure is None
