"""A fingerprint of everything that goes into a function's machine code, and of nothing else."""

import hashlib
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gamelib.kernel.records import Record, fields


@cache
def fingerprint(function: FunctionType) -> str:
    """A hash of the function's code, and of each function and constant that it reaches by name.

    A comment or a moved file leaves it alone, and so does an edit to code that is not compiled.
    """
    facts = [_compiler(), *_facts(function, set())]
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()


@cache
def _compiler() -> str:
    """Our own part in making machine code."""
    files = ("native.py", "packing.py", "webassembly.py")
    source = b"".join(Path(__file__).with_name(name).read_bytes() for name in files)
    return hashlib.sha256(source).hexdigest()


def _facts(thing: Any, seen: set[object], names: tuple[str, ...] = ()) -> Iterator[str]:
    """What a global stands for. `names` are those that the code which uses it mentions."""
    thing = getattr(thing, "py_func", thing)  # a reader's function under numba's own decorator
    if isinstance(thing, FunctionType):
        function = unwrap(thing)
        yield function.__qualname__
        if function not in seen:
            seen.add(function)
            yield repr((function.__defaults__, getattr(function, "compiler_options", None)))
            yield from _code(function.__code__, function.__globals__, seen, function.__doc__)
            for hint in function.__annotations__.values():
                yield _layout(hint)
            for cell in function.__closure__ or ():
                yield from _facts(cell.cell_contents, seen, function.__code__.co_names)
    elif isinstance(thing, ModuleType):
        for name in names:
            if name in vars(thing) and (thing, name, names) not in seen:
                seen.add((thing, name, names))
                yield from _facts(vars(thing)[name], seen, names)
    elif isinstance(thing, EnumType):
        yield repr(thing.__members__)
    elif hasattr(thing, "__qualname__"):
        yield thing.__qualname__
    else:
        yield repr(thing.tolist() if hasattr(thing, "tolist") else thing)


@cache
def _layout(kind: Any) -> str:
    if Record not in getattr(kind, "__mro__", ()):
        return ""
    return " ".join(
        f"{name} {item.__name__} {shape.lengths} {shape.dtype} ({_layout(item)})"
        for name, item, shape in fields(kind)
    )


def _code(code: CodeType, scope: dict[str, Any], seen: set[object], doc: object) -> Iterator[str]:
    yield repr((code.co_code, code.co_names, code.co_varnames))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code(constant, scope, seen, doc)
        elif not (isinstance(constant, str) and constant is doc):
            yield repr(constant)
    for name in code.co_names:
        if name in scope:
            yield from _facts(scope[name], seen, code.co_names)
