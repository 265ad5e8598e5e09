"""A school phone: a slow line, and a slow processor."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Event, Lock, Thread
from time import perf_counter, sleep

import psutil  # type: ignore[import-untyped]

BITS_A_SECOND = 10e6
SLOWDOWN = 4
SLICE = 0.01  # Seconds for which the browser runs at a time.

_line = Lock()


@cache
def gzipped(file: Path) -> int:
    return len(gzip.compress(file.read_bytes(), 6))


def slow_line(file: Path) -> None:
    """Hold a file back for as long as it would take to send gzipped, one file at a time."""
    with _line:
        sleep(8 * gzipped(file) / BITS_A_SECOND)


@contextmanager
def slow_processor() -> Iterator[None]:
    """Keep pausing all of the browser. Chromium's own throttle would leave out its workers."""
    over = Event()

    def throttle() -> None:
        browser: list[psutil.Process] = []
        while not over.is_set():
            _signal(browser, "suspend")
            paused, waking = browser, perf_counter() + SLICE * (SLOWDOWN - 1)
            with suppress(psutil.Error):  # New processes are looked for while the others wait.
                children = psutil.Process().children(recursive=True)
                browser = [child for child in children if "chrom" in child.name()]
            sleep(max(0, waking - perf_counter()))
            _signal(paused, "resume")
            sleep(SLICE)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _signal(processes: list[psutil.Process], action: str) -> None:
    for process in processes:
        with suppress(psutil.Error):
            getattr(process, action)()
