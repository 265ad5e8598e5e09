import subprocess
import sys

import pytest

from gamelib.kernel.sources import fingerprint

FILES = {
    "__init__.py": "from toy import study",
    "points.py": "KING = 10",
    "score.py": """
from gamelib.kernel import compiled
from toy.points import KING
@compiled(inline=True)
def score(kings):
    return KING * kings
""",
    "engine.py": """
from gamelib.kernel import compiled
from toy import score
@compiled
def play():
    return score.score(2)
""",
    "study.py": "GAMES = 1",
}


def test_the_cache_notices_an_edit_to_what_a_function_reaches_and_no_other(tmp_path):
    def play():
        script = (
            "from toy.engine import play; from gamelib.kernel.native import jit;"
            "print(play(), len(jit(play.__wrapped__).stats.cache_hits))"
        )
        output = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path)
        total, hits = map(int, output.split())
        return total, "cached" if hits else "compiled"

    toy = tmp_path / "toy"
    toy.mkdir()
    for name, source in FILES.items():
        (toy / name).write_text(source)
    assert play() == (20, "compiled")
    (toy / "study.py").write_text("GAMES = 2")
    (toy / "points.py").write_text("# A king's worth\nKING = 10\nQUEEN = 9")
    assert play() == (20, "cached")
    (toy / "score.py").write_text(FILES["score.py"].replace("* kings", "+ kings"))
    assert play() == (12, "compiled")
    (toy / "points.py").write_text("KING = 13")
    assert play() == (15, "compiled")


SOURCE = """
from enum import IntEnum
from typing import Annotated
from gamelib.kernel import Record, Shape
class Suit(IntEnum):
    SPADES = 0
class Hand(Record):
    cards: Annotated[list[int], Shape(4)]
class Seat(Record):
    hand: Hand
POINTS = (1, 2.5)
def worth(card, bonus=0):
    "The points."
    return sum([POINTS[card] for _ in range(2)]) + bonus
def play(seat: Seat):
    return worth(Suit.SPADES)
"""


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("SPADES = 0", "SPADES = 1", True),
        ("Shape(4)", "Shape(5)", True),
        ("2.5", "2.25", True),
        ("bonus=0", "bonus=1", True),
        ("range(2)", "range(3)", True),
        ("The points.", "What it is worth.", False),
        ("POINTS = ", "\n# By card\nUNUSED = 1\nPOINTS = ", False),
    ],
)
def test_a_fingerprint_follows_all_that_is_compiled_in(old, new, matters):
    def of(source):
        names = {"__name__": __name__}
        exec(source, names)
        return fingerprint(names["play"])

    assert (of(SOURCE.replace(old, new)) != of(SOURCE)) == matters
