"""A fingerprint of a module's source and of everything that it imports from gamelib."""

import ast
import hashlib
import sys
from functools import cache
from pathlib import Path


@cache
def fingerprint(module: str) -> str:
    """A hash that changes with any source that the module's compiled functions can reach."""
    packages = {"gamelib", module.partition(".")[0]}
    sources = {}
    waiting = {module}
    while waiting:
        name = waiting.pop()
        sources[name], imports = _read(name)
        waiting |= {other for other in imports if other.partition(".")[0] in packages}
        waiting -= sources.keys()
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()


@cache
def _read(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's hash, and the modules that it imports at its top level."""
    path = _locate(module)
    source = path.read_bytes() if path else b""
    imports = set()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            imports |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            for alias in statement.names:
                submodule = f"{statement.module}.{alias.name}"
                imports.add(submodule if _locate(submodule) else statement.module)
    return hashlib.sha256(source).digest(), frozenset(imports)


def _locate(module: str) -> Path | None:
    """A module's file, found without importing it."""
    package, *parts = module.split(".")
    root = getattr(sys.modules.get(package), "__file__", None)
    if root is None or not parts:
        return Path(root) if root else None
    stem = Path(root).parent.joinpath(*parts)
    candidates = (stem.with_suffix(".py"), stem / "__init__.py")
    # Comparing names keeps `Rng` from finding rng.py where the file system ignores case.
    found = (path for path in candidates if path.is_file() and path.name in _names(path.parent))
    return next(found, None)


def _names(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()}
