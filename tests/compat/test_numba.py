"""We use numba's private API, so its oldest allowed versions must play the very same games."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from book._tools.site import ROOT

# Enough games that compiling pays.
MATCHES = [
    "cambio --strategies guide,random --games 200000",
    "fish --strategies convention,convention --games 20000",
]


@cache
def simulate(python, match):
    """With an empty cache, so that the game has to be compiled."""
    command = [Path(python).with_name("gamelib"), "simulate", *match.split(), "--workers=1"]
    with TemporaryDirectory() as empty:
        settings = os.environ | {"NUMBA_DISABLE_JIT": "0", "NUMBA_CACHE_DIR": empty}
        done = subprocess.run([*command, "--json"], env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module", params=["0.61.2", "0.62.1"], ids=["Colab", "Intel Mac"])
def older(request, new_python, wheel):
    return new_python("3.13", wheel, f"numba=={request.param}", "pytest", "hypothesis")


def test_an_older_numba_passes_the_tests_of_the_kernel_and_the_strategies(older):
    # Not `python -m`, which would import the checkout's gamelib and share its compiled code.
    command = [older.with_name("pytest"), "-q", "tests/kernel", "tests/cards"]
    subprocess.run(command, cwd=ROOT, check=True)


@pytest.mark.parametrize("match", MATCHES, ids=["cambio", "fish"])
def test_an_older_numba_compiles_the_same_games(older, match):
    played = simulate(older, match)
    assert "Compiling" in played.stderr
    assert played.stdout == simulate(sys.executable, match).stdout
