"""Runs in Pyodide at build time. Compiling here saves every reader seconds on every page.

A library becomes one or more parts, each a gzipped zip of bytecode that is named after its content.
`parts.json` lists the modules whose import should fetch each part.
"""

import gzip
import io
import json
import marshal
import warnings
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

UNUSED = {"__pycache__", "tests", "benchmarks", "f2py"}

# What Pyodide and the experiments import of the standard library. The rest comes when it is wanted.
ESSENTIAL = """
__future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins _ssl
_weakrefset abc annotationlib ast asyncio base64 bisect bz2 codecs codeop collections compression
concurrent contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis
encodings enum fnmatch fractions functools genericpath glob hashlib heapq hmac html importlib
inspect io json keyword linecache locale logging lzma mimetypes ntpath numbers opcode operator os
pathlib posixpath pyodide random re reprlib secrets selectors shutil signal site socket ssl stat
statistics string struct subprocess tempfile textwrap threading token tokenize traceback types
typing uuid warnings weakref zipfile zipimport
"""
# What numpy, sympy, reading a file and an edited cell add to that.
USUAL = """
_ast_unparse _compat_pickle _markupbase _sysconfigdata__emscripten_wasm32-emscripten colorsys
ctypes pickle platform pprint sysconfig timeit
"""


def pack(library: str, folder: str, *sources: str) -> None:
    warnings.simplefilter("ignore", SyntaxWarning)  # They are about other people's code.
    contents = {
        name: data for source in sources for name, data in files(Path(source)) if used(name)
    }
    packages = {name.parent for name in contents if name.name == "__init__.py"}
    parts: dict[str, dict[PurePosixPath, bytes]] = defaultdict(dict)
    for name, content in contents.items():
        parts[part_of(library, name, packages)][name] = content
    listing = {}
    for part, members in parts.items():
        # One stream compresses better than a file at a time, and a browser inflates it natively.
        packed = gzip.compress(zipped(members), 9, mtime=0)
        file = f"{part}-{sha256(packed).hexdigest()[:12]}.pack"
        Path(folder, file).write_bytes(packed)
        modules = {top_level(name) for name in members} if library != "gamelib" else {part}
        listing[part] = {"file": file, "modules": sorted(modules)}
    Path(folder, "parts.json").write_text(json.dumps(listing), encoding="utf-8")


def part_of(library: str, name: PurePosixPath, packages: set[PurePosixPath]) -> str:
    if library == "stdlib":
        if top_level(name) in ESSENTIAL.split():
            return "stdlib"
        return "stdlib.usual" if top_level(name) in USUAL.split() else "stdlib.rest"
    if name.parts[0] == "gamelib":  # A part for each package, with its data.
        return ".".join(next(folder for folder in name.parents if folder in packages).parts)
    return library


def top_level(name: PurePosixPath) -> str:
    return name.parts[0].removesuffix(".py")


def used(name: PurePosixPath) -> bool:
    native = name.suffix in (".so", ".pyd") and "wasm32" not in name.name
    described = name.suffix == ".pyi" or name.parts[0].endswith(".dist-info")
    return not (native or described or UNUSED.intersection(name.parts))


def zipped(members: dict[PurePosixPath, bytes]) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            if name.suffix == ".py":
                # Our own code keeps its assertions and docstrings; the rest is a third smaller.
                level = 0 if name.parts[0] in ("gamelib", "numpy") else 2
                code = compile(content, str(name), "exec", optimize=level)
                name = name.with_suffix(".pyc")
                content = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(str(name)), content)
    return buffer.getvalue()


def files(source: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    if source.suffix in (".zip", ".whl"):
        with ZipFile(source) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    yield PurePosixPath(entry.filename), archive.read(entry)
    else:
        for file in sorted([source, *source.rglob("*")]):
            if "__pycache__" not in file.parts and file.is_file():
                yield PurePosixPath(file.relative_to(source.parent)), file.read_bytes()
