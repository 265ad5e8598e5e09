"""Cutting a run of deals into batches that each take about the same time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from gamelib.experiments.exits import refusing_exits
from gamelib.experiments.tally import Match, Tally
from gamelib.kernel import expecting

LARGEST_BATCH = 50_000  # deals; it bounds the score sheet, and so the memory


class Batch(NamedTuple):
    seed: int
    first_deal: int
    deals: int
    to_come: float  # how many times this much work its worker has left, this batch included

    def play(
        self, match: Match, cores: int = 1, announce: Callable[[], object] | None = None
    ) -> tuple[Tally, float]:
        """The batch's sums, and the seconds that it took."""
        start = perf_counter()
        with expecting(self.to_come, cores, announce), refusing_exits("a strategy"):
            tally = match.play(self.seed, self.first_deal, self.deals)
        return replace(tally, columns=()), perf_counter() - start


class Batches:
    """The deals that are left to hand out. A batch's size changes the pace, never the result."""

    def __init__(self, match: Match, seed: int, deals: int, seconds: float) -> None:
        self.match, self.seed, self.left, self.seconds = match, seed, deals, seconds
        self.next_deal, self.size = 0, 1
        self.seconds_left = self.quickest = 0.0

    def take(self, shared_by: int = 1) -> Batch:
        """The next batch, leaving some work for the other workers."""
        deals = min(self.size, -(-self.left // shared_by))
        batch = Batch(self.seed, self.next_deal, deals, self.left / shared_by / deals)
        self.next_deal += deals
        self.left -= deals
        return batch

    def time(self, deals: int, seconds: float) -> None:
        """Learn from a finished batch, though not too much from a small one."""
        pace = max(seconds, 1e-6) / deals
        # Setting up a batch takes time too. On a slow phone, batches that were cut down to fit
        # `self.seconds` would do nothing else, so one may last a few times as long as the quickest.
        self.quickest = seconds if deals == 1 else min(self.quickest, seconds)
        aim = max(self.seconds, 4 * self.quickest)
        self.size = max(1, min(int(aim / pace), 8 * deals, LARGEST_BATCH))
        if seconds > self.seconds / 10 and self.next_deal > 1:  # the first deal may compile
            self.seconds_left = pace * self.left

    def play_here(
        self, cores: int = 1, announce: Callable[[], object] | None = None
    ) -> Iterator[Tally]:
        """Play the batches one after another in this process, which could call on more `cores`."""
        while self.left:
            tally, seconds = self.take().play(self.match, cores, announce)
            self.time(tally.deals, seconds)
            yield tally
