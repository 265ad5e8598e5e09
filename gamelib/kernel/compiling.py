"""The `@compiled` decorator."""

import os
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILING = os.environ.get("NUMBA_DISABLE_JIT", "0") == "0" and find_spec("numba") is not None


@overload
def compiled(function: Function, /) -> Function: ...
@overload
def compiled(
    *, inline: bool = False, allocates: bool = False
) -> Callable[[Function], Function]: ...
def compiled(function: Any = None, /, *, inline: bool = False, allocates: bool = False) -> Any:
    """Compile a function with numba, or leave it as it stands where there is no numba.

    `inline` is for tiny functions in hot loops. Compiled code counts no references, and so cannot
    make a list or an array, unless it says that it `allocates`.
    """
    if function is None:
        return partial(compiled, inline=inline, allocates=allocates)
    if not COMPILING:
        return function
    from gamelib.kernel.native import jit

    return jit(function, inline=inline, allocates=allocates)
