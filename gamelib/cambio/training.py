"""Tune the strategies by play: `python -m gamelib.cambio.training best --out weights.json`."""

import argparse
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from gamelib.cambio.arena import Arena, begin, open_arena, play_out
from gamelib.cambio.engine.turns import winners
from gamelib.cambio.match import Match
from gamelib.cambio.rules import Rules
from gamelib.cambio.strategies import best, cautious, guide, simple
from gamelib.cambio.strategies.best.scoring import WEIGHTS, Feature
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.strategies.weights import as_text
from gamelib.experiments import simulate
from gamelib.experiments.learning import improve, settled, slowing
from gamelib.kernel import entry, seed
from gamelib.sheets import write_new

RECIPE = True  # the studies that use this module are stale when it changes
# A beginner's play, from which training starts: shed points, and call when well ahead.
BEGINNER = {
    Feature.CALL: -3.0,
    Feature.CALL_ODDS: 1.5,
    Feature.KEEP_GAIN: 1.0,
    Feature.KEEP_BLIND_GAIN: 1.0,
    Feature.KEEP_BLIND: 2.0,
    Feature.PLAY_PEEK: 1.0,
    Feature.PLAY_SWAP_GAIN: 0.5,
    Feature.PLAY_KING_WORST: 0.5,
    Feature.SETS_UP_STICK_GAIN: 1.0,
    Feature.STICK_OWN_POINTS: 1.0,
    Feature.STICK_OWN: 1.0,
    Feature.STICK_RED_KING: -3.0,
    Feature.STICK_THEIRS_GIFT: 1.0,
    Feature.STICK_THEIRS_POINTS: -0.3,
    Feature.STICK_WRONGLY: -3.0,
    Feature.GIVE_POINTS: 1.0,
    Feature.TAKE_POINTS: -0.5,
    Feature.SWAP_GAIN: 1.0,
    Feature.SWAP_FOR_UNKNOWN: -1.0,
}
ITSELF = None  # in a pool of opponents, the learner as it stands
# For each size of table: the opponents, the games in a step, and the number of steps.
SCHEDULE = {
    2: ([guide, guide, simple, ITSELF, ITSELF], 60_000, 90),
    3: ([guide, simple, ITSELF], 20_000, 30),
    4: ([guide, guide, simple, ITSELF], 24_000, 50),
    6: ([guide, simple, ITSELF], 12_000, 36),
}
HABIT_CHOICES = {
    "margin": range(-2, 9, 2),
    "their_known": range(6),
    "their_unknown": range(7),
    "own_unknown": (5, 6, 7, 8, 10),
    "keep_nine_ten": (-9, 0, 7),
    "keep_jack_queen": (-9, 0, 7),
    "holds_last_card": (False, True),
    "hopes_for_king": (False, True),
    "knowing": (1, 2, 3, 4, 5),
}
FIRST_SEED = 1000  # results are reported on lower seeds, and so on deals that tuning never saw


@entry
def practise(arena: Arena, stream: int, first_deal: int, traces: Any, gains: Any) -> None:
    """Play each deal twice, and record how seat 0's choices and winnings differed.

    The cards are the same both times, so most of the luck cancels.
    """
    trace = arena.bots[0].scores.trace
    for row in range(len(gains)):
        number = first_deal + row
        for sign in (1, -1):
            for weight in range(WEIGHTS):
                trace[weight] = 0.0
            begin(arena, stream, number, number % arena.state.table.players)
            seed(arena.coin, ~stream, 2 * number + (sign > 0))
            play_out(arena)
            seats, count = winners(arena.state)
            gains[row] += sign * (seats & 1) / count
            for weight in range(WEIGHTS):
                traces[row][weight] += sign * trace[weight]


def train(
    learner: Strategy,
    pool: Sequence[Strategy | None],
    players: int,
    games: int,
    steps: int,
    seed: int,
    *,
    stride: float = 0.6,
    progress: bool = False,
) -> Strategy:
    """Improve a learner's weights by natural policy gradient, with `games` games a step.

    The learner mixes its moves, and a regression of its winnings on its departures from habit
    says which weights to move. Each table is filled with one opponent from the pool.
    """
    weights = np.array(learner.weights_for(players))
    deals, path = max(games // (2 * len(pool)), 1), []
    for step in tqdm(range(steps), f"Cambio, {players} players", disable=not progress):
        now = learner.but(weights={players: tuple(weights)})
        traces, gains = np.zeros((len(pool), deals, WEIGHTS)), np.zeros((len(pool), deals))
        for place, rival in enumerate(pool):
            seated = [now.but(temperature=1.0), *[rival or now] * (players - 1)]
            arena = open_arena(seated, Rules())
            arena.bots[0].scores.learning = True
            practise(arena, seed, (step * len(pool) + place) * deals, traces[place], gains[place])
        rows, length = traces.reshape(-1, WEIGHTS), slowing(stride, step, steps)
        weights = improve(weights, rows, gains.ravel(), length)
        path.append(weights)
    found = settled(path, last=steps // 5)
    return learner.but(weights={**learner.weights, players: tuple(found.tolist())})


def tune(
    start: Strategy,
    choices: Mapping[str, Iterable[float]],
    pool: Sequence[Strategy],
    players: int,
    games: int,
    seed: int,
) -> Strategy:
    """Try each habit's choices in turn, and keep any that lifts the worst result in the pool."""
    tried: dict[str, float] = {}

    def worst_result(strategy: Strategy) -> float:
        key = repr(sorted(strategy.habits.items()))
        if key not in tried:
            matches = (Match([strategy, *[rival] * (players - 1)]) for rival in pool)
            results = (simulate(match, games, seed, workers=1, progress=False) for match in matches)
            tried[key] = min(result.win_rate(0).value for result in results)
        return tried[key]

    leader, before = start, -1.0
    while worst_result(leader) > before:
        before = worst_result(leader)
        for habit, values in choices.items():
            leader = max(
                [leader, *(leader.but(None, **{habit: value}) for value in values)],
                key=worst_result,
            )
    return leader


def train_best(seed: int = 0, effort: float = 1, progress: bool = False) -> Strategy:
    """Train from a beginner's play, each size of table starting where the last one finished."""
    beginner = tuple(BEGINNER.get(feature, 0.0) for feature in Feature) * 2
    learner = best.but(weights={2: beginner})
    for players, (pool, games, steps) in SCHEDULE.items():
        games = round(games * effort)
        learner = train(learner, pool, players, games, steps, seed + FIRST_SEED, progress=progress)
    return learner


def tune_simple(players: int, seed: int = 0, effort: float = 1) -> dict[str, object]:
    """The habits that do best against the worse of `guide` and `cautious`."""
    games = max(round(effort * 40_000 / players), 1)
    found = tune(simple, HABIT_CHOICES, [guide, cautious], players, games, seed + FIRST_SEED)
    return {habit: found.habit(habit, players) for habit in HABIT_CHOICES}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m gamelib.cambio.training", description=__doc__)
    parser.add_argument("strategy", choices=["best", "simple"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1, help="scales the number of games")
    parser.add_argument("--out", type=Path, help="a new file for best's weights")
    args = parser.parse_args(argv)
    if not (0 <= args.seed < 2**62 and 0 < args.effort <= 20):
        parser.error("the seed is a whole number from 0, and the effort is above 0 and up to 20")
    if args.strategy == "simple":
        for players in (2, 4, 6):
            print(f"{players} players: {tune_simple(players, args.seed, args.effort)}", flush=True)
    elif args.out is None or args.out.exists() or not args.out.parent.is_dir():
        parser.error("give --out, a file that does not exist yet, in a folder that does")
    else:
        trained = train_best(args.seed, args.effort, progress=True)
        write_new({args.out: as_text(trained.weights).encode()})


if __name__ == "__main__":
    main()
