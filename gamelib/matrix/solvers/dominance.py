"""Actions that another action, or a mix of others, always beats."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import ge, gt
from typing import TypeVar

from gamelib.matrix.normal_form import NormalForm
from gamelib.matrix.numbers import Matrix, transpose, whole
from gamelib.matrix.results import Dominated, certain
from gamelib.matrix.solvers import minimax
from gamelib.matrix.solvers.tableau import maximise
from gamelib.matrix.typeset import Numbers

AnyForm = TypeVar("AnyForm", bound=NormalForm)


def dominated(game: NormalForm, player: int, weakly: bool, mixtures: bool) -> list[Dominated]:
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


def plainest(game: NormalForm) -> list[Dominated]:
    """The actions that another action strictly dominates or, if there are none, that a mix does."""

    def beaten(mixtures: bool) -> list[Dominated]:
        players = range(len(game.players))
        return [found for i in players for found in dominated(game, i, False, mixtures)]

    return beaten(mixtures=False) or beaten(mixtures=True)


def eliminate(
    game: AnyForm, find: Callable[[AnyForm], Sequence[Dominated]] = plainest
) -> list[tuple[list[Dominated], AnyForm]]:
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
