"""Readers' code that ends the program would end a simulation in silence, even with status 0."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_really_exit = os._exit
_watched = threading.local()


@contextmanager
def refusing_exits(culprit: str) -> Iterator[None]:
    """Turn `sys.exit` and `os._exit` into an error, in this thread of this process."""
    before = os._exit, getattr(_watched, "process", None)
    os._exit, _watched.process = _exit_by_raising, os.getpid()
    try:
        yield
    except SystemExit as error:
        raise ValueError(
            f"{culprit} tried to end the program, with exit({error.code!r})"
        ) from error
    finally:
        os._exit, _watched.process = before


def _exit_by_raising(status: int) -> NoReturn:
    if getattr(_watched, "process", None) == os.getpid():
        raise SystemExit(status)
    _really_exit(status)
