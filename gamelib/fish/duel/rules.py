"""The duel's rules, and its trees."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import comb

from gamelib.fish.duel import full, reduced
from gamelib.fish.duel.deals import DEALS, hand_sizes
from gamelib.trees import Chance, Response, Solution, Tree
from gamelib.trees.nodes import Mix, Number, Strategy, check_player

TROLLING = {
    "none": (False, False),
    "both": (True, True),
    "first": (True, False),
    "second": (False, True),
}
MOST_CARDS = 6
MOST_CARDS_IN_FULL = 4


@dataclass(frozen=True)
class Duel:
    """Two opponents fight over one set of `cards` cards, until one of them holds none.

    `trolling` says who may ask for a card of their own. Every payoff is the first player's chance.
    """

    cards: int = 6
    trolling: str = "both"
    deal: str = "independent"

    def __post_init__(self) -> None:
        if not isinstance(self.cards, int) or self.cards < 2:
            raise ValueError(
                f"a duel needs a whole number of cards, at least 2, not {self.cards!r}"
            )
        if self.cards > MOST_CARDS:
            raise ValueError(
                f"a duel of {self.cards} cards is out of reach, as each card makes the tree about "
                f"15 times larger: choose from 2 to {MOST_CARDS}, the size of a set in Fish"
            )
        for name, options in ("trolling", tuple(TROLLING)), ("deal", DEALS):
            if (given := getattr(self, name)) not in options:
                raise ValueError(f"{name} must be one of {', '.join(options)}, not {given!r}")

    @property
    def may_troll(self) -> tuple[bool, bool]:
        return TROLLING[self.trolling]

    @property
    def hand_sizes(self) -> dict[tuple[int, int], Fraction]:
        """The chance that the first and second players are dealt each pair of numbers of cards."""
        return hand_sizes(self.cards, self.deal)

    @property
    def tree(self) -> Tree:
        """The reduced tree. It is shared between equal duels, so that each is solved only once."""
        return _shared_tree(self)

    def given(self, first: int | None = None, second: int | None = None) -> Tree:
        """The reduced tree, for only those deals in which the hands have these sizes."""
        chances = {
            sizes: chance
            for sizes, chance in self.hand_sizes.items()
            if first in (None, sizes[0]) and second in (None, sizes[1])
        }
        if not chances:
            raise ValueError(
                f"each hand holds at least 1 card, and the two together at most {self.cards}"
            )
        total = sum(chances.values())
        deals = [(p / total, reduced.opening(self.cards, *sizes)) for sizes, p in chances.items()]
        return Tree(Chance(deals), partial(reduced.step, self.may_troll), total=1)

    def full_tree(self) -> Tree:
        """The tree with every card told apart and every question left in, to check the other."""
        if self.cards > MOST_CARDS_IN_FULL:
            raise ValueError(
                f"the full tree is out of reach above {MOST_CARDS_IN_FULL} cards: use `tree`"
            )
        cards, chances, deals = tuple(range(self.cards)), self.hand_sizes, []
        for owners in product((0, 1, None), repeat=self.cards):
            first, second = (frozenset(c for c in cards if owners[c] == seat) for seat in (0, 1))
            if first and second:
                ways = comb(self.cards, len(first)) * comb(self.cards - len(first), len(second))
                state = full.State(cards, self.may_troll, (first, second), (first, second))
                deals.append((chances[len(first), len(second)] / ways, state))
        return Tree(Chance(deals), full.step, total=1)

    def solve(self, punishing: bool = False) -> Solution:
        """The value, and an equilibrium of the reduced tree."""
        return self.tree.solve(punishing)

    def best_reply(self, seat: int, hand: int, against: Strategy) -> Response:
        """The best response of a player who was dealt `hand` cards."""
        check_player(seat)
        tree = self.given(second=hand) if seat else self.given(first=hand)
        return tree.best_response(seat, against)

    def first_choice(self, seat: int, hand: int, against: Strategy) -> dict[str, Number]:
        """A player's chance after each opening, or each reply to a miss, with best play after."""
        view = self.first_view(seat, hand)
        worth = self.best_reply(seat, hand, against).worth
        if view not in worth:
            raise ValueError(f"that strategy never opens with a miss against a hand of {hand}")
        return worth[view]

    def chances(self, first: Strategy, second: Strategy) -> dict[tuple[int, int], Number]:
        """The first player's chance for each pair of hand sizes."""
        return {sizes: self.given(*sizes).payoff(first, second) for sizes in self.hand_sizes}

    def first_view(self, seat: int, hand: int) -> reduced.View:
        """What the first player knows at the start, or the second when the opening has missed."""
        check_player(seat)
        if hand not in range(1, self.cards):
            raise ValueError(f"a hand holds from 1 to {self.cards - 1} cards, not {hand!r}")
        if seat == 0:
            return reduced.opening(self.cards, hand, 1).view
        return reduced.miss_new(reduced.opening(self.cards, 1, hand), False, self.may_troll[0]).view

    def first_mixes(
        self, seat: int, strategy: Mapping[reduced.View, Mix]
    ) -> dict[int, dict[str, Number]]:
        """How a solution's strategy opens, or replies to an opening miss, by size of hand."""
        views = {hand: self.first_view(seat, hand) for hand in range(1, self.cards)}
        return {hand: dict(strategy[view]) for hand, view in views.items() if view in strategy}

    def first_ranges(self, seat: int) -> dict[int, dict[str, tuple[float, float]]]:
        """The least and most that any equilibrium makes each of those moves."""
        views = self.tree.views(seat)
        return {
            hand: {move: self.tree.rate_range(seat, view, move) for move in views[view]}
            for hand in range(1, self.cards)
            if (view := self.first_view(seat, hand)) in views
        }


@cache
def _shared_tree(duel: Duel) -> Tree:
    return duel.given()
