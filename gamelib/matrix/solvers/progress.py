"""A progress meter that appears only once a job has proved to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

PATIENCE = 3.0  # seconds


@contextmanager
def meter(unit: str) -> Iterator[Callable[[int], None]]:
    """A function to call with each amount of work done. Quick jobs never import tqdm."""
    start, done = time.monotonic(), 0
    bar: Any = None

    def advance(amount: int) -> None:
        nonlocal bar, done
        done += amount
        if bar is not None:
            bar.update(amount)
        elif time.monotonic() - start > PATIENCE and sys.platform != "emscripten":
            from tqdm import tqdm

            bar = stack.enter_context(
                tqdm(desc="Solving", unit=f" {unit}", initial=done, leave=False, mininterval=0.5)
            )

    with ExitStack() as stack:
        yield advance
