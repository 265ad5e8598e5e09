"""A simulated number, with its 95% interval."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Self

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A mean, and the 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float

    @classmethod
    def bounded(
        cls, count: int, total: float, squares: float, least: float = 0, most: float = 1
    ) -> Self:
        """The mean of `count` independent scores in a known range, from their sum and squares.

        The interval adds about two imaginary scores at each end of the range, as Agresti and Coull
        do for a proportion, so that ten wins in ten games do not pass for certainty.
        """
        if count < 1:
            raise ValueError("an estimate needs at least one observation")
        extra = Z**2 / 2
        padded = count + 2 * extra
        centre = (total + extra * (least + most)) / padded
        variance = (squares + extra * (least**2 + most**2)) / padded - centre**2
        margin = Z * sqrt(variance / padded)
        return cls(total / count, max(least, centre - margin), min(most, centre + margin))

    @classmethod
    def proportion(cls, successes: int, trials: int) -> Self:
        """The chance of success, from independent trials."""
        if not 0 <= successes <= trials:
            raise ValueError(f"{trials} trials cannot have {successes} successes")
        return cls.bounded(trials, int(successes), int(successes))

    @classmethod
    def mean(cls, values: Iterable[float]) -> Self:
        """The mean of many independent values of any size, with the normal interval."""
        sample = [float(value) for value in values]
        centre, margin = fmean(sample), Z * stdev(sample) / sqrt(len(sample))
        return cls(centre, centre - margin, centre + margin)

    @property
    def error(self) -> float:
        """The ± figure: the distance from the value to the interval's further end."""
        return max(self.value - self.low, self.high - self.value)

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __float__(self) -> float:
        return self.value

    def __mul__(self, factor: float) -> Self:
        low, high = sorted((self.low * factor, self.high * factor))
        return type(self)(self.value * factor, low, high)

    __rmul__ = __mul__

    def __format__(self, spec: str) -> str:
        """`f"{estimate:.2f}"` formats the value and its ± alike. The default is a percentage."""
        spec = spec or (".1%" if self.error >= 0.0005 else ".2%")
        return f"{self.value:{spec}} ± {self.error:{spec.lstrip('+')}}".replace("-", "−", 1)

    def __str__(self) -> str:
        return format(self)

    def _repr_html_(self) -> str:
        return str(self)
