import json
import os
import pickle
import random
import subprocess
import sys

import pytest

from gamelib.cambio import Match, Move, Phase
from gamelib.cambio.strategies import STRATEGIES, guide
from gamelib.kernel import IllegalMove


@pytest.mark.parametrize("seed", range(10))
def test_every_strategy_plays_legally_and_alike_through_views(any_rules, seed):
    chance = random.Random(seed)
    seated = chance.choices(list(STRATEGIES.values()), k=chance.choice((2, 3, 5)))
    seated[0] = seated[0].but(memory=0.9)
    seated[1] = list(STRATEGIES.values())[seed % len(STRATEGIES)]
    rules = any_rules(chance)
    by_view = Match([lambda view, each=each: each(view) for each in seated], rules)
    assert by_view.play(seed, 7, 1) == Match(seated, rules).play(seed, 7, 1)


GAMES = """
import json
from gamelib.cambio import Match, Rules
from gamelib.cambio.strategies import STRATEGIES
everyone = [*STRATEGIES.values(), STRATEGIES["guide"].but(memory=0.8)]
odd = Rules(draw_discards=True, reaction_priority=True, high_faces=True, penalty_cards=2)
matches = [Match(everyone), Match(everyone[:4], odd), *(Match([s, "guide"]) for s in everyone)]
tallies = [match.play(3, 0, 24 // match.rotations**2 + 1) for match in matches]
games = json.dumps([[t.points, t.counters] for t in tallies] + [matches[0].game(1).log()])
"""


def test_compiled_and_uncompiled_play_the_same_games():
    here = {}
    exec(GAMES, here)
    plain = subprocess.run(
        [sys.executable, "-c", GAMES + "print(games)"],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        check=True,
    )
    assert json.loads(plain.stdout) == json.loads(here["games"])


def test_a_readers_strategy_enters_by_name_and_its_mistakes_are_explained():
    def eager(view):
        return Move.call() if view.phase == Phase.TURN else guide(view)

    match = Match([eager, "guide"])
    assert match.names == ("eager", "guide")
    with pytest.raises(IllegalMove, match=r"eager played Move.call\(\). Cambio has been called"):
        match.play(0, 0, 50)


def test_a_match_pickles_after_use():
    match = Match(["guide", "cautious"])
    match.game()
    assert pickle.loads(pickle.dumps(match)).play(0, 0, 9) == match.play(0, 0, 9)
