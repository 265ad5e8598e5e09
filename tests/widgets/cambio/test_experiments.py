import pytest

from gamelib.experiments import Estimate
from gamelib.plots import Area, Text
from gamelib.plots.cambio import gain_map
from gamelib.widgets.cambio import lab as cambio_lab
from gamelib.widgets.cambio import tournament as cambio_tournament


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


def test_the_tournament_starts_at_the_guide_and_rewards_patience(monkeypatch):
    monkeypatch.setattr(cambio_tournament, "GAMES", 2000)
    tournament = cambio_tournament.Tournament()
    assert "total 9 or less" in tournament.message
    tournament.play.click()
    assert "wins 50%" in tournament.message
    tournament.weights["margin"].value = 10
    assert "total −1 or less" in tournament.message and not tournament.plot.value
    tournament.play.click()
    assert tournament.tries["6 / 6 / 5 / 10", 2, "guide"].low > 0.55
    assert tournament.history.value.count("<tr>") == 3


def test_a_gain_map_colours_only_what_is_clear_of_zero():
    gains = [
        [Estimate(0.02, 0.01, 0.03), Estimate(0.005, -0.01, 0.02), Estimate(-0.1, -0.11, -0.09)]
    ]
    chart = gain_map(gains, ["a"], "xyz", full=0.05, titles=("", ""), alt="", caption="Gains.")
    assert [m.colour for m in chart.marks if isinstance(m, Area)] == ["first", "muted", "second"]
    assert [m.text for m in chart.marks if isinstance(m, Text)] == ["+2.0", "+0.5", "−10.0"]
    assert chart.caption.endswith("± 1.5.")
