"""The 54 cards, as the integers 4 * rank + suit. The jokers are 52 (black) and 53 (red)."""

import re

from gamelib.kernel.compiling import compiled

DECK_SIZE = 54
ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, JOKER = range(14)
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
BLACK_JOKER, RED_JOKER = 52, 53

RANK_SYMBOLS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", *RANK_SYMBOLS[1:10], "jack", "queen", "king", "joker")
SUIT_SYMBOLS = ("♣", "♦", "♥", "♠")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

SHORT_NAMES = (*(r + s for r in RANK_SYMBOLS for s in SUIT_SYMBOLS), "BJ", "RJ")
NAMES = (
    *(f"{r} of {s}" for r in RANK_NAMES[:JOKER] for s in SUIT_NAMES),
    "black joker",
    "red joker",
)


@compiled(inline=True)
def card_of(rank: int, suit: int) -> int:
    return 4 * rank + suit


@compiled(inline=True)
def rank(card: int) -> int:
    return card >> 2


@compiled(inline=True)
def suit(card: int) -> int:
    """A card's suit. A joker has none, so ask for the rank first."""
    return card & 3


@compiled(inline=True)
def is_red(card: int) -> bool:
    return suit(card) == DIAMONDS or suit(card) == HEARTS


def name(card: int) -> str:
    """A card as it is spoken: "queen of hearts"."""
    return NAMES[card]


def short_name(card: int) -> str:
    """A card as it is written: "Q♥"."""
    return SHORT_NAMES[card]


def parse(text: str) -> int:
    """The card that a person means by "Q♥", "qh", "HQ", "10 S", "Ts" or "the queen of hearts"."""
    cards = parse_all(text)
    if len(cards) != 1:
        raise ValueError(f"{text!r} is not one card. {_HINT}")
    return cards[0]


def parse_all(text: str) -> list[int]:
    """The cards in a list such as "AS, 10♦ red joker"."""
    cards = []
    # Phones add an invisible selector to a suit, to draw it as an emoji.
    rest = re.sub(r"[\s,;\ufe0e\ufe0f]+", " ", text).strip()
    while rest:
        found = _CARD.match(rest) or _SUIT_FIRST.match(rest)
        if not found:
            raise ValueError(f"{rest.split()[0]!r} is not a card. {_HINT}")
        if found["rank"]:
            cards.append(4 * _RANKS[found["rank"].lower()] + _SUITS[found["suit"].lower()])
        else:
            cards.append(RED_JOKER if found["joker"][0] in "rR" else BLACK_JOKER)
        rest = rest[found.end() :].lstrip()
    return cards


_HINT = "Write a rank and a suit, as in QH, HQ or 10♠, or RJ or BJ for the red or black joker."
_NUMBERS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {"t": TEN} | {
    word.lower(): rank
    for words in (RANK_SYMBOLS, RANK_NAMES[:JOKER], _NUMBERS)
    for rank, word in enumerate(words)
}
_SUITS = {
    word: suit
    for suit, plural in enumerate(SUIT_NAMES)
    for word in (plural, plural[:-1], plural[0], SUIT_SYMBOLS[suit], "♧♢♡♤"[suit])
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_JOKER = "(?P<joker>[rb]j|(?:red|black) joker)"
_END = "(?:(?<=[^a-z])|(?![a-z]))"  # not in the middle of a word
_CARD = re.compile(f"(?:the )?(?:{_RANK} ?(?:of )?{_SUIT}|{_JOKER}){_END}", re.I | re.ASCII)
_SUIT_FIRST = re.compile(f"{_SUIT} ?{_RANK}{_END}", re.I | re.ASCII)
