"""Exact odds for the cards that a player has not seen."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb

from gamelib.cambio.rules import Rules
from gamelib.kernel import cards


class Unseen:
    """The deck less the cards that you have `seen`. A face-down card is any of them alike."""

    def __init__(self, seen: str | Iterable[int] = (), rules: Rules | None = None) -> None:
        self.rules = rules or Rules()
        gone = Counter(cards.parse_all(seen) if isinstance(seen, str) else seen)
        for card, copies in gone.items():
            if card not in range(cards.DECK_SIZE):
                raise ValueError(f"{card!r} is not a card: cards are numbered 0 to 53.")
            if copies > 1:
                raise ValueError(f"The {cards.name(card)} is listed twice; the deck has one.")
        self.cards = [card for card in range(cards.DECK_SIZE) if card not in gone]
        self.counts = Counter(sorted(map(self.rules.points, self.cards)))  # cards, by their points

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"{len(self)} unseen cards"

    @property
    def mean(self) -> Fraction:
        """What an unknown card is worth, on average."""
        self._need(1)
        return Fraction(sum(self.counts.elements()), len(self))

    def chance_below(self, points: float) -> Fraction:
        """The chance that an unknown card is worth less than so many points."""
        self._need(1)
        return Fraction(sum(value < points for value in self.counts.elements()), len(self))

    def totals(self, size: int) -> dict[int, Fraction]:
        """The chance of each total of `size` unknown cards."""
        return self.leads(size, 0)

    def leads(self, mine: int, theirs: int) -> dict[int, Fraction]:
        """The chance of each lead of `mine` unknown cards over `theirs`, all from this deck."""
        self._need(mine, theirs)
        # Go through the values, counting the ways to share each one's cards between the hands.
        ways = Counter({(mine, theirs, 0): 1})
        for points, copies in self.counts.items():
            before, ways = ways, Counter()
            for (i_need, they_need, lead), count in before.items():
                for me in range(min(copies, i_need) + 1):
                    for them in range(min(copies - me, they_need) + 1):
                        state = i_need - me, they_need - them, lead + (me - them) * points
                        ways[state] += count * comb(copies, me) * comb(copies - me, them)
        deals = comb(len(self), mine) * comb(len(self) - mine, theirs)
        full = {lead: count for (*needs, lead), count in ways.items() if not any(needs)}
        return {lead: Fraction(full[lead], deals) for lead in sorted(full)}

    def chance_lower(self, mine: int, theirs: int, head_start: int = 0) -> Fraction:
        """The chance that my hand is strictly the lower of two, with so many unknown cards in each.

        `head_start` is the total of their known cards less the total of mine.
        """
        leads = self.leads(mine, theirs)
        return sum((chance for lead, chance in leads.items() if lead < head_start), Fraction(0))

    def _need(self, *sizes: int) -> None:
        if min(sizes) < 0 or sum(sizes) > len(self):
            wanted = " and ".join(map(str, sizes))
            raise ValueError(f"Cannot deal {wanted} from {len(self)} unseen cards.")
