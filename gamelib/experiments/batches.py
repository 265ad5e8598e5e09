"""Cutting a run of deals into batches that each take about the same time."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from gamelib.experiments.tally import Match, Tally

LARGEST_BATCH = 50_000  # deals; it bounds the score sheet, and so the memory


def play_batch(match: Match, seed: int, first_deal: int, deals: int) -> tuple[Tally, float]:
    """A batch's sums, and the seconds that it took."""
    start = perf_counter()
    tally = match.play(seed, first_deal, deals)
    return replace(tally, sheet=None), perf_counter() - start


class Batches:
    """The deals that are left to hand out. A batch's size changes the pace, never the result."""

    def __init__(self, match: Match, seed: int, deals: int, seconds: float) -> None:
        self.match, self.seed, self.left, self.seconds = match, seed, deals, seconds
        self.next_deal, self.size = 0, 1
        self.seconds_left = 0.0

    def take(self, shared_by: int = 1) -> tuple[int, int]:
        """The next batch's first deal and length, leaving some work for the other workers."""
        deals = min(self.size, -(-self.left // shared_by))
        first_deal, self.next_deal = self.next_deal, self.next_deal + deals
        self.left -= deals
        return first_deal, deals

    def time(self, deals: int, seconds: float) -> None:
        """Learn from a finished batch, though not too much from a small one."""
        pace = max(seconds, 1e-6) / deals
        self.size = max(1, min(int(self.seconds / pace), 8 * deals, LARGEST_BATCH))
        if seconds > self.seconds / 10 and self.next_deal > 1:  # the first deal may compile
            self.seconds_left = pace * self.left

    def play_here(self) -> Iterator[Tally]:
        """Play the batches one after another, in this process."""
        while self.left:
            tally, seconds = play_batch(self.match, self.seed, *self.take())
            self.time(tally.deals, seconds)
            yield tally
