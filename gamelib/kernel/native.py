"""Everything that touches numba. The browser never imports this module."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core import cgutils, event, types
from numba.core.caching import FunctionCache
from numba.extending import lower_builtin, type_callable

from gamelib.kernel.records import copy_into
from gamelib.kernel.sources import fingerprint


def jit(function: Any, *, inline: bool, allocates: bool) -> Any:
    """numba's `njit`, with a cache that notices edits to other files."""
    dispatcher = numba.njit(
        function,
        forceinline=inline,
        _nrt=allocates,
        nogil=True,  # a cluster's worker must answer its scheduler during a batch
        error_model="numpy",
        no_cfunc_wrapper=True,
    )
    module = function.__module__
    if module != "__main__" and getattr(sys.modules.get(module), "__file__", None):
        # numba stamps a function with its own file alone, though it compiles its callees into it.
        with suppress(RuntimeError):  # With nowhere to write a cache, each run compiles.
            cache = dispatcher._cache = FunctionCache(function)
            stamp = (cache._cache_file._source_stamp, fingerprint(module), fingerprint(__name__))
            cache._cache_file._source_stamp = stamp
    return dispatcher


def before_compiling(action: Callable[[], object]) -> Any:
    """A context in which `action` runs once, if anything has to be compiled."""
    waiting = [action]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, _: object) -> None:
            pass

    return event.install_listener("numba:compile", Listener())


def _type_copy(context: Any) -> Any:
    return lambda target, source: types.none if target == source else None


def _lower_copy(context: Any, builder: Any, signature: Any, records: Any) -> Any:
    size = context.get_constant(types.intp, signature.args[0].size)
    cgutils.raw_memmove(builder, *records, size, 1)
    return context.get_dummy_value()


# Compiled, a record is a block of bytes, and `copy_into` moves the block.
type_callable(copy_into)(_type_copy)
lower_builtin(copy_into, types.Record, types.Record)(_lower_copy)
