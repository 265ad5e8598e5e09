"""Actions that another action, or a mix of others, always beats."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import ge, gt
from typing import TYPE_CHECKING

from gamelib.matrix.numbers import Matrix, transpose, whole
from gamelib.matrix.results import Dominated
from gamelib.matrix.solvers import minimax
from gamelib.matrix.solvers.equilibria import certain
from gamelib.matrix.solvers.tableau import maximise
from gamelib.matrix.typeset import Numbers

if TYPE_CHECKING:
    from gamelib.matrix.game import Game


def dominated(game: "Game", player: int, weakly: bool, mixtures: bool) -> list[Dominated]:
    """The player's dominated actions, each with something that dominates it."""
    table, _ = whole(game.matrix(player))
    names = game.actions[player]
    found = []
    for action, name in enumerate(names):
        for strictly in (True, False) if weakly else (True,):
            mix = _better_action(table, action, strictly)
            if mix is None and mixtures:
                mix = _better_mix(table, action, strictly)
            if mix is not None:
                found.append(Dominated(game.players[player], name, mix, strictly, names))
                break
    return found


def _plainest(game: "Game") -> Sequence[Dominated]:
    return game.dominated(mixtures=False) or game.dominated()


def eliminate(
    game: "Game", find: Callable[["Game"], Sequence[Dominated]] = _plainest
) -> list[tuple[list[Dominated], "Game"]]:
    """Strike out strictly dominated actions in rounds: what each round strikes, and leaves."""
    rounds = []
    while struck := find(game):
        gone = {(found.player, found.action) for found in struck}
        named = zip(game.players, game.actions, strict=True)
        game = game.restrict(*([a for a in own if (who, a) not in gone] for who, own in named))
        rounds.append((list(struck), game))
    return rounds


def _better_action(table: Matrix, action: int, strictly: bool) -> Numbers | None:
    own = table[action]
    for other, row in enumerate(table):
        if row != own and all(map(gt if strictly else ge, row, own)):
            return certain(other, len(table))
    return None


def _better_mix(table: Matrix, action: int, strictly: bool) -> Numbers | None:
    others = [row for index, row in enumerate(table) if index != action]
    gains = [[a - b for a, b in zip(row, table[action], strict=True)] for row in others]
    if not gains or min(map(max, transpose(gains))) < (1 if strictly else 0):
        return None  # it is a best response to some pure choice
    if strictly:
        # A mix gains against everything if the zero-sum game of the gains favours the player.
        margin, mix, _ = minimax.solve(gains)
    else:
        # The greatest total gain among the mixes that lose nowhere.
        totals = [sum(row) for row in gains]
        losses = [[-gain for gain in column] for column in transpose(gains)]
        mix, prices = maximise(totals, [*losses, [1] * len(gains)], [0] * len(losses) + [1])
        margin = prices[-1]
    return Numbers([*mix[:action], Fraction(0), *mix[action:]]) if margin > 0 else None
