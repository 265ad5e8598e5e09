"""Handing batches to a Dask cluster."""

import logging
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from gamelib.experiments.batches import Batches
from gamelib.experiments.pools import Lost, in_order
from gamelib.experiments.tally import Tally

CONNECT_TIMEOUT = 10  # seconds


def on_cluster(batches: Batches, address: str) -> Generator[Tally, None, None]:
    """Play on a Dask cluster, which replays the batches of any worker that it loses."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ValueError("a scheduler needs Dask: install gamelib's `cluster` extra") from error
    with _quiet("distributed"), _connect(distributed, address) as client:
        cluster = _Cluster(client, address)
        try:
            yield from in_order(batches, cluster.submit, cluster.threads)
        except distributed.KilledWorker as error:
            raise Lost("a batch keeps killing workers; try one worker to see why") from error


class _Cluster:
    """A Dask client, whose every way of finding its scheduler gone becomes one error."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address, self.is_waiting = client, address, False

    def threads(self) -> int:
        with self._connected():
            threads = int(sum(self.client.nthreads().values()))
        if not threads and not self.is_waiting:
            advice = f"start one with `dask worker {self.address}`, or stop with Ctrl-C"
            print(f"Waiting for a worker: {advice}", file=sys.stderr)
        self.is_waiting = not threads
        return threads

    def submit(self, *task: Any) -> Callable[[], Any]:
        with self._connected():
            return partial(self._result, self.client.submit(*task, pure=False))

    def _result(self, future: Any) -> Any:
        while not future.done():
            try:
                future.exception(timeout=1)
            except TimeoutError:
                self.threads()
            except CancelledError:
                break
        if future.status == "error":
            return future.result()  # which raises the batch's own error
        with self._connected():
            return future.result()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        lost = Lost(f"the Dask scheduler at {self.address} was lost")
        if self.client.status != "running":
            raise lost
        try:
            yield
        except Exception as error:
            if isinstance(error, (OSError, CancelledError)) or self.client.status != "running":
                raise lost from error
            raise


def _connect(distributed: Any, address: str) -> Any:
    try:
        return distributed.Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except OSError as error:
        raise ConnectionError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from error


@contextmanager
def _quiet(library: str) -> Iterator[None]:
    """Keep a library from logging tracebacks of failures that we put into words."""
    logger = logging.getLogger(library)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)
