"""A fingerprint of what a study does, which ignores how its code is laid out and where it is kept.

The recipe is the code that decides which games are played, how many, and what is made of them. It
is every module of a `studies` package, and any other that says `RECIPE = True`. The rest of gamelib
is the engine, which plays a game the same way however many are asked for. The fingerprint takes in
the engine only as far as its front door: the names that the recipe calls, and their defaults.
"""

import ast
import hashlib
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# Parts of the syntax tree that do not change what a function does.
IGNORED = {"annotation", "returns", "type_params", "type_comment", "kind", "ctx", "decorator_list"}
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Recipe:
    """Everything that a function reaches by name, followed as far as the engine."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._home = function.__module__.partition(".")[0]
        self._digests: dict[int, str] = {}
        self._words: set[str] = set()
        self._engines: set[str] = set()
        self.reached: list[Any] = []
        self.fingerprint = digest([self._digest(function), self._digest(self._called_by_name())])

    def _called_by_name(self) -> list[Any]:
        """The strategies that an engine would look up, as it does in `Match(["best", "guide"])`."""
        found = []
        for engine in sorted(self._engines):
            with suppress(ModuleNotFoundError):
                strategies = import_module(f"gamelib.{engine}.strategies").STRATEGIES
                found += [strategies[name] for name in sorted(self._words & strategies.keys())]
        return found

    def _digest(self, thing: Any) -> str:
        if id(thing) not in self._digests:
            self.reached.append(thing)  # which also keeps its id from being reused
            self._digests[id(thing)] = "itself"  # as a recursive function will find it
            self._digests[id(thing)] = digest(self._meaning(thing))
        return self._digests[id(thing)]

    def _meaning(self, thing: Any) -> Any:
        match thing:
            case Enum():
                return ["member", thing.name, self._digest(thing.value)]
            case str():
                self._words.add(thing)
                return thing
            case float():
                return ["float", f"{thing:.12g}"]  # a logarithm's last digit depends on the machine
            case None | int() | bytes() | range() | Fraction():
                return [repr(thing)]
            case Path():
                return ["file", thing.read_text(encoding="utf-8") if thing.is_file() else None]
            case Mapping():
                return ["mapping", *map(self._digest, thing.items())]
            case set() | frozenset():
                return ["set", *sorted(map(self._digest, thing))]
            case list() | tuple():
                kind = self._digest(type(thing))  # a named tuple may have methods
                return [kind, *map(self._digest, thing)]
            case partial():
                return self._meaning([thing.func, thing.args, thing.keywords])
            case MethodType():
                return self._meaning([thing.__self__, thing.__func__])
        if hasattr(thing, "__wrapped__") and not self._is_recipe(thing):
            return self._meaning(thing.__wrapped__)  # cached or compiled, it is the same function
        if self._is_recipe(thing):
            return self._code(thing)
        if hasattr(thing, "__name__"):
            return [thing.__name__, *map(self._digest, self._engine_defaults(thing))]
        if hasattr(thing, "tolist"):
            return self._meaning(thing.tolist())
        if not hasattr(thing, "__dict__"):
            raise TypeError(f"A study's settings must be plain data, which {thing!r} is not.")
        # A new setting that is switched off changes nothing.
        public = sorted(name for name in vars(thing) if not name.startswith("_"))
        settings = {name: vars(thing)[name] for name in public if vars(thing)[name] is not False}
        return [self._digest(type(thing)), self._digest(settings)]

    def _is_recipe(self, thing: Any) -> bool:
        if not isinstance(thing, FunctionType | type):
            return False
        names = _globals_of(thing)
        package, *path = names.get("__name__", "").split(".")
        if package != "gamelib":
            return bool(package == self._home)
        return "studies" in path or names.get("RECIPE") is True

    def _engine_defaults(self, thing: Any) -> list[Any]:
        package, *path = (getattr(thing, "__module__", None) or "").split(".")
        if package != "gamelib" or not path:
            return []
        self._engines.add(path[0])
        functions = [thing]
        if isinstance(thing, type):
            functions = [inspect.getattr_static(thing, "__init__"), thing.__new__]
        defaults = (value for function in functions for value in _defaults(function))
        return [value for value in defaults if value is not None and value is not False]

    def _code(self, thing: Any) -> list[Any]:
        """A function's or a class's syntax, with each global name replaced by what it means."""
        names, captured = dict(_globals_of(thing)), []
        if isinstance(thing, FunctionType):
            cells = zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True)
            names |= {name: cell.cell_contents for name, cell in cells}
            captured = _defaults(thing)
        trees = [self._syntax(node, names) for node in _definitions(thing)]
        if not trees:
            raise OSError(f"The source of {thing.__name__} has changed since it was imported.")
        return [*trees, *map(self._digest, captured)]

    def _syntax(self, node: Any, names: dict[str, Any]) -> Any:
        """Written out here because `ast.dump` differs from one version of Python to the next."""
        if (found := _look_up(node, names)) is not None:
            return ["global", self._digest(*found)]
        if isinstance(node, SCOPES):
            local = _local_names(node)
            names = {name: value for name, value in names.items() if name not in local}
        match node:
            case list():
                return [self._syntax(each, names) for each in node if not _is_docstring(each)]
            case ast.ImportFrom(module=str(source), level=0):
                for alias in node.names:
                    module = __import__(source, fromlist=[alias.name])
                    names[alias.asname or alias.name] = getattr(module, alias.name)
                return "import"
            case ast.Constant(value=str(word)):
                return self._meaning(word)
            case ast.Constant(value=value):
                return [repr(value)]
            case ast.AST():
                parts = {
                    field: self._syntax(part, names)
                    for field, part in ast.iter_fields(node)
                    if field not in IGNORED and part not in (None, [])
                }
                return [type(node).__name__, parts]
        return node


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _look_up(node: Any, names: Mapping[str, Any]) -> tuple[Any] | None:
    """The value of `name` or `module.name`, in a tuple because it may be None."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            return (names[name],)
        case ast.Attribute(value=owner, attr=name):
            found = _look_up(owner, names)
            if found and isinstance(found[0], ModuleType):
                return (getattr(found[0], name),)
    return None


def _local_names(scope: ast.AST) -> set[str]:
    """The names that a function or a comprehension binds, which hide any globals so named."""
    bound, waiting = set(), list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                bound.add(name)
            case _ if not isinstance(node, SCOPES):
                waiting += ast.iter_child_nodes(node)
    for loop in getattr(scope, "generators", [])[:1]:  # the first loop's source is read outside
        bound -= {node.id for node in ast.walk(loop.iter) if isinstance(node, ast.Name)}
    return bound


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _defaults(function: Any) -> list[Any]:
    by_keyword = getattr(function, "__kwdefaults__", None) or {}
    return [*(getattr(function, "__defaults__", None) or ()), *by_keyword.values()]


def _globals_of(thing: FunctionType | type) -> dict[str, Any]:
    if isinstance(thing, FunctionType):
        return thing.__globals__
    return vars(sys.modules[thing.__module__])


def _definitions(thing: FunctionType | type) -> Iterator[ast.AST]:
    """Where a function or class is defined. Lambdas that share a line cannot be told apart."""
    source = thing.__code__ if isinstance(thing, FunctionType) else thing
    lines, start = inspect.findsource(source)
    first = source.co_firstlineno if isinstance(source, CodeType) else start + 1
    for node in _parse("".join(lines)):
        decorators = getattr(node, "decorator_list", [])
        if min(each.lineno for each in (node, *decorators)) == first:
            yield node


@cache
def _parse(source: str) -> list[ast.FunctionDef | ast.ClassDef | ast.Lambda]:
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.JoinedStr):  # some versions of Python leave empty text in these
            node.values = [part for part in node.values if getattr(part, "value", None) != ""]
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda)]
