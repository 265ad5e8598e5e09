"""Train `best`, and the challengers that try to beat it. `make weights` runs `train_all`.

Run on its own, this carries on from one strategy's stored weights.
"""

import argparse
import json
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle

import numpy as np
from tqdm import trange

from gamelib.experiments.learning import Array, improve, settled, slowing
from gamelib.fish.practice import practise
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import TUNED, Strategy, convention
from gamelib.fish.strategies.player import Method
from gamelib.fish.strategies.strategy import ASK_WEIGHTS, LARGEST_WEIGHT, READINGS, WEIGHTS
from gamelib.fish.strategies.trolling import MIXER, trolling_at
from gamelib.sheets import write_once

RECIPE = True  # the studies that use this module are stale when it changes
Weights = dict[str, float]
SEED = 1001  # no study uses a seed this large
GAMES, GAMES_A_STEP = 42_000, 1_500  # for a challenger; each stage of `best` gets twice the games
BATCHES = 6  # in a step, however many workers share them
STRIDE = 0.12
LARGEST_READING = 6  # a hint that was never wrong in training is still not a proof
# `best` comes to a table that allows trolling as an honest and trusting player. If it trolls
# from the start, its teammates learn to doubt it, and the team settles at a worse way of playing.
TRUTHFUL = {"bluffs": -3.0, "ours_wanted": -5.0, "theirs_wanted": -5.0}
TABLES = {"honest": Rules(), "trolling": Rules(trolling=True)}


def train_all(
    games: int = GAMES, workers: int | None = None, progress: bool = False
) -> dict[str, dict[str, Weights]]:
    """Every stored player, starting from one that only asks for the likeliest card."""
    honest, trolling = TABLES.values()
    seeds = count(SEED)

    def train(start: Weights, rival: Strategy | None, rules: Rules, games: int) -> Weights:
        return tune(start, rival, rules, games, next(seeds), workers=workers, progress=progress)

    apprentice = train({}, None, honest, 2 * games)
    master = train(apprentice | TRUTHFUL, None, trolling, 2 * games)
    # It seldom trolls, so what it has learnt by now serves a table that forbids trolling too.
    champion = {"honest": _without_trolls(master), "trolling": master}
    challenger = {
        "honest": train(champion["honest"], _player(champion["honest"]), honest, games),
        "trolling": train(
            champion["trolling"] | {"bluffs": 0}, _player(champion["trolling"]), trolling, games
        ),
    }
    mixer = trolling_at(*MIXER, player=_player(champion["trolling"]))
    challenger["mixing"] = train(challenger["trolling"], mixer, trolling, games)
    return {"best": champion, "challenger": challenger}


def tune(
    start: Mapping[str, float],
    rival: Strategy | None,
    rules: Rules,
    games: int,
    seed: int = SEED,
    *,
    workers: int | None = None,
    progress: bool = True,
) -> Weights:
    """Weights that do well against `rival`, or with None against `best`'s usual opponents.

    The weights of an ask climb towards more sets. The readings of hints are fitted to where the
    cards really were, so that the player's chances stay honest.
    """
    asks = np.array([start.get(name, 0.0) for name in ASK_WEIGHTS])
    readings = np.array([start.get(name, 0.0) for name in READINGS])
    steps, path = max(games // GAMES_A_STEP, 1), [np.concatenate([asks, readings])]
    deals = max(games // (steps * BATCHES), 1)
    label = (
        f"Fish, {'with' if rules.trolling else 'no'} trolling, v {rival.name if rival else 'all'}"
    )
    for step in trange(steps, desc=label, disable=not progress, mininterval=2):
        learner = _player(_named(path[-1]))
        rivals = cycle([rival] if rival else _usual_opponents(learner, rules))
        with ThreadPoolExecutor(workers or os.cpu_count()) as pool:  # compiled code shares cores
            jobs = [
                pool.submit(practise, (learner, next(rivals)), rules, seed, range(n, n + deals))
                for n in range(step * BATCHES * deals, (step + 1) * BATCHES * deals, deals)
            ]
        notes = (job.result() for job in jobs)
        traces, gains, slopes = map(np.concatenate, zip(*notes, strict=True))
        asks = improve(asks, traces, gains - gains.mean(), slowing(STRIDE, step, steps))
        asks = asks.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        readings = _refit(readings, slopes, slowing(0.7, step, steps))
        path.append(np.concatenate([asks, readings]))
    found = _named(settled(path, last=steps // 2))
    return found if rules.trolling else _without_trolls(found)


def _usual_opponents(learner: Strategy, rules: Rules) -> list[Strategy]:
    """One for each batch. With nobody who trolls, the learner would take every ask at its word."""
    troller = trolling_at(*MIXER, player=learner) if rules.trolling else learner
    return [convention, convention, convention, learner, learner, troller]


def _refit(readings: Array, slopes: Array, share: float) -> Array:
    """Part of a step towards the readings of greatest likelihood, by the method of scoring."""
    information = slopes.T @ slopes + 0.01 * (len(slopes) + 1) * np.eye(len(readings))
    refitted: Array = readings + share * np.linalg.solve(information, slopes.sum(axis=0))
    return refitted.clip(-LARGEST_READING, LARGEST_READING)


def _without_trolls(weights: Weights) -> Weights:
    return {
        name: weight
        for name, weight in weights.items()
        if not (name.startswith("bluffs") or name.endswith("wanted"))
    }


def _named(values: Array) -> Weights:
    return dict(zip(WEIGHTS, values.tolist(), strict=True))


def _player(weights: Weights) -> Strategy:
    return Strategy("best", Method.SCORE, (weights, weights), trolls=None)


def as_text(weights: Mapping[str, object]) -> str:
    return json.dumps(weights, indent=1) + "\n"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m gamelib.fish.tuning", description=__doc__)
    parser.add_argument("strategy", choices=["best", "challenger"])
    parser.add_argument("--games", type=int, default=GAMES, help="for each trolling rule")
    parser.add_argument("--table", choices=TABLES, help="tune for one trolling rule only")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args(argv)
    if args.games < GAMES_A_STEP or not 0 <= args.seed < 2**62:
        parser.error(f"give at least {GAMES_A_STEP} games, and a seed of 0 or more")
    stored = json.loads(TUNED.read_text(encoding="utf-8"))
    tuned = stored[args.strategy]
    for table in [args.table] if args.table else TABLES:
        rival = None if args.strategy == "best" else _player(stored["best"][table])
        tuned[table] = tune(tuned[table], rival, TABLES[table], args.games, args.seed)
    if args.write:
        write_once(TUNED, as_text(stored).encode(), overwrite=True)
    print(as_text(tuned), end="")


if __name__ == "__main__":
    main()
