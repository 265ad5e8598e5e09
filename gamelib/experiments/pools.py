"""Handing batches to other processes: this machine's cores, or a Dask cluster."""

import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from functools import partial
from importlib import import_module
from typing import Any

import cloudpickle  # type: ignore[import-untyped, unused-ignore]
import loky  # type: ignore[import-untyped, unused-ignore]

from gamelib.experiments.batches import Batches, play_batch
from gamelib.experiments.tally import Tally

WORTH_SHARING = 4.0  # seconds of work; starting the workers takes one or two
CONNECT_TIMEOUT = 10  # seconds


def on_cores(batches: Batches, workers: int | None) -> Generator[Tally, None, None]:
    """Play on `workers` processes or, by default, on every core once the job proves long."""
    cores = workers or loky.cpu_count()
    # Playing the first deal here compiles the engine once, and not once a worker.
    for tally in batches.play_here():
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
        yield from _in_order(batches, pool.submit, lambda: cores)
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker died; try one worker to see why") from error
        raise


def on_cluster(batches: Batches, address: str) -> Generator[Tally, None, None]:
    """Play on a Dask cluster, which replays the batches of any worker that it loses."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ValueError("a scheduler needs Dask: install gamelib's `cluster` extra") from error
    try:
        client = distributed.Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except OSError as error:
        raise ConnectionError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from error

    def threads() -> int:
        return int(sum(client.nthreads().values()))

    with client:
        if not threads():
            print(f"Waiting for a worker: start one with `dask worker {address}`", file=sys.stderr)
        try:
            yield from _in_order(batches, partial(client.submit, pure=False), threads)
        except (CancelledError, distributed.KilledWorker) as error:
            raise ConnectionError(f"the cluster could not finish a batch: {error}") from error


def _in_order(
    batches: Batches, submit: Callable[..., Any], count_workers: Callable[[], int]
) -> Iterator[Tally]:
    """Keep a few batches a worker in flight, and yield them in the order of their deals.

    So an interrupted run is exactly a shorter run, with no bias towards quick games.
    """
    try:
        match = cloudpickle.dumps(batches.match)  # which carries a reader's own functions too
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(f"a strategy cannot go to a worker ({error}); use one worker") from error
    flying: deque[Any] = deque()
    while batches.left or flying:
        workers = max(1, count_workers())
        while batches.left and len(flying) < 3 * workers:
            flying.append(submit(_play_pickled, match, batches.seed, *batches.take(workers)))
        tally, seconds = flying.popleft().result()
        batches.time(tally.deals, seconds)
        yield tally


def _play_pickled(match: bytes, seed: int, first_deal: int, deals: int) -> tuple[Tally, float]:
    return play_batch(pickle.loads(match), seed, first_deal, deals)
