import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from gamelib.kernel import Rng, below, entry, seed, shuffle, uniform
from gamelib.kernel.rng import GOLDEN_RATIO, next_word


def seeded(a, b=0):
    rng = Rng.new()
    seed(rng, a, b)
    return rng


@pytest.mark.parametrize(("a", "b"), [(0, 0), (1, 2), (2**63 - 1, 10**12), (-1, 5)])
@pytest.mark.parametrize("way", [entry, lambda function: function], ids=["compiled", "plain"])
def test_the_stream_is_numpys_sfc64(a, b, way):
    peer = np.random.SFC64()
    words = np.array([a % 2**64, b, GOLDEN_RATIO, 1], np.uint64)
    peer.state = peer.state | {"state": {"state": words}}
    peer.random_raw(18)
    rng = seeded(a, b)
    assert [way(next_word)(rng) for _ in range(200)] == peer.random_raw(200).tolist()
    assert [way(uniform)(rng) for _ in range(200)] == np.random.Generator(peer).random(200).tolist()


def test_plain_python_draws_the_same_numbers_without_numpy():
    script = """
import sys
from gamelib.kernel import *
rng, deck = Rng.new(), list(range(54))
seed(rng, -7, 2**62)
shuffle(rng, deck, 54)
print([deck, [below(rng, n) for n in (1, 2, 54, 2**31 - 1)], uniform(rng)])
assert not {"numpy", "numba"} & set(sys.modules)
"""
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = subprocess.check_output([sys.executable, "-c", script], env=environment)
    rng, deck = Rng.new(), list(range(54))
    entry(seed)(rng, -7, 2**62)
    entry(shuffle)(rng, deck, 54)
    draws = [entry(below)(rng, n) for n in (1, 2, 54, 2**31 - 1)]
    assert json.loads(plain) == [deck, draws, entry(uniform)(rng)]


def test_neighbouring_seeds_give_independent_first_draws():
    firsts = [below(seeded(0, deal), 6) for deal in range(7200)]
    pairs = Counter(zip(firsts[::2], firsts[1::2], strict=True))
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_shuffle_is_fair_and_leaves_the_rest_alone():
    rng, orders = seeded(3), Counter()
    for _ in range(12_000):
        cards = np.arange(6)
        shuffle(rng, cards, 4)
        orders[tuple(cards)] += 1
    assert len(orders) == 24
    assert {order[4:] for order in orders} == {(4, 5)}
    assert chisquare(list(orders.values())).pvalue > 0.001
