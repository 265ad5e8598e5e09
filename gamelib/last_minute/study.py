"""Everything that is counted from a file of events, as plain data."""

from math import sqrt
from typing import Any

from gamelib.experiments import Estimate
from gamelib.last_minute.counting import count_habits, count_rates
from gamelib.last_minute.events import Run
from gamelib.last_minute.findings import findings
from gamelib.last_minute.forecasts import report
from gamelib.last_minute.habits import real_habits
from gamelib.last_minute.possessions import possessions
from gamelib.last_minute.rates import rates_from
from gamelib.last_minute.solution import LastMinute
from gamelib.prose import listed


def study(runs: list[Run], hold_out: str | None = None) -> dict[str, Any]:
    """Rates and habits leave out the season `hold_out`, on which the forecasts are then tried."""
    seasons = sorted({run[0].season for run in runs})
    held = hold_out and hold_out.lower()
    fitted = [run for run in runs if run[0].season != held]
    found: dict[str, Any] = {
        "games": len({(run[0].season, run[0].game) for run in runs}),
        "seasons": seasons,
        "held out": held,
        "rates": count_rates(fitted),
        "habits": count_habits(fitted),
        "findings": findings(runs),
    }
    if held:
        earlier, later = possessions(fitted), possessions(r for r in runs if r[0].season == held)
        if not (earlier and later):
            raise ValueError(
                f"to hold out {hold_out}, the file needs possessions in that season and in "
                f"another. Its seasons are: {listed(name or 'unnamed' for name in seasons)}"
            )
        rates, habits = rates_from(found["rates"]), real_habits(counted=found["habits"])
        perfect = LastMinute(rates, rates, timeouts=1)
        habitual = LastMinute(rates, rates, timeouts=1, habits=habits, their_habits=habits)
        found["forecasts"] = report(perfect, habitual, earlier, later)
    return found


def rate_interval(name: str, successes: int, cases: int) -> tuple[float, float]:
    """A 95% interval for one of the counted rates."""
    if name == "late":  # Baskets as a share of those expected, so a Poisson count, not a binomial.
        low, high = (max(0, sqrt(successes + 0.5) + side) ** 2 / cases for side in (-0.98, 0.98))
        return low, high
    rate = Estimate.proportion(successes, cases)
    return rate.low, rate.high
