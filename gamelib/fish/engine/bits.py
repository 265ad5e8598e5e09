"""Groups of cards as bits, and a name for each trick that we play with them.

Set s owns bits 6s to 6s + 5, so one integer holds a hand. Then `a | b` is the cards in either
group, `a & b` those in both, and `a & ~b` those in the first alone. A group of whole sets is
written as their *marks*: a set's mark is the bit of its first card.
"""

from gamelib.kernel import compiled

SIX_CARDS = 0b111111
EVERY_MARK = sum(1 << 6 * index for index in range(9))
FIRST_THREES = EVERY_MARK * 0b111  # the first three cards of every set


@compiled(inline=True)
def count(cards: int) -> int:
    """How many cards. numba has no `int.bit_count`, so add up the bits in ever wider lanes."""
    cards -= cards >> 1 & 0x55555555555555
    cards = (cards & 0x33333333333333) + (cards >> 2 & 0x33333333333333)
    return ((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F) % 255


@compiled(inline=True)
def has(cards: int, card: int) -> bool:
    return cards >> card & 1 == 1


@compiled(inline=True)
def only_first(cards: int) -> int:
    """The first card, as a group of one. Negating a number flips every bit above its lowest."""
    return cards & -cards


@compiled(inline=True)
def without_first(cards: int) -> int:
    """All but the first card. Taking 1 from a number clears its lowest bit, and none above."""
    return cards & (cards - 1)


@compiled(inline=True)
def first(cards: int) -> int:
    """The place of the first card, which is the number of places below it."""
    return count(only_first(cards) - 1)


@compiled(inline=True)
def nth(cards: int, index: int) -> int:
    """The place of the card that has `index` cards before it."""
    for _ in range(index):
        cards = without_first(cards)
    return first(cards)


@compiled(inline=True)
def whole_set(index: int) -> int:
    return SIX_CARDS << 6 * index


@compiled(inline=True)
def marks(cards: int) -> int:
    """The mark of every set that these cards touch: fold its six bits into three, and then one."""
    cards |= cards >> 3 & FIRST_THREES
    return (cards | cards >> 1 | cards >> 2) & EVERY_MARK


@compiled(inline=True)
def cards_of(sets: int) -> int:
    """All six cards of each marked set. Marks are six bits apart, so nothing carries."""
    return sets * SIX_CARDS


@compiled(inline=True)
def sets_touched(cards: int) -> int:
    """All six cards of every set that these cards touch."""
    return cards_of(marks(cards))


@compiled(inline=True)
def alone_in_their_sets(cards: int) -> int:
    """Those cards that share a set with no other of them."""
    later_cards = cards & (cards - marks(cards))  # `without_first`, in every set at once
    return cards & ~sets_touched(later_cards)
