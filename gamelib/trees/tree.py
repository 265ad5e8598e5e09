"""A two-player constant-sum game with hidden information, and what can be asked of it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from gamelib.matrix import Game
from gamelib.trees.nodes import (
    NODES,
    Chance,
    Choice,
    End,
    Move,
    Node,
    Number,
    State,
    Strategy,
    View,
    check_player,
    check_probabilities,
)
from gamelib.trees.sequences import SequenceForm, sequence_form
from gamelib.trees.walks import Response, Walk, respond

if TYPE_CHECKING:
    from gamelib.trees.solver import Solver


@dataclass(frozen=True)
class Solution:
    """An equilibrium, and what the first player expects from it."""

    value: float
    strategies: tuple[dict[View, dict[Move, float]], dict[View, dict[Move, float]]]

    def __repr__(self) -> str:
        return f"Solution(value={self.value:.9g}, views={tuple(map(len, self.strategies))})"


@dataclass(frozen=True)
class Size:
    """How big a game is. All but `nodes` have one entry a player."""

    nodes: int
    views: tuple[int, ...]
    sequences: tuple[int, ...]
    plans: tuple[int, ...]
    """The rows and columns that the game would have as a table."""


class Tree:
    """The game that begins at `start`, where `step(state)` says what happens next.

    `step` returns a `Chance`, a `Choice` or an `End`. The two payoffs always add up to `total`.
    """

    def __init__(self, start: State, step: Callable[[State], Node], total: Number = 0) -> None:
        self.start = start
        self.step = step
        self.total = total

    def at(self, state: State) -> Node:
        """What happens next in this state."""
        node = state if isinstance(state, NODES) else self.step(state)
        if isinstance(node, Choice):
            check_player(node.player)
        elif isinstance(node, Chance):
            check_probabilities([p for p, _ in node.outcomes], "the probabilities of a Chance")
        elif not isinstance(node, End):
            raise ValueError(f"step({state!r}) must be a Chance, a Choice or an End, not {node!r}")
        elif isinstance(node.payoff, float) and not math.isfinite(node.payoff):
            raise ValueError(f"a payoff must be a finite number, not {node.payoff}")
        return node

    def solve(self, punishing: bool = False) -> Solution:
        """The value and an equilibrium.

        An equilibrium need not make the most of a mistake. With `punishing`, each strategy is the
        optimal one that does best against an opponent who moves at random.
        """
        value, plans = self._solver.solution
        if punishing:
            plans = self._solver.sharpest_plans()
        first, second = self._form.players
        strategies = first.strategy(plans[0].tolist()), second.strategy(plans[1].tolist())
        return Solution(value, strategies)

    def rate_range(self, player: int, view: View, move: Move) -> tuple[float, float]:
        """The lowest and highest chance of a move, over all equilibria that can reach the view."""
        check_player(player)
        fork = self._form.players[player].forks.get(view)
        if fork is None or move not in fork.after:
            raise ValueError(f"player {player} never has the move {move!r} at the view {view!r}")
        return self._solver.extremes(player, fork.before, fork.after[move])

    def payoff(self, first: Strategy, second: Strategy) -> Number:
        """What the first player expects: exact for fractions, and a formula for sympy symbols."""
        stops = Walk(self.at, {0: first, 1: second}).stops([(1, self.start)])
        return sum(weight * end.payoff for weight, end in stops if isinstance(end, End))

    def best_response(self, player: int, against: Strategy) -> Response:
        """The most that `player` can expect against the other player's strategy, and how."""
        check_player(player)
        return respond(Walk(self.at, {1 - player: against}), self.start, player, self.total)

    def exploitability(
        self, first: Strategy | None = None, second: Strategy | None = None
    ) -> Number:
        """How far a strategy falls short of the game's value against its best response.

        Given both seats' strategies this is the mean of their shortfalls. The value then cancels,
        so the linear program plays no part, and 0 proves that the pair is an equilibrium.
        """
        if first is not None and second is not None:
            gains = self.best_response(0, second).value + self.best_response(1, first).value
            return abs(gains - self.total) / 2
        if first is not None:
            guarantee = self.total - self.best_response(1, first).value
            return abs(self._solver.solution[0] - guarantee)
        if second is not None:
            return abs(self.best_response(0, second).value - self._solver.solution[0])
        raise ValueError("give the first player's strategy, the second player's, or both")

    def restrict(self, player: int, allowed: Callable[[View, Move], bool]) -> "Tree":
        """The game in which `player` is known to make only the moves that are `allowed`."""
        check_player(player)

        def narrow(state: State) -> Node:
            # Each state is wrapped, so that a node given in place of one is narrowed too.
            node = self.at(state[0])
            if isinstance(node, Chance):
                return Chance([(p, (after,)) for p, after in node.outcomes])
            if isinstance(node, End):
                return node
            moves = {
                move: (after,)
                for move, after in node.moves.items()
                if node.player != player or allowed(node.view, move)
            }
            return Choice(node.player, node.view, moves)

        return Tree((self.start,), narrow, self.total)

    def table(
        self,
        rows: Mapping[str, Strategy],
        columns: Mapping[str, Strategy],
        players: Iterable[str] = ("First", "Second"),
    ) -> Game:
        """The matrix game in which each player picks one of a few named strategies."""
        payoffs = [[self.payoff(r, c) for c in columns.values()] for r in rows.values()]
        return Game.constant_sum(payoffs, self.total, players=players, actions=(rows, columns))

    def views(self, player: int) -> dict[View, list[Move]]:
        """Every view at which a player chooses, with its moves."""
        check_player(player)
        return {view: list(fork.after) for view, fork in self._form.players[player].forks.items()}

    @property
    def size(self) -> Size:
        players = self._form.players
        return Size(
            self._form.nodes,
            views=tuple(len(player.forks) for player in players),
            sequences=tuple(player.count for player in players),
            plans=tuple(player.count_plans() for player in players),
        )

    @cached_property
    def _form(self) -> SequenceForm:
        return sequence_form(self.at, self.start)

    @cached_property
    def _solver(self) -> "Solver":
        from gamelib.trees.solver import Solver  # numpy and HiGHS load only for solving.

        return Solver(self._form, lambda: sequence_form(self.at, self.start, exactly=True))
