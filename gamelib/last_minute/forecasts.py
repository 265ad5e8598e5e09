"""How well the model foretells who wins, beside a curve that knows nothing about basketball."""

from typing import Any

import numpy as np

from gamelib.last_minute.possessions import Possession
from gamelib.last_minute.small_games import Array
from gamelib.last_minute.solution import LastMinute, State

EDGES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)  # Between the groups of the calibration table.


def logistic(fitted: list[Possession], tried: list[Possession], product: bool) -> Array:
    """Forecasts for `tried`, from a curve in margin, log time and perhaps their product."""

    def terms(played: list[Possession]) -> Array:
        margin, time = np.array([(p.margin, np.log(p.seconds)) for p in played]).T
        plain = [np.ones_like(time), margin, time]
        return np.column_stack([*plain, margin * time] if product else plain)

    def curve(x: Array) -> Array:
        chance: Array = (1 + np.tanh(x @ weights / 2)) / 2
        return chance

    x, won = terms(fitted), np.array([p.won for p in fitted])
    weights = np.zeros(x.shape[1])
    for _ in range(25):  # Newton's method, which settles in about ten steps.
        chance = curve(x)
        weights += np.linalg.lstsq(x.T * (chance * (1 - chance)) @ x, x.T @ (won - chance))[0]
    return curve(terms(tried))


def report(
    perfect: LastMinute, habitual: LastMinute, fitted: list[Possession], tried: list[Possession]
) -> dict[str, Any]:
    """Brier scores and calibration at the start of each possession, with a timeout a team."""
    won = np.array([p.won for p in tried])
    model, habits = (
        np.array([solution.win_chance(State(p.margin, p.seconds)) for p in tried])
        for solution in (perfect, habitual)
    )
    curves = {
        "logistic": logistic(fitted, tried, product=False),
        "logistic with product": logistic(fitted, tried, product=True),
    }
    forecasts = {"model": model, "real habits": habits, **curves}
    errors = {name: (chance - won) ** 2 for name, chance in forecasts.items()}
    games = np.unique([p.game for p in tried], return_inverse=True)[1]

    def mean(numbers: Array, chosen: Any = slice(None)) -> list[float]:
        """With a 95% interval, allowing for the possessions of one game sharing its result."""
        centre = numbers[chosen].mean()
        by_game = np.bincount(games[chosen], numbers[chosen] - centre)
        reach = 1.96 * np.sqrt((by_game**2).sum()) / len(numbers[chosen])
        return [round(float(x), 5) for x in (centre, centre - reach, centre + reach)]

    groups = np.digitize(model, EDGES)
    return {
        "games": int(games.max()) + 1,
        "possessions": len(tried),
        "brier": {name: mean(error) for name, error in errors.items()},
        "model less": {name: mean(errors["model"] - errors[name]) for name in curves},
        "calibration": [
            {
                "possessions": int((groups == group).sum()),
                "forecast": mean(model, groups == group)[0],
                "won": np.clip(mean(won, groups == group), 0, 1).tolist(),
            }
            for group in np.unique(groups)
        ],
    }
