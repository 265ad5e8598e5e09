from fractions import Fraction
from statistics import fmean

from gamelib.matrix.named import matching_pennies
from gamelib.matrix.spotter import against_spotter, bent_coin
from gamelib.widgets.mixed.pennies import BeatTheSpotter, BentCoin


def test_only_the_fair_coin_breaks_even():
    plans = [
        lambda rounds: "HT"[len(rounds) % 2],
        lambda rounds: "HT"[sum(not played.won for played in rounds) % 2],
        bent_coin(0.7, seed=5),
        bent_coin(0.5, seed=5),
    ]
    *habits, fair = (
        fmean(played.won for seed in range(60) for played in against_spotter(plan, 50, seed))
        for plan in plans
    )
    assert max(habits) < 0.42 and 0.47 < fair < 0.53


def test_the_fair_coin_has_the_best_guarantee():
    def guarantee(q):
        return min(matching_pennies().expected_payoffs(guess, [q, 1 - q])[1] for guess in (0, 1))

    best = max((Fraction(k, 100) for k in range(101)), key=guarantee)
    assert (best, guarantee(best)) == (Fraction(1, 2), 0)


def test_always_heads_is_caught():
    game = BeatTheSpotter()
    for _ in range(20):
        game.heads.click()
    assert game.message.startswith("You played heads and it guessed heads: you lose.")
    assert "favourite side: you played heads" in game.thinking.value


def test_a_two_headed_coin_loses_a_penny_a_round():
    coin = BentCoin()
    coin.heads.value = Fraction(1)
    assert "−1.00 pennies" in coin.message
    coin.run(coin.trial())
    assert "20,000 rounds against the spotter, this coin averages −1.000" in coin.message
