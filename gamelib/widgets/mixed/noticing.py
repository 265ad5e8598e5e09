"""The habit that the pattern-spotter has found, in words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt

from gamelib.matrix.spotter import HEADS, TAILS, Habit, Round, Spotter

NAMES = {HEADS: "heads", TAILS: "tails"}
FEWEST_ROUNDS = 10
MOST_HABITS = 4
STANDS_OUT = 2  # Standard deviations from what a fair coin would do.


def noticed(spotter: Spotter) -> list[str]:
    """What the reader did in each situation in which the spotter's theory finds them one-sided."""
    theory, rounds = spotter.theory, spotter.rounds
    if len(rounds) < FEWEST_ROUNDS:
        return ["Nothing yet. Play ten rounds."]
    followed: dict[str, Counter[str]] = defaultdict(Counter)
    for number in range(theory.length, len(rounds)):
        followed[_after(theory, rounds[number - theory.length : number])][rounds[number].coin] += 1
    habits = []
    for after, coins in sorted(followed.items(), key=lambda pair: -_lean(pair[1])):
        if _lean(coins) >= STANDS_OUT:
            coin, times = coins.most_common(1)[0]
            habits.append(f"{after} played {NAMES[coin]} {times} times out of {coins.total()}.")
    return habits[:MOST_HABITS] or ["No habit stands out so far."]


def _lean(coins: Counter[str]) -> float:
    return abs(coins[HEADS] - coins[TAILS]) / sqrt(coins.total())


def _after(theory: Habit, recent: Sequence[Round]) -> str:
    if not recent:
        return "You have a favourite side: you"
    steps = (
        f"{'winning' if played.won else 'losing'} with {NAMES[played.coin]}"
        if theory.with_results
        else NAMES[played.coin]
        for played in recent
    )
    return f"After {', then '.join(steps)}, you"
