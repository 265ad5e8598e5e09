"""Runs in Pyodide at build time. Compiling here saves every reader seconds on every page."""

import marshal
import warnings
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNUSED = {"__pycache__", "tests", "benchmarks", "f2py"}


def pack(archive: str, *sources: str) -> None:
    warnings.simplefilter("ignore", SyntaxWarning)  # They are about other people's code.
    with ZipFile(archive, "w") as packed:
        for source in sources:
            for name, content in files(Path(source)):
                native = name.suffix in (".so", ".pyd") and "wasm32" not in name.name
                if native or UNUSED.intersection(name.parts) or name.suffix == ".pyi":
                    continue
                if name.suffix == ".py":
                    # Our own code keeps its assertions and docstrings; the rest is a third smaller.
                    level = 0 if name.parts[0] in ("gamelib", "numpy") else 2
                    code = compile(content, str(name), "exec", optimize=level)
                    name = name.with_suffix(".pyc")
                    content = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                packed.writestr(ZipInfo(str(name)), content, ZIP_DEFLATED, 9)


def files(source: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    if source.suffix in (".zip", ".whl"):
        with ZipFile(source) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    yield PurePosixPath(entry.filename), archive.read(entry)
    else:
        for file in sorted([source, *source.rglob("*")]):
            if file.is_file() and "__pycache__" not in file.parts:
                yield PurePosixPath(file.relative_to(source.parent)), file.read_bytes()
