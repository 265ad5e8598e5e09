"""Golf for one player, solved exactly, with every card that is seen leaving the deck."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import perm

from gamelib.cambio.odds import Unseen
from gamelib.cambio.rules import HAND_SIZE, Rules
from gamelib.kernel import cards

MOST_CARDS_TO_COME = 6  # turns and unknown cards together; each is about seven times the work

Known = tuple[int, ...]  # the points of the known cards, lowest first
Deck = tuple[int, ...]  # how many unseen cards there are of each value


class Solitaire:
    """A hand, such as "3S 9H ? ?", with some turns left in which to draw and keep or discard.

    The aim is the lowest average total or, given a `target`, the best chance of finishing at or
    under it. Either way the solver minimises a cost: the total, or 1 for missing the target.
    """

    def __init__(
        self, hand: str, seen: str = "", *, target: int | None = None, rules: Rules | None = None
    ) -> None:
        held = cards.parse_all(hand.replace("?", " "))
        unseen = Unseen(held + cards.parse_all(seen), rules)
        self.known, self.unknown = tuple(sorted(map(unseen.rules.points, held))), hand.count("?")
        if not 1 <= len(held) + self.unknown <= HAND_SIZE:
            raise ValueError(f"A golf hand has 1 to {HAND_SIZE} cards, with ? for an unknown one.")
        self.values, self.deck = tuple(unseen.counts), tuple(unseen.counts.values())
        self.target = target
        self._cost: Callable[[Known, int, Deck, int], int] = cache(self._summed_cost)
        self._draws = cache(self._next_cards)

    def value(self, turns: int) -> Fraction:
        """The average final total, or the chance of making the target, under the best play."""
        self._check(turns, least=0)
        cost = self._cost(self.known, self.unknown, self.deck, turns)
        return self._worth(cost, perm(sum(self.deck), turns + self.unknown))

    def options(self, drawn: int, turns: int) -> dict[str, Fraction]:
        """The value of each use of a card worth `drawn` points, on the first of `turns` turns."""
        self._check(turns, least=1)
        if drawn not in self.values:
            raise ValueError(f"No unseen card is worth {drawn} points.")
        deck = _without(self.deck, self.values.index(drawn))
        costs = self._options(self.known, self.unknown, deck, turns - 1, drawn)
        orders = perm(sum(deck), turns - 1 + self.unknown)
        return {option: self._worth(cost, orders) for option, cost in costs.items()}

    def best(self, drawn: int, turns: int) -> str:
        """The best of `options`. A card is not kept for nothing, so a tie goes to discarding."""
        options = self.options(drawn, turns)
        return (min if self.target is None else max)(options, key=options.__getitem__)

    def threshold(self, turns: int) -> int | None:
        """The most points that are worth keeping, on the first of `turns` turns."""
        return max((x for x in self.values if self.best(x, turns) != "discard"), default=None)

    def _summed_cost(self, known: Known, unknown: int, deck: Deck, turns: int) -> int:
        """The best play's cost, summed over every order of the cards that are still to come.

        A sum, unlike an average, is a whole number, and those are quick to keep exact.
        """
        if turns:
            return sum(
                copies * min(self._options(known, unknown, rest, turns - 1, drawn).values())
                for drawn, copies, rest in self._draws(deck)
            )
        if unknown:
            return sum(
                copies * self._cost((sum(known) + shown,), unknown - 1, rest, 0)
                for shown, copies, rest in self._draws(deck)
            )
        return sum(known) if self.target is None else int(sum(known) > self.target)

    def _options(
        self, known: Known, unknown: int, deck: Deck, turns: int, drawn: int
    ) -> dict[str, int]:
        costs = {"discard": self._cost(known, unknown, deck, turns)}
        if known:  # of the known cards, only the highest can be the right one to replace
            better = tuple(sorted((*known[:-1], drawn)))
            costs["replace the highest"] = self._cost(better, unknown, deck, turns)
        if unknown:  # which is then seen, on its way to the discards
            more = tuple(sorted((*known, drawn)))
            costs["replace an unknown"] = sum(
                copies * self._cost(more, unknown - 1, rest, turns)
                for _, copies, rest in self._draws(deck)
            )
        return costs

    def _next_cards(self, deck: Deck) -> list[tuple[int, int, Deck]]:
        """Each value that may come next, its number of copies, and the deck that it leaves."""
        return [(self.values[i], n, _without(deck, i)) for i, n in enumerate(deck) if n]

    def _worth(self, cost: int, orders: int) -> Fraction:
        return Fraction(cost, orders) if self.target is None else 1 - Fraction(cost, orders)

    def _check(self, turns: int, least: int) -> None:
        most = min(MOST_CARDS_TO_COME, sum(self.deck)) - self.unknown
        if turns not in range(least, most + 1):
            raise ValueError(f"This hand can be solved for {least} to {most} turns, not {turns}.")


def _without(deck: Deck, index: int) -> Deck:
    return (*deck[:index], deck[index] - 1, *deck[index + 1 :])
