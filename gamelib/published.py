"""Published figures on how people really play, each with its credit.

The figures from papers are as public course material reports them; the credits say so.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class Count(NamedTuple):
    """Successes in so many trials. `Estimate.proportion(*count)` gives its interval."""

    successes: int
    trials: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.successes, self.trials)


@dataclass(frozen=True, kw_only=True)
class KickCounts:
    """Penalty kicks, counted. Rows are the kicker's `sides` and columns the keeper's."""

    credit: str
    sides: tuple[str, ...]
    kicks: tuple[tuple[int, ...], ...]
    scored: tuple[tuple[str, ...], ...]

    def cell(self, kick: int, dive: int) -> Count:
        """Goals and kicks. The printed percentages are precise enough to give the goals back."""
        kicks = self.kicks[kick][dive]
        return Count(round(kicks * Fraction(self.scored[kick][dive].rstrip("%")) / 100), kicks)

    def aimed(self, side: int) -> Count:
        """The kicks that went to a side, out of all kicks."""
        return Count(sum(self.kicks[side]), self.total)

    def dived(self, side: int) -> Count:
        """The kicks at which the keeper chose a side, out of all kicks."""
        return Count(sum(row[side] for row in self.kicks), self.total)

    @property
    def total(self) -> int:
        return sum(map(sum, self.kicks))


@dataclass(frozen=True, kw_only=True)
class KickRates:
    """Penalty kicks, as percentages. Rows are the kicker's `sides` and columns the keeper's."""

    credit: str
    sides: tuple[str, ...]
    total: int
    scored: tuple[tuple[str, ...], ...]
    kicked_weak: Fraction
    dived_weak: Fraction


@dataclass(frozen=True, kw_only=True)
class LastPossessions:
    """Basketball games won by a team that led by three as the last possession began."""

    credit: str
    fouled: Count
    defended: Count


@dataclass(frozen=True, kw_only=True)
class FishGames:
    """Recorded games of Fish. `games` counts them by (players, cards)."""

    credit: str
    games: Mapping[tuple[int, int], int]
    hits: Count
    trolls: Count
    right_declarations: Count


# The two penalty studies call opposite sides "left". Here a side is named from the kicker's point
# of view: "Strong" is the papers' natural side, and it always comes first.
CHIAPPORI = KickCounts(
    credit="As reported from Chiappori, Levitt and Groseclose (2002), American Economic Review "
    "92(4): kicks in the French and Italian first divisions.",
    sides=("Strong", "Middle", "Weak"),
    kicks=((117, 4, 85), (48, 3, 28), (95, 4, 75)),
    scored=(("63.2%", "100%", "94.1%"), ("81.2%", "0%", "89.3%"), ("89.5%", "100%", "44.0%")),
)

PALACIOS_HUERTA = KickRates(
    credit="As reported from Palacios-Huerta (2003), Review of Economic Studies 70(2).",
    sides=("Strong", "Weak"),
    total=1417,
    scored=(("69.92%", "92.91%"), ("94.97%", "58.30%")),
    kicked_weak=Fraction("0.3998"),
    dived_weak=Fraction("0.4231"),
)

UP_BY_THREE = LastPossessions(
    credit="As reported from Ezekowitz (2010), Harvard Sports Analysis Collective: one season of "
    "US college games.",
    fouled=Count(46, 52),
    defended=Count(358, 391),
)

FISH_GAMES = FishGames(
    credit="Counted from the games recorded in the public repository iuruoy-shao/fish: a small "
    "sample, from one circle of players.",
    games={(8, 48): 7, (6, 54): 2},
    hits=Count(419, 890),  # The only count that rounds to the reported 47.1%.
    trolls=Count(47, 890),
    right_declarations=Count(70, 74),
)
