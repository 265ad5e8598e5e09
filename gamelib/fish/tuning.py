"""Tune the weights of `best`, or of the challenger that tries to beat it.

The readings of hints are fitted to where the cards really were, so that the chances stay honest.
The weights of an ask are then climbed by an evolution strategy: nudge them all at random, play the
nudge and its opposite on the same deals, and lean towards whichever took more sets.
A run carries on from the strategy's stored weights.
"""

import argparse
import json
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from tqdm import trange

from gamelib.fish.beliefs.audit import audit
from gamelib.fish.match import Match
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import TUNED, Strategy, convention
from gamelib.fish.strategies.player import Method
from gamelib.fish.strategies.strategy import ASK_WEIGHTS, READINGS

SEED = 1001  # no study uses it
PAIRS, DEALS = 50, 10  # a generation tries this many nudges, each on this many deals
GENERATION = 4 * PAIRS * DEALS
NUDGE, STEP = 0.25, 5.0
FIT_DEALS = 100
TABLES = ("honest", "trolling")


def tune(
    start: dict[str, float], rival: Strategy | None, rules: Rules, games: int, seed: int = SEED
) -> dict[str, float]:
    """Weights that do well against `rival`, or with None against the convention and themselves."""
    weights = dict(start)
    for half in range(2):
        player = _player(weights)
        rivals = [rival] if rival else [convention, player]
        weights |= fit_readings(player, rivals, rules, seed + half, min(FIT_DEALS, games // 500))
        weights |= climb(weights, rivals, rules, games // 2, seed + half)
    return {name: round(weight, 3) for name, weight in weights.items()}


def fit_readings(
    player: Strategy, rivals: Sequence[Strategy], rules: Rules, seed: int, deals: int
) -> dict[str, float]:
    """The readings under which the true places of the cards are least surprising."""
    names = [name for name in READINGS if rules.trolling or not name.endswith("wanted")]

    def surprise(values: Iterable[float]) -> float:
        reader = player.but(player.name, **dict(zip(names, map(float, values), strict=True)))
        audits = [audit(reader, (player, rival), rules, seed, range(deals)) for rival in rivals]
        return sum(each.surprise for each in audits) / sum(each.cards for each in audits)

    start = [player.weights[0].get(name, 0) for name in names]
    bounds = [(-6, 6)] * len(names)
    fit = minimize(
        surprise, start, method="L-BFGS-B", bounds=bounds, options={"maxiter": 10, "eps": 1e-5}
    )
    return dict(zip(names, map(float, fit.x), strict=True))


def climb(
    weights: dict[str, float], rivals: Sequence[Strategy], rules: Rules, games: int, seed: int
) -> dict[str, float]:
    names = [name for name in ASK_WEIGHTS if rules.trolling or not name.startswith("bluffs")]
    rng = np.random.default_rng(seed)
    path = [np.array([weights.get(name, 0.0) for name in names])]

    def sets_taken(values: Sequence[float], trial: int) -> float:
        player = _player(weights | dict(zip(names, values, strict=True)))
        tally = Match([player, rivals[trial % len(rivals)]], rules).play(seed, trial * DEALS, DEALS)
        return tally.counters["sets by team 0"] / (2 * DEALS)

    for generation in trange(max(games // GENERATION, 1), unit=" generations", mininterval=5):
        here, nudges = path[-1], NUDGE * rng.standard_normal((PAIRS, len(names)))
        gains = [
            sets_taken((here + nudge).tolist(), trial) - sets_taken((here - nudge).tolist(), trial)
            for trial, nudge in enumerate(nudges, generation * PAIRS)
        ]
        path.append(here + STEP * np.array(gains) @ nudges / (2 * PAIRS))
    # The path wanders about the summit, and its average is nearer than its end.
    return dict(zip(names, np.mean(path[len(path) * 2 // 3 :], axis=0).tolist(), strict=True))


def _player(weights: dict[str, float]) -> Strategy:
    return Strategy("trial", Method.SCORE, (weights, weights), trolls=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategy", choices=["best", "challenger"])
    parser.add_argument("--games", type=int, default=240_000, help="for each trolling rule")
    parser.add_argument("--table", choices=TABLES, help="tune for one trolling rule only")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    if args.games < GENERATION or args.seed < 0:
        parser.error(f"give at least {GENERATION} games, and a seed of 0 or more")
    stored = json.loads(TUNED.read_text(encoding="utf-8"))
    tuned = stored[args.strategy]
    for table in [args.table] if args.table else TABLES:
        rival = None if args.strategy == "best" else _player(stored["best"][table])
        rules = Rules(trolling=table == "trolling")
        tuned[table] = tune(tuned[table], rival, rules, args.games, args.seed)
    if args.write:
        TUNED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    print(json.dumps(tuned, indent=1))


if __name__ == "__main__":
    main()
