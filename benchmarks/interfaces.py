"""Each feature from the library and the command, at its usual size and at ten times that."""

import os
import shlex
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

from gamelib import Game
from gamelib.cli import main

GAMELIB = str(Path(sys.executable).with_name("gamelib"))
CAMBIO = "simulate cambio --strategies best,guide --workers 1 --games"
FISH = "simulate fish --strategies best,convention --workers 1 --games"

# Ten times a table is ten times its cells, and ten times a duel is one card more.
COMMANDS = [
    "solve 4.csv --steps",
    "solve 13.csv",
    "solve zero-sum-20.csv",
    "solve zero-sum-63.csv",
    "duel --cards 5",
    "duel --cards 6",
    f"{CAMBIO} 10000",
    f"{CAMBIO} 100000",
    f"{FISH} 1000",
    f"{FISH} 10000",
    "problems --count 30 --out {new}",
    "problems --count 300 --out {new}",
    "trial plan 20 --game cambio --rounds 8 --out {new}",
    "trial plan 200 --game cambio --rounds 8 --out {new}",
    "trial analyse class-20.csv --no-plot",
    "trial analyse class-200.csv --no-plot",
]


def write_inputs() -> None:
    from gamelib.cambio.strategies import guide, simple
    from gamelib.trial import sheet
    from gamelib.trial.design import draw, numbered
    from gamelib.trial.rehearsal import Lesson, rehearse

    rng = Random(2027)

    def table(size: int) -> list[list[int]]:
        return [rng.choices(range(1000), k=size) for _ in range(size)]

    for size in 4, 13:
        Game(table(size), table(size)).write(f"{size}.csv")
    for size in 20, 63:
        Game.constant_sum(table(size)).write(f"zero-sum-{size}.csv")
    for size in 20, 200:
        design = draw(numbered(size, "Simulated"), "cambio", rounds=8, seed=size)
        scores = rehearse(design, Lesson(untaught=guide, taught=simple), seed=size)
        Path(f"class-{size}.csv").write_bytes(
            sheet.as_csv(sheet.rows(scores.design, scores.winnings))
        )


def words(command: str) -> list[str]:
    return shlex.split(command.format(new=shlex.quote(mkdtemp(dir="."))))


def as_command(command: str, cache: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a new process."""
    environment, start = os.environ | {"NUMBA_CACHE_DIR": cache}, perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([GAMELIB, *words(command)], env=environment, stdout=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return perf_counter() - start, usage.ru_maxrss / 1000


def in_library(command: str) -> float:
    """The seconds that the same work takes once everything is loaded."""
    for _ in range(2):
        start = perf_counter()
        with redirect_stdout(StringIO()):
            assert main(words(command)) == 0
    return perf_counter() - start


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        # A child starts with its parent's peak memory, so the parent stays small until the end.
        script = "from benchmarks.interfaces import write_inputs; write_inputs()"
        root = {"PYTHONPATH": str(Path(__file__).parents[1])}
        subprocess.run([sys.executable, "-c", script], env=os.environ | root, check=True)
        runs = [[as_command(command, f"{folder}/cache") for _ in range(2)] for command in COMMANDS]
        print("| `gamelib …` | First run (s) | Later (s) | Memory (MB) | Library (s) |")
        print("|---|--:|--:|--:|--:|")
        for command, ((first, _), (later, memory)) in zip(COMMANDS, runs, strict=True):
            shown = command.removesuffix(" --out {new}").replace(" --workers 1", "")
            cells = f"{first:.1f} | {later:.2f} | {memory:.0f} | {in_library(command):.3f}"
            print(f"| `{shown}` | {cells} |", flush=True)
