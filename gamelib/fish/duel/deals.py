"""How a set's cards fall: card by card independently, or in a real deal of nine each from 54."""

import random
from fractions import Fraction
from math import comb

DEALS = ("independent", "real")
PLAYERS, HAND = 6, 9
DECK = PLAYERS * HAND


def share(held: int, cards: int = 6, deal: str = "independent", seated: int = 0) -> Fraction:
    """The chance that a player holds so many of `cards` cards, none of them in `seated` hands."""
    players = PLAYERS - seated
    if deal == "independent":
        return Fraction(comb(cards, held) * (players - 1) ** (cards - held), players**cards)
    if deal == "real":
        left = players * HAND
        return Fraction(comb(cards, held) * comb(left - cards, HAND - held), comb(left, HAND))
    raise ValueError(f"the deal must be {' or '.join(DEALS)}, not {deal!r}")


def hand_sizes(cards: int, deal: str) -> dict[tuple[int, int], Fraction]:
    """The chance of each pair of hand sizes, given that both players hold a card."""
    chances = {
        (first, second): share(first, cards, deal) * share(second, cards - first, deal, seated=1)
        for first in range(1, cards)
        for second in range(1, cards - first + 1)
    }
    both_hold = sum(chances.values())
    return {sizes: chance / both_hold for sizes, chance in chances.items()}


def deal_hands(
    cards: tuple[int, ...], deal: str, rng: random.Random
) -> tuple[frozenset[int], frozenset[int]]:
    """Deal as a dealer would, again and again until both players hold a card of the set."""
    while True:
        if deal == "real":
            seats = [place // HAND for place in rng.sample(range(DECK), len(cards))]
        else:
            seats = rng.choices(range(PLAYERS), k=len(cards))
        if 0 in seats and 1 in seats:
            owner = dict(zip(cards, seats, strict=True))
            first, second = (frozenset(c for c in cards if owner[c] == seat) for seat in (0, 1))
            return first, second
