"""Groups of cards as bits. Set s owns bits 6s to 6s + 5, so one integer holds a hand."""

from gamelib.kernel import compiled

FIRSTS = sum(1 << 6 * index for index in range(9))  # the first card of each set


@compiled(inline=True)
def count(cards: int) -> int:
    """How many cards. numba has no `int.bit_count`, so add up the bits in ever wider lanes."""
    cards -= cards >> 1 & 0x55555555555555
    cards = (cards & 0x33333333333333) + (cards >> 2 & 0x33333333333333)
    return ((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F) % 255


@compiled(inline=True)
def first(cards: int) -> int:
    """The place of the first card. `cards &= cards - 1` then removes it."""
    return count((cards & -cards) - 1)


@compiled(inline=True)
def has(cards: int, card: int) -> bool:
    return cards >> card & 1 == 1


@compiled(inline=True)
def whole_set(index: int) -> int:
    return 63 << 6 * index


@compiled(inline=True)
def marks(cards: int) -> int:
    """The first card of every set that these cards touch: one bit a set."""
    cards |= cards >> 3 & FIRSTS * 7
    return (cards | cards >> 1 | cards >> 2) & FIRSTS


@compiled(inline=True)
def sets_touched(cards: int) -> int:
    """All six cards of every set that these cards touch."""
    return marks(cards) * 63


@compiled(inline=True)
def nth(cards: int, index: int) -> int:
    """The place of the card that has `index` cards before it."""
    for _ in range(index):
        cards &= cards - 1
    return first(cards)
