"""The house rules, and what each card is worth."""

from dataclasses import dataclass

from gamelib.cards.checks import check_rule_types
from gamelib.kernel import cards

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
HAND_SIZE = 4
OPENING_LOOKS = 2
ROUND_LIMIT = 50


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's way of playing. The defaults are the book's."""

    powers: bool = True
    sticking: bool = True
    high_faces: bool = False  # jack, queen and black king are worth 11, 12 and 13
    draw_discards: bool = False  # the top discard may be drawn, and must then be kept
    caller_locked: bool = True
    caller_wins_ties: bool = False
    penalty_cards: int = 1
    empty_hand_ends: bool = False
    reaction_priority: bool = False  # seat 0 is fastest: first to stick, with any number of tries

    def __post_init__(self) -> None:
        check_rule_types(self)
        if self.penalty_cards not in (1, 2):
            raise ValueError(f"The rule penalty_cards is 1 or 2, not {self.penalty_cards!r}.")

    def points(self, card: int) -> int:
        """What a card adds to a hand."""
        rank = card // 4
        if rank == cards.JOKER:
            return 0
        if rank == cards.KING and card % 4 in (cards.DIAMONDS, cards.HEARTS):
            return -1
        return rank + 1 if self.high_faces else min(rank + 1, 10)


GOLF = Rules(powers=False, sticking=False)


def check_players(players: int) -> None:
    if not isinstance(players, int) or not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise ValueError(
            f"Cambio takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players!r}."
        )
