"""The nine sets, and the order in which the engine keeps their cards."""

from collections.abc import Iterable

from gamelib.kernel import cards
from gamelib.kernel.cards import ACE, BLACK_JOKER, EIGHT, KING, NINE, RED_JOKER, TWO

SET_SIZE = 6
_HALVES = {"low": range(TWO, EIGHT), "high": (*range(NINE, KING + 1), ACE)}

# The eights come last, so that the 48-card game is the first eight sets.
SETS = (
    *(
        tuple(cards.parse(cards.RANK_SYMBOLS[rank] + suit) for rank in ranks)
        for suit in cards.SUIT_SYMBOLS
        for ranks in _HALVES.values()
    ),
    (*(cards.parse("8" + suit) for suit in cards.SUIT_SYMBOLS), BLACK_JOKER, RED_JOKER),
)
SET_NAMES = (
    *(f"{half} {suit}" for suit in cards.SUIT_NAMES for half in _HALVES),
    "eights and jokers",
)

# Compiled code knows a card by its place in DECK, and a group of cards as one bit for each place.
DECK = tuple(card for group in SETS for card in group)
PLACE = {card: place for place, card in enumerate(DECK)}


def set_of(card: int) -> int:
    """The index in SETS of the set that a card belongs to."""
    return PLACE[card] // SET_SIZE


def as_card(card: int | str) -> int:
    """A card given as its number or by name, as in "QH"."""
    if isinstance(card, str):
        return cards.parse(card)
    if card not in PLACE:
        raise ValueError(f"{card!r} is not a card: give a name such as 'QH', or 0 to 53.")
    return int(card)


def as_cards(group: str | Iterable[int | str]) -> tuple[int, ...]:
    """Different cards, set by set, from a list or from text such as "2H 3H RJ"."""
    found = cards.parse_all(group) if isinstance(group, str) else [as_card(c) for c in group]
    for card in found:
        if found.count(card) > 1:
            raise ValueError(f"There is only one {cards.short_name(card)}, but it is listed twice.")
    return from_bits(to_bits(found))


def write(group: Iterable[int]) -> str:
    return " ".join(map(cards.short_name, group))


def as_set(name: int | str) -> int:
    """A set given as its index or by name, as in "low clubs"."""
    spelt = " ".join(name.lower().split()) if isinstance(name, str) else None
    if spelt in SET_NAMES:
        return SET_NAMES.index(spelt)
    if name not in range(len(SETS)):
        raise ValueError(f"{name!r} is not a set. The sets are {', '.join(SET_NAMES)}.")
    return int(name)


def to_bits(group: Iterable[int]) -> int:
    return sum(1 << PLACE[card] for card in group)


def from_bits(bits: int) -> tuple[int, ...]:
    """The cards in a group of bits, set by set."""
    bits = int(bits)
    return tuple(card for place, card in enumerate(DECK) if bits >> place & 1)
