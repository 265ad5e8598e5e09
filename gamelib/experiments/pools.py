"""Handing batches to other processes, and taking their sums back in order."""

import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from typing import Any

import cloudpickle  # type: ignore[import-untyped, unused-ignore]
import loky  # type: ignore[import-untyped, unused-ignore]

from gamelib.experiments.batches import Batches
from gamelib.experiments.tally import Tally

WORTH_SHARING = 4.0  # seconds of work; starting the workers takes one or two


class Lost(ConnectionError):
    """The processes that were playing can play no more."""


def on_cores(
    batches: Batches, workers: int | None, announce: Callable[[], object]
) -> Generator[Tally, None, None]:
    """Play on `workers` processes or, by default, on every core once the job proves long."""
    cores = workers or loky.cpu_count()
    # If the job is worth compiling for, playing its start here compiles once, not once a worker.
    for tally in batches.play_here(min(cores, loky.cpu_count()), announce):
        yield tally
        if cores > 1 and (workers or batches.seconds_left > WORTH_SHARING):
            break
    if not batches.left:
        return
    # Ctrl-C reaches the whole process group, and it is for this process to answer.
    pool = loky.get_reusable_executor(
        cores, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from in_order(batches, lambda *task: pool.submit(*task).result, lambda: cores)
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            raise Lost("a worker died; try one worker to see why") from error
        raise


def in_order(
    batches: Batches, submit: Callable[..., Callable[[], Any]], count_workers: Callable[[], int]
) -> Iterator[Tally]:
    """Keep a few batches a worker in flight, and yield them in the order of their deals.

    So an interrupted run is exactly a shorter run, with no bias towards quick games. `submit`
    starts a task, and returns a function that waits for its answer.
    """

    # This travels by value and names nothing of ours, so a scheduler needs no gamelib to pass it
    # on, and a worker without gamelib can say so.
    def play(*pickles: bytes) -> Any:
        try:
            batch, match = map(pickle.loads, pickles)
        except (ImportError, AttributeError) as error:
            return str(error)
        return pickle.dumps(batch.play(match))

    try:
        match = cloudpickle.dumps(batches.match)  # which carries a reader's own functions too
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(f"a strategy cannot go to a worker ({error}); use one worker") from error
    flying: deque[Callable[[], Any]] = deque()
    while batches.left or flying:
        workers = max(1, count_workers())
        while batches.left and len(flying) < 3 * workers:
            flying.append(submit(play, pickle.dumps(batches.take(workers)), match))
        answer = flying.popleft()()
        if isinstance(answer, str):
            raise Lost(
                f"a worker cannot load the game ({answer}); every worker needs the same version "
                "of gamelib, and whatever your strategy imports"
            )
        tally, seconds = pickle.loads(answer)
        batches.time(tally.deals, seconds)
        yield tally
