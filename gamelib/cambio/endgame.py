"""Call or wait: an end game with one card each, small enough to solve exactly."""

from fractions import Fraction
from typing import Any

from gamelib.cambio.odds import Unseen
from gamelib.matrix import Game


def call_or_wait(waiting: Any, low: int = 1, middle: int = 4, high: int = 5) -> Game:
    """Your chance of winning, with a card that is as likely to be `low` as `high`.

    You always call with the low card. With the high one you may call too, or play on and win with
    chance `waiting`. After a call the rival draws the `middle` card, and either keeps it or gambles
    on their unknown card, which is any card of the deck.
    """
    if not low < middle <= high:
        raise ValueError("The rival's draw must lose to your low card, and beat your high one.")
    deck = Unseen()
    low_survives, high_survives = (1 - deck.chance_below(mine + 1) for mine in (low, high))
    with_low = [1, low_survives]
    with_high = [[0, high_survives], [waiting, waiting]]
    return Game.constant_sum(
        [[_mean(*pair) for pair in zip(with_low, row, strict=True)] for row in with_high],
        total=1,
        players=("You", "Rival"),
        actions=(["Bluff", "Wait"], ["Keep", "Gamble"]),
    )


def _mean(one: Any, other: Any) -> Any:
    return Fraction(1, 2) * (one + other)
