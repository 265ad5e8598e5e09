import subprocess
import sys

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


def test_the_cache_notices_an_edit_to_what_a_module_imports_and_no_other(tmp_path):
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
    assert play() == (20, "cached")
    (toy / "score.py").write_text(FILES["score.py"].replace("* kings", "+ kings"))
    assert play() == (12, "compiled")
    (toy / "points.py").write_text("KING = 13")
    assert play() == (15, "compiled")
