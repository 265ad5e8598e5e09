"""The result of a simulation: win rates, and the differences between them."""

from dataclasses import dataclass
from html import escape
from typing import Any

from gamelib.experiments.estimate import Estimate
from gamelib.experiments.tally import WIN, Tally
from gamelib.matrix.typeset import html_table
from gamelib.prose import plural

# The counters of games that a rule had to bring to an end, and what to say of those games.
CUT_SHORT = {
    "round limit": "reached the round limit, and {were} scored with the hands as they stood",
    "stalemates": "reached a stalemate, and {were} finished by forced declarations",
}


@dataclass(frozen=True, repr=False)
class Result:
    """Win rates with 95% intervals. A shared win counts as a share.

    The games of one deal are not independent, so the deal is the unit of every interval.
    """

    names: tuple[str, ...]
    rotations: int
    seed: int
    tally: Tally

    @property
    def deals(self) -> int:
        return self.tally.deals

    @property
    def games(self) -> int:
        return self.deals * self.rotations

    @property
    def counters(self) -> dict[str, int]:
        return self.tally.counters

    @property
    def notes(self) -> list[str]:
        """What to know before trusting the win rates: how many games did not end by themselves."""
        notes = []
        for counter, count in sorted(self.counters.items()):
            kind, _, number = counter.removesuffix(")").partition(" (")  # as `Paired` names them
            if count and kind in CUT_SHORT:
                games = f"games of match {number}" if number else plural("game", self.games)
                fate = CUT_SHORT[kind].format(were="was" if count == 1 else "were")
                note = f"{count:,} of the {self.games:,} {games} {fate}."
                if count > self.games / 2:
                    note += " The win rates say more about that rule than about ordinary play."
                notes.append(note)
        return notes

    @property
    def win_rates(self) -> list[Estimate]:
        """One a side, in the order of `names`."""
        return [self.win_rate(side) for side in range(len(self.names))]

    def win_rate(self, side: int | str = 0) -> Estimate:
        """The win rate of a side by its position, or the mean of all the sides with a name."""
        return self._estimate(self._weights(side), least=0)

    def difference(self, side: int | str, other: int | str) -> Estimate:
        """How much more often one side wins than another, paired deal by deal."""
        weights = zip(self._weights(side), self._weights(other), strict=True)
        return self._estimate([plus - minus for plus, minus in weights], least=-1)

    def _weights(self, side: int | str) -> list[float]:
        chosen = [side in (position, name) for position, name in enumerate(self.names)]
        if not any(chosen):
            raise ValueError(f"there is no side {side!r}; the sides are {', '.join(self.names)}")
        return [is_chosen / sum(chosen) for is_chosen in chosen]

    def _estimate(self, weights: list[float], least: int) -> Estimate:
        def weigh(numbers: Any) -> float:
            return float(sum(w * number for w, number in zip(weights, numbers, strict=True)))

        sweep = WIN * self.rotations  # the points for winning every game of a deal
        total = weigh(self.tally.points) / sweep
        squares = weigh(map(weigh, self.tally.products)) / sweep**2
        return Estimate.bounded(self.deals, total, squares, least)

    def to_json(self) -> dict[str, Any]:
        """What `gamelib simulate --json` prints."""
        results = [
            {"strategy": name, "win_rate": rate.value, "interval": [rate.low, rate.high]}
            for name, rate in zip(self.names, self.win_rates, strict=True)
        ]
        return {
            "games": self.games,
            "deals": self.deals,
            "seed": self.seed,
            "results": results,
            "notes": self.notes,
            "counters": dict(sorted(self.counters.items())),
        }

    def _rows(self) -> list[tuple[str, str, str]]:
        return [("Strategy", "Wins", "95% interval")] + [
            (name, f"{rate.value:.2%}", f"{rate.low:.2%} to {rate.high:.2%}")
            for name, rate in zip(self.names, self.win_rates, strict=True)
        ]

    def _caption(self) -> str:
        deals = "1 deal" if self.deals == 1 else f"{self.deals:,} deals"
        return f"{self.games:,} games on {deals}, seed {self.seed}"

    def __repr__(self) -> str:
        rows = self._rows()
        width = max(len(name) for name, _, _ in rows)
        table = [f"{name:{width}}  {wins:>7}  {interval}" for name, wins, interval in rows]
        counters = [f"{name}: {count:,}" for name, count in sorted(self.counters.items())]
        paragraphs = [table, self.notes, [self._caption(), *counters]]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)

    def _repr_html_(self) -> str:
        heading, *rows = self._rows()
        table = html_table([heading], rows, "table", caption=self._caption(), row_headings=True)
        return table + "".join(f"<p>{escape(note)}</p>" for note in self.notes)
