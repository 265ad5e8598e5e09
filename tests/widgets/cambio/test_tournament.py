from gamelib.widgets.cambio import tournament as cambio_tournament


def test_the_tournament_follows_its_sliders_and_rewards_patience(monkeypatch):
    monkeypatch.setattr(cambio_tournament, "GAMES", 2000)
    tournament = cambio_tournament.Tournament()
    assert "total 9 or less" in tournament.message
    tournament.weights["margin"].value = 10
    assert "total −1 or less" in tournament.message
    assert tournament.tries["6 / 6 / 5 / 10", 2, "guide"].low > 0.55
    tournament.weights["margin"].value = 0
    assert "After 2,000 games it wins 50.0% ±" in tournament.message
    assert tournament.history.value.count("<tr>") == 3
