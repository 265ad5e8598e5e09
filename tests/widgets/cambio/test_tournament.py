import asyncio

from gamelib.widgets.cambio import tournament as cambio_tournament
from tests.widgets.using import reloaded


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


def test_a_finished_try_survives_a_stopped_run_and_a_reload(monkeypatch):
    monkeypatch.setattr(cambio_tournament, "GAMES", 200)
    tournament = cambio_tournament.Tournament()
    tournament.weights["margin"].value = 10
    tries, history, plot = dict(tournament.tries), tournament.history.value, tournament.plot.value

    async def stop_early():
        tournament.start()
        while "After" not in tournament.outcome:
            await asyncio.sleep(0.001)
        tournament.stop()

    monkeypatch.setattr(cambio_tournament, "GAMES", 1_000_000)
    asyncio.run(stop_early())
    assert tournament.tries == tries
    again = reloaded(tournament, cambio_tournament.Tournament())
    assert (again.tries, again.history.value, again.plot.value) == (tries, history, plot)
