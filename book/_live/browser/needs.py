"""Which cells above it a cell needs, worked out from the names that each makes and uses."""

import ast
import dis
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from hashlib import sha256
from types import CodeType
from typing import NamedTuple

EVERYTHING = "*"  # What `from sympy import *` makes.
UNCONDITIONAL = ast.Assign | ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


class Names(NamedTuple):
    meaning: str  # The code without its comments and layout.
    made: Set[str] = frozenset()
    settled: Set[str] = frozenset()  # Made whichever way the cell's branches and loops go.
    changed: Set[str] = frozenset()  # Altered in place, as by `game.play(move)` or `rows[0] = 1`.
    used: Set[str] = frozenset()
    used_later: Set[str] = frozenset()  # By the cell's functions, whenever they are called.


@lru_cache(1024)
def names(source: str) -> Names:
    made: set[str] = set()
    settled: set[str] = set()
    used: set[str] = set()
    used_later: set[str] = set()
    try:
        tree = ast.parse(source)
        codes = [compile(ast.Module([part], []), "", "exec") for part in tree.body]
    except (SyntaxError, ValueError):  # Running the cell reports it.
        return Names(source)
    for statement, code in zip(tree.body, codes, strict=True):
        inner = {name for part in _within(code) for name in _operands(part, "LOAD")}
        looped = set(_roots(statement.target)) if isinstance(statement, ast.For) else set()
        used |= (_operands(code, "LOAD") | inner) - settled - looped
        stored = _operands(code, "STORE") | _operands(code, "DELETE")
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name == EVERYTHING:
            stored.add(EVERYTHING)
        made |= stored
        if isinstance(statement, UNCONDITIONAL):
            settled |= stored
        if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement)):
            used_later |= inner
    return Names(ast.dump(tree), made, settled, set(_changed(tree)) & used, used, used_later)


def needs(sources: Sequence[str], cell: int) -> list[int]:
    """The cells above that make or alter something that this one uses, in order."""
    needed: set[int] = set()
    wanted, found = set(names(sources[cell]).used), set()
    while wanted:
        found.add(name := wanted.pop())
        for above in reversed(range(cell)):
            theirs = names(sources[above])
            if name in theirs.made | theirs.changed or EVERYTHING in theirs.made:
                needed.add(above)
                wanted.update(theirs.used_later - found)
            if name in theirs.settled:
                break
    return sorted(needed)


def signatures(sources: Sequence[str]) -> list[str]:
    """For each cell, a hash of its code and of all that it rests on."""
    found: list[str] = []
    for cell, source in enumerate(sources):
        parts = [names(source).meaning, *(found[above] for above in needs(sources, cell))]
        found.append(sha256(repr(parts).encode()).hexdigest()[:16])
    return found


def _within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _within(constant)


def _operands(code: CodeType, verb: str) -> set[str]:
    kinds = f"{verb}_NAME", f"{verb}_GLOBAL"
    return {step.argval for step in dis.get_instructions(code) if step.opname in kinds}


def _changed(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            # The last line calls a method for its answer, and any other line for its effect.
            case ast.Expr(ast.Call(ast.Attribute(owner))) if node is not tree.body[-1]:
                yield from _roots(owner)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                yield from _roots(node)
            case ast.AugAssign(target):
                yield from _roots(target)


def _roots(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name):
            yield name
        case ast.Attribute(owner) | ast.Subscript(owner):
            yield from _roots(owner)
        case ast.Tuple(parts):
            for part in parts:
                yield from _roots(part)
