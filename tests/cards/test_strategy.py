"""What must hold for every strategy of both card games. A new one is covered once it has a name."""

import json
import math
import os
import pickle
import subprocess
import sys

import pytest

from gamelib.kernel import expecting


class Disguised:
    """A built-in strategy that a match cannot recognise, so that it is given only views."""

    def __init__(self, strategy):
        self.strategy, self.interrupt = strategy, getattr(strategy, "interrupt", None)

    def __call__(self, view):
        return self.strategy(view)


def matches(games, strategy, disguise=lambda strategy: strategy):
    """The strategy at each kind of table, against opponents who forget."""
    for sides, rules in games.tables:
        seated = [strategy, *[games.baseline.but(memory=0.95)] * (sides - 1)]
        yield games.Match(list(map(disguise, seated)), rules)


def test_redealing_the_hidden_cards_changes_no_view_legal_move_or_choice(games, strategy):
    changed = []
    for game in games.positions(strategy):
        twin = games.redealt(game)
        changed.append(twin.hands != game.hands)
        assert twin.view() == game.view()
        assert twin.legal_moves() == game.legal_moves()
        assert strategy(twin.view()) == strategy(game.view())
    assert sum(changed) > len(changed) / 2


def test_every_move_passes_the_referee_and_a_compiled_match_makes_the_same(games, strategy):
    tables = zip(matches(games, strategy), matches(games, strategy, Disguised), strict=True)
    for seed, (compiled, refereed) in enumerate(tables):
        assert refereed.play(seed, 7, 1) == compiled.play(seed, 7, 1)


def test_a_game_replays_from_its_seed_and_from_its_record(games, strategy):
    match = next(matches(games, strategy))
    game = match.game(seed=5)
    assert pickle.loads(pickle.dumps(match)).game(seed=5).log() == game.log()
    assert games.Game.replay(json.loads(json.dumps(game.record()))).log() == game.log()


def test_memory_is_a_filter_on_the_view(games, strategy):
    forgetful = strategy.but(memory=0.5)
    for game in games.positions(games.baseline):
        twin = games.redealt(game)
        assert forgetful(twin.view()) == strategy(game.view().faded(0.5))


def test_a_faded_view_loses_facts_and_invents_none(games):
    lost = 0
    for game in games.positions(games.baseline):
        view = game.view()
        facts = [games.remembered(view.faded(memory)) for memory in (0.1, 0.7, 1)]
        assert facts[0] <= facts[1] <= facts[2] == games.remembered(view)
        lost += len(facts[2] - facts[0])
    assert lost
    with pytest.raises(ValueError, match="Memory is a chance"):
        view.faded(1.5)


PLAY_UNCOMPILED = """
import pickle, sys
from gamelib.kernel import COMPILING
assert not COMPILING
matches, deals = pickle.load(sys.stdin.buffer)
print([match.play(3, 0, deals) for match in matches])
"""


def test_compiled_and_uncompiled_play_the_same_games(games):
    """The strategies take the kinds of table in turn, as uncompiled games are slow."""
    chosen = [
        list(matches(games, strategy))[number % len(games.tables)]
        for number, strategy in enumerate(games.strategies.values())
    ]
    plain = subprocess.check_output(
        [sys.executable, "-c", PLAY_UNCOMPILED],
        input=pickle.dumps((chosen, games.deals)),
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    with expecting(math.inf):
        assert plain.decode().strip() == str([match.play(3, 0, games.deals) for match in chosen])


def test_a_view_has_the_same_names_in_both_games(games):
    names = "seat turn hand rules table mind legal_moves random faded"
    assert set(names.split()) <= set(dir(games.Game().view()))
