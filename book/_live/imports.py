"""Which of gamelib's packages some code imports, so that a page can fetch them all at once."""

import ast
from collections.abc import Iterable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]


def packages_for(sources: Iterable[str]) -> list[str]:
    """Those that are imported at the start. Any that a function imports later can wait."""
    waiting = {module for source in sources for module in _imported(source)}
    found: set[str] = set()
    while waiting:
        found.add(module := waiting.pop())
        waiting |= _imported(_file(module).read_text(encoding="utf-8")) - found
    return sorted(module for module in found if _file(module).name == "__init__.py")


@cache
def _imported(source: str) -> set[str]:
    names = []
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            names += [f"{statement.module}.{alias.name}".split(".") for alias in statement.names]
    modules = {".".join(name[: end + 1]) for name in names for end in range(len(name))}
    return {m for m in modules if m.startswith("gamelib") and m.islower() and _file(m).exists()}


def _file(module: str) -> Path:
    path = ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
