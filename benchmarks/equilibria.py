"""Every equilibrium of seeded random games, beside lrsnash, QuantEcon, Nashpy and pygambit.

Each figure is the mean over a row's games of the least of a few runs, from payoffs in lists to
answers. lrsnash is a program, so its time includes starting it. pygambit takes part if installed.
"""

import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

import nashpy
import numpy as np
from quantecon import game_theory

from benchmarks.lrsnash import lrsnash, random_game, write_input
from gamelib import Game
from gamelib.matrix.numbers import transpose

REPEATS, ENOUGH = 20, 0.3  # a job is repeated until it has run this often, or for these seconds
HAS_GAMBIT = find_spec("pygambit") is not None
ALL = ("QuantEcon", "Nashpy", *["pygambit"] * HAS_GAMBIT)
Job = Callable[[], Any]


class Case(NamedTuple):
    rows: int
    columns: int
    payoffs: str = "0 to 999"
    games: int = 3
    peers: Sequence[str] = ("QuantEcon",)  # besides lrsnash, those that finish in seconds


CASES = [
    Case(4, 4, games=10, peers=ALL),
    Case(6, 6, games=5, peers=ALL),
    Case(8, 8, peers=ALL),
    Case(10, 10),
    Case(12, 12, games=5),
    Case(14, 14),
    Case(16, 16, games=2),
    Case(19, 2, peers=ALL),
    Case(50, 5, peers=()),
    Case(10, 10, "0 to 2"),
    Case(12, 12, "0 to 9"),
    Case(10, 10, "near ties"),
    Case(10, 10, "1e-9 to 1e12"),
    Case(12, 12, "long decimals"),
]


def fastest(job: Job, enough: float = ENOUGH) -> tuple[float, Any]:
    """The least time in seconds, and the job's answer."""
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < enough:
        start = perf_counter()
        answer = job()
        times.append(perf_counter() - start)
    return min(times), answer


def gambit_game(game: Game) -> Any:
    return import_module("pygambit").Game.from_arrays(*(np.array(t) for t in game.payoffs))


def enumerators(game: Game, path: Path, peers: Sequence[str]) -> dict[str, Job]:
    """For each solver, a job that lists the game's extreme equilibria."""
    # lrsnash is quicker when the player with fewer actions comes first.
    turned = game.shape[0] > game.shape[1]
    write_input(Game(*map(transpose, game.payoffs[::-1])) if turned else game, path)
    a, b = (np.array(table, dtype=float) for table in game.payoffs)

    def quantecon() -> Any:
        players = game_theory.Player(a), game_theory.Player(b.T)
        return game_theory.vertex_enumeration(game_theory.NormalFormGame(players))

    def gambit() -> Any:
        solve = import_module("pygambit").nash.enummixed_solve
        return solve(gambit_game(game), rational=True).equilibria

    jobs: dict[str, Job] = {
        "gamelib": lambda: Game(*game.payoffs).equilibria(),
        "lrsnash": lambda: {pair[::-1] if turned else pair for pair in lrsnash(path)},
        "QuantEcon": quantecon,
        "Nashpy": lambda: list(nashpy.Game(a, b).vertex_enumeration()),
        "pygambit": gambit,
    }
    return {name: jobs[name] for name in ("gamelib", "lrsnash", *peers)}


def compare(case: Case, path: Path, solvers: Sequence[str]) -> list[str]:
    times: dict[str, list[float]] = {}
    wrong = dict.fromkeys(solvers, 0)
    for seed in range(case.games):
        game = random_game(case.rows, case.columns, case.payoffs, Random(100 + seed))
        answers = {}
        for name, job in enumerators(game, path, case.peers).items():
            try:
                seconds, answers[name] = fastest(job)
            except Exception:  # The floating-point solvers can give up, each in its own way.
                if name in ("gamelib", "lrsnash"):
                    raise
                wrong[name] += 1
            else:
                times.setdefault(name, []).append(seconds)
        assert {eq.strategies for eq in answers["gamelib"]} == answers["lrsnash"]
        for name, found in answers.items():
            wrong[name] += len(found) != len(answers["lrsnash"])
    means = {name: fmean(seconds) for name, seconds in times.items()}
    cells = [f"{case.rows}×{case.columns}", case.payoffs, str(case.games)]
    for name in solvers:
        timed = [timing(means[name], means["gamelib"], name != "gamelib")] if name in means else []
        cells.append(", ".join(timed + [f"{wrong[name]} wrong"] * bool(wrong[name])))
    return cells


def timing(seconds: float, ours: float = 0, ratio: bool = False) -> str:
    shown = f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
    return f"{shown} ({seconds / ours:,.1f}×)" if ratio else shown


def show(*cells: str, head: bool = False) -> None:
    print(f"| {' | '.join(cells)} |" + f"\n|{'---|' * len(cells)}" * head, flush=True)


def cold_start(path: Path) -> None:
    path.write_text(',Left,Right\nLeft,"0, 1","1, 0"\nRight,"3/4, 1/4","0, 1"\n')
    scripts = (
        f"from gamelib.cli import main; main(['solve', {str(path)!r}])",
        "import nashpy; game = nashpy.Game([[0, 1], [0.75, 0]], [[1, 0], [0.25, 1]]); "
        "print(list(game.vertex_enumeration()))",
    )
    ours, theirs = (
        fastest(partial(subprocess.check_output, [sys.executable, "-c", script]), enough=3)[0]
        for script in scripts
    )
    show("From a cold start", "`gamelib solve`", "Nashpy", head=True)
    show("2×2", timing(ours), timing(theirs, ours, ratio=True))


def constant_sum(size: int, floats: bool) -> list[str]:
    rng = Random(size)
    table = [rng.choices(range(1000), k=size) for _ in range(size)]
    ours, value = fastest(lambda: Game.constant_sum(table).value(floats=floats))
    a = np.array(table, dtype=float)
    theirs, (x, y) = fastest(lambda: nashpy.Game(a).linear_program())
    assert abs(x @ a @ y - value) < 1e-5
    cells = [f"{size}×{size}", "floats" if floats else "exact", timing(ours)]
    cells.append(timing(theirs, ours, ratio=True))
    if HAS_GAMBIT and not floats:
        game, solve = Game.constant_sum(table), import_module("pygambit").nash.lp_solve
        theirs, _ = fastest(lambda: solve(gambit_game(game), rational=True))
        return [*cells, timing(theirs, ours, ratio=True)]
    return cells + [""] * HAS_GAMBIT


def main() -> None:
    warnings.simplefilter("ignore")
    gambit = ["pygambit (exact)"] * HAS_GAMBIT
    solvers = ["gamelib", "lrsnash", *ALL]
    with TemporaryDirectory() as folder:
        path = Path(folder, "game")
        for job in enumerators(
            random_game(7, 7, "0 to 999", Random(0)), path, ["QuantEcon"]
        ).values():
            job()  # Imports and compiling are left out.
        print("A peer's time is followed by its ratio to gamelib's, and by the number of games on")
        print(
            "which it failed or found the wrong number of equilibria. A blank is too slow to run.\n"
        )
        show("Size", "Payoffs", "Games", *solvers, head=True)
        for case in CASES:
            show(*compare(case, path, solvers))
        print()
        cold_start(path)
    print()
    Game.constant_sum([[1]]).value(floats=True)
    show("Constant-sum", "Numbers", "gamelib", "Nashpy (floats)", *gambit, head=True)
    for size, floats in (50, False), (500, True):
        show(*constant_sum(size, floats))


if __name__ == "__main__":
    main()
