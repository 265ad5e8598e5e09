"""What one player knows: the cards behind some backs, and a count of all the rest."""

from typing import Annotated

from gamelib.cambio.engine.table import ByCard, Table
from gamelib.kernel import Record, Shape, compiled, copy_into
from gamelib.kernel.cards import DECK_SIZE, JOKER, rank

UNKNOWN = -1


class Mind(Record):
    card: ByCard  # by back, or UNKNOWN
    learnt: ByCard  # the round in which it was last seen
    unseen: Annotated[list[int], Shape(JOKER + 1)]  # by rank
    unseen_cards: int
    unseen_points: int
    unseen_red_kings: int
    quirk: int  # decides which cards this player forgets first


@compiled(inline=True)
def clear(table: Table, mind: Mind) -> None:
    for back in range(DECK_SIZE):
        mind.card[back] = UNKNOWN
    for each in range(JOKER):
        mind.unseen[each] = 4
    mind.unseen[JOKER] = mind.unseen_red_kings = 2
    mind.unseen_cards = DECK_SIZE
    mind.unseen_points = table.deck_points


@compiled(inline=True)
def count(table: Table, mind: Mind, card: int, change: int) -> None:
    mind.unseen[rank(card)] += change
    mind.unseen_cards += change
    mind.unseen_points += change * table.points[card]
    mind.unseen_red_kings += change if table.points[card] < 0 else 0


@compiled(inline=True)
def learn(table: Table, mind: Mind, back: int, card: int) -> None:
    # A change of 0 is quicker than a branch that the processor cannot predict.
    count(table, mind, card, -1 if mind.card[back] == UNKNOWN else 0)
    mind.card[back] = card
    mind.learnt[back] = table.round


@compiled
def forget(table: Table, mind: Mind, back: int) -> None:
    if mind.card[back] != UNKNOWN:
        count(table, mind, mind.card[back], 1)
        mind.card[back] = UNKNOWN


@compiled
def recall(table: Table, mind: Mind, memory: float, faded: Mind) -> None:
    """Fill `faded` with what is left of `mind` if each card survives a round with chance `memory`.

    Each sighting has its own fixed luck, so a forgotten card stays forgotten until seen again.
    """
    copy_into(faded, mind)
    on_top = table.discards[table.discard_count - 1] if table.discard_count else UNKNOWN
    for back in range(DECK_SIZE):
        if mind.card[back] != UNKNOWN and back != on_top:
            luck = scramble(mind.quirk + DECK_SIZE * mind.learnt[back] + back)
            if luck >= memory ** (table.round - mind.learnt[back]):
                forget(table, faded, back)


@compiled(inline=True)
def scramble(number: int) -> float:
    """A number from 0 up to 1 that looks random, but is always the same for the same input."""
    for _ in range(3):
        number = (number ^ number >> 16) * 0x45D9F3B & 0xFFFFFFFF
    return number / 2**32


@compiled(inline=True)
def average_unseen(mind: Mind) -> float:
    return mind.unseen_points / max(mind.unseen_cards, 1)


@compiled(inline=True)
def worth(table: Table, mind: Mind, back: int, unknown: float) -> float:
    """A card's points, or `unknown` if this player does not know them."""
    card = mind.card[back]
    return unknown if card == UNKNOWN else table.points[card]
