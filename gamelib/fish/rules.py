"""The house rules of Fish."""

from dataclasses import dataclass

from gamelib.cards.checks import check_rule_types

QUIET_LIMIT = 200  # asks in a row without a hit, after which the player on turn must declare
ASK_LIMIT = 2000  # asks in all, after which every turn is a declaration
MOST_PLAYERS = 8


@dataclass(frozen=True)
class Rules:
    """One table's rules. Even seats are the first team, and odd seats the second."""

    trolling: bool = False  # may a player ask for a card that they hold?
    cards: int = 54  # or 48, without the eights and jokers
    players: int = 6  # or 8, with 48 cards
    declare_on_turn_only: bool = False
    misplaced_is_void: bool = False  # nobody scores a set that the team held but misplaced

    def __post_init__(self) -> None:
        check_rule_types(self)
        if (self.players, self.cards) not in ((6, 54), (6, 48), (8, 48)):
            raise ValueError(
                f"Fish is not played by {self.players} players with {self.cards} cards: "
                "six players use cards=54 or cards=48, and eight use cards=48."
            )

    @property
    def hand_size(self) -> int:
        return self.cards // self.players
