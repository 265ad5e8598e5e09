"""`guide` is the baseline for every result, so no change may alter how it plays."""

import hashlib

import pytest

from gamelib.cambio import Match


@pytest.mark.parametrize(
    ("players", "games", "digest"),
    [
        (2, 150, "90dae090a1d9"),
        (3, 40, "fe011b5687d7"),
        (4, 40, "262097563d17"),
        (6, 2, "4c6ddb810598"),
    ],
)
def test_the_guide_plays_the_games_that_it_played_before_any_tuning(players, games, digest):
    moves = [Match(["guide"] * players).game(0, number).moves for number in range(games)]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == digest
