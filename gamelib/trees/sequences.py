"""The sequence form: one number for each run of a player's own moves, not for each whole plan."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamelib.trees.nodes import (
    Chance,
    Choice,
    End,
    Move,
    Node,
    State,
    View,
    budget,
    check_same_moves,
    forgetful,
)


class Fork(NamedTuple):
    """A view: the sequence that leads to it, and the longer sequence that each move makes."""

    before: int
    after: dict[Move, int]


@dataclass
class Sequences:
    """One player's sequences, numbered in the order met. Number 0 is "no move yet"."""

    forks: dict[View, Fork] = field(default_factory=dict)
    count: int = 1

    def extend(self, choice: Choice, before: int) -> dict[Move, int]:
        fork = self.forks.get(choice.view)
        if fork is None:
            after = {move: number for number, move in enumerate(choice.moves, self.count)}
            fork = self.forks[choice.view] = Fork(before, after)
            self.count += len(after)
        elif fork.before != before:
            raise forgetful(choice.player, choice.view)
        check_same_moves(choice, fork.after)
        return fork.after

    def strategy(self, plan: Sequence[float]) -> dict[View, dict[Move, float]]:
        """The mix at each view, from each sequence's chance. It is even where no plan goes."""
        strategy = {}
        for view, (_, after) in self.forks.items():
            total = sum([plan[number] for number in after.values()])
            strategy[view] = {
                move: plan[number] / total if total else 1 / len(after)
                for move, number in after.items()
            }
        return strategy

    def count_plans(self) -> int:
        """How many pure strategies there are, ignoring views that a strategy itself rules out."""
        ways = [1] * self.count
        for before, after in reversed(self.forks.values()):
            ways[before] *= sum(ways[number] for number in after.values())
        return ways[0]

    def uniform_plan(self) -> list[float]:
        """The chance of each sequence for a player who picks every move at random."""
        plan = [1.0] * self.count
        for before, after in self.forks.values():
            for number in after.values():
                plan[number] = plan[before] / len(after)
        return plan


class SequenceForm(NamedTuple):
    players: tuple[Sequences, Sequences]
    payoffs: dict[tuple[int, int], float]
    """For each pair of sequences that can end the game, the payoff times the luck it takes."""
    nodes: int


def sequence_form(at: Callable[[State], Node], start: State) -> SequenceForm:
    """Walk the whole tree once."""
    players = Sequences(), Sequences()
    payoffs: dict[tuple[int, int], float] = defaultdict(float)
    stack = [(start, 1.0, 0, 0)]
    nodes = 0
    for _ in budget():
        state, luck, first, second = stack.pop()
        node = at(state)
        nodes += 1
        if isinstance(node, End):
            if node.payoff:
                payoffs[first, second] += luck * float(node.payoff)
        elif isinstance(node, Chance):
            stack += [(after, luck * float(p), first, second) for p, after in node.outcomes if p]
        elif node.player == 0:
            longer = players[0].extend(node, first)
            stack += [(after, luck, longer[move], second) for move, after in node.moves.items()]
        else:
            longer = players[1].extend(node, second)
            stack += [(after, luck, first, longer[move]) for move, after in node.moves.items()]
        if not stack:
            break
    return SequenceForm(players, payoffs, nodes)
