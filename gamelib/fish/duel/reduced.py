"""The duel with everything that cannot matter taken out.

Cards that nobody has named are interchangeable, so only their counts are kept, and whether an
honest question hits is left to luck at the moment it is asked. A card that has changed hands is a
free hit for whoever has the turn, so it leaves the game. Cards that a player has named are *not*
interchangeable: when each was named is a clue to whether it was a troll, so they stay in order.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gamelib.trees import Chance, Choice, End

ASK, TROLL, BACK = "ask", "troll", "back"


def back(age: int) -> str:
    """The move that asks back for the opponent's latest claim (age 0), or an earlier one."""
    return f"{BACK} {age + 1}" if age else BACK


class View(NamedTuple):
    """What a player knows. The counts follow from the story; they are there to be read easily.

    The story is the size of the dealt hand, then a token for each question, the player's own in
    lower case: h(it), m(iss) or t(roll). Asking back is b(ack) for a miss or c(aught) for a hit,
    with the claim's age. The opponent's trolls look like any other miss: M.
    """

    story: str
    hand: int
    """Cards from the deal that the player still holds."""
    spare: int
    """Those of them that nobody has named, and so can be trolled with."""
    unnamed: int
    """Cards that nobody has named and the player does not hold."""
    claims: int
    """Cards that the opponent asked for in vain, and may be holding."""

    @property
    def options(self) -> int:
        """Cards that the opponent could be holding."""
        return self.unnamed + self.claims

    @property
    def just_claimed(self) -> bool:
        """Did the opponent's last question name a new card that they might hold?"""
        return self.claims > 0 and self.story.endswith("M")


class Side(NamedTuple):
    story: str
    spare: int
    claims: tuple[bool, ...] = ()
    """For each card that the opponent could ask back, latest first: was it a troll?"""


class Position(NamedTuple):
    """The whole truth, as seen from the chair of the player on turn."""

    turn: int
    unnamed: int
    asker: Side
    other: Side

    @property
    def view(self) -> View:
        story, spare, claims = self.asker
        return View(story, spare + sum(claims), spare, self.unnamed - spare, len(self.other.claims))


def opening(cards: int, first: int, second: int) -> Position:
    return Position(0, cards, Side(str(first), first), Side(str(second), second))


def hit(turn: int, unnamed: int, asker: Side, other: Side) -> Position | End:
    if other.spare or any(other.claims):
        return Position(turn, unnamed, asker, other)
    return End(1 - turn)


def hit_new(position: Position) -> Position | End:
    turn, unnamed, (story, spare, claims), other = position
    robbed = Side(other.story + "H", other.spare - 1, other.claims)
    return hit(turn, unnamed - 1, Side(story + "h", spare, claims), robbed)


def miss_new(position: Position, trolled: bool, suspect: bool) -> Position:
    """A miss is a claim only if the asker is a `suspect`: a player who may troll."""
    turn, unnamed, (story, spare, claims), other = position
    claims = (trolled, *claims) if suspect else claims
    asker = Side(story + ("t" if trolled else "m"), spare - trolled, claims)
    return Position(
        1 - turn, unnamed - 1, Side(other.story + "M", other.spare, other.claims), asker
    )


def ask_back(position: Position, age: int) -> Position | End:
    turn, unnamed, asker, (story, spare, claims) = position
    token = f"{'c' if claims[age] else 'b'}{age}"
    asker = Side(asker.story + token, asker.spare, asker.claims)
    other = Side(story + token.upper(), spare, claims[:age] + claims[age + 1 :])
    if claims[age]:
        return hit(turn, unnamed, asker, other)
    return Position(1 - turn, unnamed, other, asker)


@cache
def odds(hits: int, cards: int) -> tuple[Fraction, Fraction]:
    return Fraction(hits, cards), Fraction(cards - hits, cards)


def step(may_troll: tuple[bool, bool], position: Position) -> Choice:
    view, suspect = position.view, may_troll[position.turn]
    moves: dict[str, object] = {}
    if view.unnamed:
        theirs = position.other.spare
        if theirs == 0:
            moves[ASK] = miss_new(position, False, suspect)
        elif theirs == view.unnamed:
            moves[ASK] = hit_new(position)
        else:
            hits, misses = odds(theirs, view.unnamed)
            moves[ASK] = Chance(
                [(hits, hit_new(position)), (misses, miss_new(position, False, suspect))]
            )
    for age in range(view.claims):
        moves[back(age)] = ask_back(position, age)
    if suspect and view.spare:
        moves[TROLL] = miss_new(position, True, suspect)
    return Choice(position.turn, view, moves)
