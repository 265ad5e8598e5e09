from gamelib.widgets.cambio import tournament as cambio_tournament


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
