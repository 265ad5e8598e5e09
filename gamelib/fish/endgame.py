"""An ending in which the convention's ask can lose, and another ask cannot.

Seat 0 leads 4–3 with two sets left. Two opponents hold the 6 and 7 of clubs, one each, and two
teammates the 6 and 7 of hearts. So four deals look the same to seat 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from gamelib.fish.coach import likeliest_declaration
from gamelib.fish.game import Fish
from gamelib.fish.moves import Ask
from gamelib.fish.strategies import convention

# Seat 1 starts. Three misses show that seats 1 and 3 hold clubs, and then seat 0 empties seat 5.
STORY = (Ask(0, "3C"), Ask(3, "3C"), Ask(0, "4C"), Ask(5, "3C"), Ask(5, "4C"), Ask(5, "5C"))


def endings(names: Sequence[str] | None = None) -> list[Fish]:
    """The four deals, each played up to seat 0's choice."""
    games = []
    for left, right in permutations(("6C", "7C")):
        for near, far in permutations(("6H", "7H")):
            hands = ("2C 2H 3H 4H 5H", left, near, right, far, "3C 4C 5C")
            games.append(Fish(hands=hands, first=1, score=(4, 3), names=names))
            for ask in STORY:
                games[-1].play(ask)
    return games


def outcomes(ask: Ask, names: Sequence[str] | None = None) -> list[Fish]:
    """The four games after this ask, until a team has five sets. All six play the convention."""
    games = endings(names)
    for game in games:
        game.play(ask)
        while max(game.score) < 5:
            move = game.next_move([convention, convention])
            if not any(game.view().sizes[1::2]):
                # Nobody is left to ask. Seat 0 knows most, so give the guess to seat 0.
                move = likeliest_declaration(game.view(0), convention)[0]
            assert move is not None
            game.play(move)
    return games


def chance_of_winning(ask: Ask) -> Fraction:
    """The share of the four deals that seat 0's team wins after this ask."""
    games = outcomes(ask)
    return Fraction(sum(game.score[0] > game.score[1] for game in games), len(games))
