"""Calling a game's WebAssembly from the page's Python.

A call copies one block into the module's memory, and back. The block holds a word for the answer,
the arguments as numba takes them, a word each, and then the records and rows that they point to.
"""

import struct
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from gamelib.kernel.packing import WORD, pack, unpack_into
from gamelib.kernel.records import Record, Rows

# These come from the library that Python uses, so that every digit agrees with plain Python.
MATHS = ("exp", "log", "pow", "sqrt")
FILE = "engine.wasm"
PAGE = 2**16  # bytes, the unit in which WebAssembly's memory grows
BLOCK = 16 * PAGE  # where the block starts: below it are the module's constants and its stack
ARRAY_WORDS = 9
LETTERS = {int: "q", float: "d", bool: "?7x", type(None): "8x"}
FINISHED = (0, -2)  # numba's statuses for a function that returns a value, and None


def package_for(module: str) -> str:
    """The package that carries a game's WebAssembly, which the page fetches when it is imported."""
    return f"compiled_{module.split('.')[1]}"


def export_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


@cache
def machine_code(function: Callable[..., Any]) -> Callable[[Sequence[Any]], Any] | None:
    """A function of the arguments that runs the WebAssembly, if the page has any for it."""
    ours = function.__module__.startswith("gamelib.")
    engine = _engine(package_for(function.__module__)) if ours else None
    export = engine and getattr(engine.exports, export_name(function), None)
    return Call(engine, export, function) if engine and export else None


@cache
def _engine(package: str) -> "Engine | None":
    try:
        folder = import_module(package).__path__[0]
    except (ImportError, import_module("pyodide.ffi").JsException):
        return None  # If it cannot be fetched, plain Python plays the same games.
    return Engine(Path(folder, FILE).read_bytes())


class Engine:
    """One game's module, with its memory."""

    def __init__(self, code: bytes) -> None:
        self.js, python = import_module("js"), import_module("pyodide_js")._module
        to_js, wasm = import_module("pyodide.ffi").to_js, self.js.WebAssembly
        self.memory = wasm.Memory.new(initial=BLOCK // PAGE)
        self.room = 0
        given = {name: getattr(python, f"_{name}") for name in MATHS} | {
            "__linear_memory": self.memory,
            "__stack_pointer": wasm.Global.new(to_js({"value": "i32", "mutable": True}), BLOCK),
            "__indirect_function_table": wasm.Table.new(initial=1, element="anyfunc"),
        }
        module = wasm.Module.new(to_js(code))
        self.exports = wasm.Instance.new(module, to_js({"env": given})).exports

    def run(self, export: Any, block: bytearray) -> None:
        if len(block) > self.room:
            pages = (len(block) - self.room) // PAGE + 1
            self.memory.grow(pages)
            self.room += pages * PAGE
        window = self.js.Uint8Array.new(self.memory.buffer, BLOCK, len(block))
        window.assign(block)
        if export(BLOCK) not in FINISHED:
            raise RuntimeError("The compiled game raised an exception.")
        window.assign_to(block)


class Call:
    """One exported function."""

    def __init__(self, engine: Engine, export: Any, function: Callable[..., Any]) -> None:
        self.engine, self.export, self.name = engine, export, export_name(function)
        *self.kinds, answer = get_type_hints(function).values()
        self.answer = struct.Struct("<" + LETTERS[answer])
        letters = [
            f"{ARRAY_WORDS}q" if kind is Rows else LETTERS.get(kind, "q") for kind in self.kinds
        ]
        self.words = struct.Struct(f"<{WORD}x" + "".join(letters))

    def __call__(self, arguments: Sequence[Any]) -> Any:
        block, words, pointed = bytearray(self.words.size), [], []
        for argument in arguments:
            address = BLOCK + len(block)
            if isinstance(argument, Record):
                words.append(address)
                content = pack(argument)
            elif isinstance(argument, Rows):
                words += _as_array(argument, address)
                content = argument.cells.tobytes()
            else:
                words.append(argument)
                continue
            pointed.append((argument, len(block), content))
            block += content
        self.words.pack_into(block, 0, *words)
        self.engine.run(self.export, block)
        for argument, start, before in pointed:
            after = bytes(block[start : start + len(before)])
            if isinstance(argument, Record):
                unpack_into(argument, before, after)
            else:
                memoryview(argument.cells).cast("B")[:] = after
        return next(iter(self.answer.unpack_from(block)), None)


def _as_array(rows: Rows, address: int) -> list[int]:
    """numba's array: no owner, no parent, its size, an item's, its data, its shape and strides."""
    shape, strides = [rows.length, rows.width], [WORD * rows.width, WORD]
    return [0, 0, len(rows.cells), WORD, address, *shape, *strides]
