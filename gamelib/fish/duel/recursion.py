"""The chance of taking the set when both players share a habit, as a recursion on a few counts.

Four numbers describe the duel to the player on turn:

- `a`, the cards that they have asked for, and `b`, those that the opponent has. A card that changes
  hands counts for both, since the loser takes it back for free at the next turn;
- `c`, the cards that they know the opponent lacks: asked for, or in their own hand;
- `d`, the cards from the deal that the opponent still holds.

Four are not enough, and `Counts` has the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gamelib.fish.duel.habits import Habit
from gamelib.fish.duel.rules import Duel
from gamelib.trees.nodes import Number

Four = Callable[[int, int, int, int], Number]


def four_number_step(E: Four, habit: Habit, cards: int, a: int, b: int, c: int, d: int) -> Number:
    """E(a, b, c, d) in terms of the positions that can follow it."""
    if d == 0 or cards - c <= 1:
        return 1
    hand = c - a  # True only if none of the player's questions was a troll.
    p, q = habit.troll_rate(hand), habit.ask_back
    hit = Fraction(d, max(d, cards - c))
    swapped = 1 - E(b, a + 1, b + d, hand)
    caught = 1 - E(b + 1, a + 1, b + d + 1, hand - 1) if hand > 1 else 0
    after_troll = q * caught + (1 - q) * swapped
    after_hit = E(a + 1, b + 1, c + 1, d - 1) if d > 1 else 1
    after_miss = swapped
    if hit < 1 and cards - (b + d) > hand:  # There is still a card that they could miss with.
        after_miss = q * E(a + 1, b + 1, c + 1, d) + (1 - q) * swapped
    return p * after_troll + (1 - p) * (hit * after_hit + (1 - hit) * after_miss)


def four_numbers(habit: Habit, cards: int = 6) -> Four:
    """The function E(a, b, c, d). Once a turn has passed, it takes every miss to be honest."""
    _check(habit, cards)

    @cache
    def E(a: int, b: int, c: int, d: int) -> Number:
        return four_number_step(E, habit, cards, a, b, c, d)

    return E


class Counts(NamedTuple):
    """The four numbers, and what they forget."""

    a: int
    b: int
    c: int
    d: int
    my_trolls: int
    """Cards that the player on turn has asked for while holding them, and still holds."""
    their_trolls: int
    unnamed: int
    """Cards that neither player has asked for."""
    last: str = ""
    """If the last question named a new card and missed, what it was: "honest" or "troll"."""

    def swapped(self, last: str = "") -> "Counts":
        """The same position from the other chair."""
        a, b, c, d, mine, theirs, unnamed, _ = self
        return Counts(b, a, b + d - theirs, c - a + mine, theirs, mine, unnamed, last)


class Exact:
    """The recursion on `Counts`, which agrees with the tree. It keeps the positions met."""

    def __init__(self, habit: Habit, cards: int = 6) -> None:
        _check(habit, cards)
        self.habit, self.cards = habit, cards
        self.chances: dict[Counts, Number] = {}

    def start(self, mine: int, theirs: int) -> Number:
        """The opener's chance with hands of these sizes."""
        return self(Counts(0, 0, mine, theirs, 0, 0, self.cards))

    def __call__(self, now: Counts) -> Number:
        if now.d == 0:
            return 1
        if now not in self.chances:
            self.chances[now] = sum(
                chance * (self(after) if keeps_turn else 1 - self(after))
                for chance, keeps_turn, after in self._next(now)
                if chance != 0
            )
        return self.chances[now]

    def _next(self, now: Counts) -> list[tuple[Number, bool, Counts]]:
        a, b, c, d, mine, theirs, unnamed, last = now
        spare, options, claims = c - a, self.cards - c, self.cards - unnamed - a
        q = self.habit.ask_back if last else 0
        p = self.habit.troll_rate(spare + mine) if spare and options > 1 else 0
        each = (1 - q) * (1 - p) * Fraction(1, options)

        troll = Counts(a + 1, b, c, d, mine + 1, theirs, unnamed - 1)
        new_hit = Counts(a + 1, b + 1, c + 1, d - 1, mine, theirs, unnamed - 1)
        new_miss = Counts(a + 1, b, c + 1, d, mine, theirs, unnamed - 1)
        back_hit = Counts(a + 1, b, c + 1, d - 1, mine, theirs - 1, unnamed)
        back_miss = Counts(a + 1, b, c + 1, d, mine, theirs, unnamed)
        return [
            ((1 - q) * p, False, troll.swapped("troll")),
            (each * (d - theirs), True, new_hit),
            (each * (options - claims - (d - theirs)), False, new_miss.swapped("honest")),
            (each * theirs + q * int(last == "troll"), True, back_hit),
            (each * (claims - theirs) + q * int(last == "honest"), False, back_miss.swapped()),
        ]

    def confusion(self, forget: Iterable[str]) -> tuple[Number, Counts, Counts]:
        """The widest gap between two positions that look alike without these counts, and the two.

        Any recursion that does without the counts is wrong by half of that gap in one of them.
        """
        for sizes in Duel(self.cards).hand_sizes:
            self.start(*sizes)
        blank = dict.fromkeys(forget, None)
        alike: dict[object, list[tuple[Number, Counts]]] = defaultdict(list)
        for counts, chance in self.chances.items():
            alike[tuple((counts._asdict() | blank).values())].append((chance, counts))
        ends = ((min(group), max(group)) for group in alike.values())
        return max((high[0] - low[0], low[1], high[1]) for low, high in ends)


def _check(habit: Habit, cards: int) -> None:
    Duel(cards)
    if habit.trusting:
        raise ValueError("the recursions describe a habit that is not trusting: use Duel.chances")
