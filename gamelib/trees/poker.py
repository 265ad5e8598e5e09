"""Two small pokers with published values, to learn on and to check the solver against."""

from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from gamelib.trees.nodes import Chance, Choice, End, Node
from gamelib.trees.tree import Tree

RANKS = "JQK"


def kuhn() -> Tree:
    """Kuhn poker: three cards, one each, a stake of 1 and at most one bet of 1.

    A view is the player's card and the moves so far, such as ("Q", "check", "bet").
    """

    def step(state: tuple[str, ...]) -> Node:
        hands, moves = state[:2], state[2:]
        player = len(moves) % 2
        if moves[-1:] == ("fold",):
            return End(-1 if player else 1)
        if moves[-1:] == ("call",) or moves == ("check", "check"):
            stake = 2 if "call" in moves else 1
            return End(stake if RANKS.index(hands[0]) > RANKS.index(hands[1]) else -stake)
        options = ("fold", "call") if "bet" in moves else ("check", "bet")
        return Choice(player, (hands[player], *moves), {move: (*state, move) for move in options})

    return Tree(Chance([(Fraction(1, 6), hands) for hands in permutations(RANKS, 2)]), step)


class Hand(NamedTuple):
    """A hand of Leduc poker in progress. Moves are letters: c(heck or call), r(aise), f(old)."""

    cards: tuple[int, ...]  # The first player's, the second's, and then the table's.
    stakes: tuple[int, int] = (1, 1)
    earlier: str = ""
    moves: str = ""


def leduc() -> Tree:
    """Leduc poker: two suits of three cards, one each and one on the table, two betting rounds.

    Raises are 2 and then 4, at most two a round. The suits are kept apart, as is usual.
    """
    deck = range(2 * len(RANKS))

    def showdown(hand: Hand) -> End:
        *held, table = (card // 2 for card in hand.cards)
        first, second = ((rank == table, rank) for rank in held)
        if first == second:
            return End(0)
        return End(hand.stakes[0] if first > second else -hand.stakes[0])

    def step(hand: Hand) -> Node:
        cards, stakes, earlier, moves = hand
        if len(moves) > 1 and moves[-1] == "c":
            if earlier:
                return showdown(hand)
            rest = [card for card in deck if card not in cards]
            return Chance([(1 / len(rest), Hand((*cards, c), stakes, moves)) for c in rest])
        player, high = len(moves) % 2, max(stakes)
        options: dict[str, Hand | End] = {"c": Hand(cards, (high, high), earlier, moves + "c")}
        if moves.count("r") < 2:
            higher = high + (4 if earlier else 2)
            raised = (high, higher) if player else (higher, high)
            options["r"] = Hand(cards, raised, earlier, moves + "r")
        if stakes[player] < high:
            options["f"] = End(stakes[1] if player else -stakes[0])
        return Choice(player, (cards[player], earlier, cards[2:], moves), options)

    deals = list(permutations(deck, 2))
    return Tree(Chance([(1 / len(deals), Hand(cards)) for cards in deals]), step)
