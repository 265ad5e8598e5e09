"""Machine code for the page: what numba makes of a game, turned into WebAssembly by its own LLVM.

The code allocates nothing and keeps its state in records, so one object file loads with no linker.
`browser` is the other half, and says how the arguments are laid out.
"""

import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_type_hints

import llvmlite.binding as llvm
import numba

from gamelib.kernel import browser, native
from gamelib.kernel.compiling import entries_of
from gamelib.kernel.records import Rows

TARGET = "wasm32-unknown-unknown"
FEATURES = "+bulk-memory,+sign-ext,+nontrapping-fptoint"
NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.none}


def build(functions: Sequence[Any]) -> bytes:
    """A module that exports each function. Run this with NUMBA_OPT=0 and an empty cache.

    Optimising for this computer would write the size of its pointers into the code.
    """
    warnings.filterwarnings("ignore", "Cannot cache", numba.NumbaWarning)  # when not optimised
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TARGET).create_target_machine(
        opt=3, features=FEATURES, reloc="static", codemodel="default"
    )
    module, *others = (_retargeted(function, machine) for function in functions)
    for other in others:
        module.link_in(other)
    exported = set(map(browser.export_name, functions))
    for each in [*module.functions, *module.global_variables]:
        if not each.is_declaration and each.name not in exported:
            each.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    outside = {each.name for each in module.functions if each.is_declaration}
    if missing := {name for name in outside - {*browser.MATHS} if not name.startswith("llvm.")}:
        raise TypeError(f"the page cannot give an engine {', '.join(sorted(missing))}")
    return bytes(machine.emit_object(module))


def _retargeted(function: Any, machine: Any) -> Any:
    """One function and all that it calls, as LLVM code for the page."""
    *given, answer = (_numba_type(kind) for kind in get_type_hints(function).values())
    dispatcher = native.jit(function)
    dispatcher.compile(tuple(given))
    result = dispatcher.overloads[tuple(given)]
    if result.signature.return_type != answer:
        raise TypeError(f"{function.__name__} returns {result.signature.return_type}, not {answer}")
    text = result.library.get_llvm_str()
    text = re.sub('target datalayout = ".*"', f'target datalayout = "{machine.target_data}"', text)
    text = re.sub('target triple = ".*"', f'target triple = "{TARGET}"', text)
    text = re.sub('"target-(cpu|features)"="[^"]*"', "", text)
    inner = result.library.get_function(result.fndesc.mangled_name)
    return llvm.parse_assembly(text + _door(browser.export_name(function), inner))


def _door(name: str, inner: Any) -> str:
    """A function of one pointer, to a word for the answer and then a word for each argument."""
    # numba's first two arguments are places for the answer and for an exception.
    kinds = [str(argument.type) for argument in inner.arguments][2:]
    lines = [
        f'define i32 @"{name}"(ptr %words) "wasm-export-name"="{name}" {{',
        "%error = alloca ptr",
    ]
    given = ["ptr %words", "ptr %error"]
    for place, kind in enumerate(kinds, 1):
        lines.append(f"%at{place} = getelementptr i64, ptr %words, i32 {place}")
        lines.append(f"%given{place} = load {kind}, ptr %at{place}")
        given.append(f"{kind} %given{place}")
    lines += [f'%status = call i32 @"{inner.name}"({", ".join(given)})', "ret i32 %status", "}"]
    return "\n".join(lines)


def _numba_type(kind: type) -> Any:
    if kind is Rows:
        return numba.int64[:, ::1]
    return NUMBERS[kind] if kind in NUMBERS else numba.from_dtype(native.dtype(kind))


if __name__ == "__main__":
    package, file = sys.argv[1:]
    Path(file).write_bytes(build(entries_of(package)))
