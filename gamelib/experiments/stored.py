"""Studies that are too long for a chapter: run once, stored small, and checked ever after.

A fingerprint holds a study's recipe, and a replay of a small sample holds the engine beneath it.
"""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isclose
from pathlib import Path
from typing import Any, Generic, TypeVar

from gamelib.experiments.estimate import Estimate
from gamelib.experiments.recipes import Recipe, digest
from gamelib.experiments.standings import Result
from gamelib.experiments.tally import Tally
from gamelib.kernel import expecting

Data = TypeVar("Data")


@dataclass(frozen=True)
class Study(Generic[Data]):
    """A seeded function of a number of games, and the file that stores its answer."""

    function: Callable[[int], Data]
    games: int
    sample: int
    name: str
    path: Path

    def __call__(self, games: int) -> Data:
        """Run the study afresh, at any size."""
        return self.function(games)

    def load(self) -> Data:
        """The stored answer."""
        if not self.path.exists():
            raise FileNotFoundError(f"{self.name} is not stored yet: run `make results`")
        data: Data = _decode(self._read()["data"])
        return data

    def store(self) -> None:
        """Run the study in full. The old file stays until the new one is whole."""
        from gamelib.sheets import write_once

        recipe = Recipe(self.function).fingerprint
        data = self._run_in_full()
        check = self._check(recipe, data)
        text = json.dumps({"games": self.games, "recipe": recipe, "check": check, "data": data})
        self.path.parent.mkdir(exist_ok=True)
        write_once(self.path, f"{text}\n".encode(), overwrite=True)

    def is_stale(self) -> bool:
        return self.why_stale() is not None

    def why_stale(self) -> str | None:
        """What has changed since the answer was stored, if anything has."""
        if not self.path.exists():
            return "it is not stored"
        try:
            stored = self._read()
            games, recipe, check, data = (
                stored[key] for key in ("games", "recipe", "check", "data")
            )
        except (ValueError, KeyError, TypeError):
            return "its file is damaged, or has no fingerprint"
        if games != self.games:
            return "its size has changed"
        if recipe != Recipe(self.function).fingerprint:
            return "its recipe, its settings or its weights have changed"
        if check != self._check(recipe, data):
            return "the engine plays its sample differently, or its file was edited"
        return None

    def differences(self) -> list[str]:
        """Run the study in full, and list where its answer is not the stored one."""
        fresh = json.loads(json.dumps(self._run_in_full()))
        return list(_differences(self._read()["data"], fresh, "data"))

    def sources(self) -> list["Study[Any]"]:
        """The other studies that this one builds on, directly or not."""
        return [thing for thing in Recipe(self.function).reached if isinstance(thing, Study)]

    def _run_in_full(self) -> Any:
        with expecting(inf):  # many short calls add up, so whatever can be compiled is worth it
            return _encode(self.function(self.games))

    def _read(self) -> Any:
        return json.loads(self.path.read_text(encoding="utf-8"))

    def _check(self, recipe: str, data: Any) -> str:
        replay = _encode(self.function(self.sample))
        return digest([self.games, recipe, json.dumps(replay), json.dumps(data)])


def study(*, games: int, sample: int) -> Callable[[Callable[[int], Data]], Study[Data]]:
    """Declare a study in a package's `studies` module. It is stored in the package's `results`."""

    def declare(function: Callable[[int], Data]) -> Study[Data]:
        package = function.__module__.partition(".studies")[0]
        folder = Path(sys.modules[package].__path__[0]) / "results"
        name = f"{package.rpartition('.')[2]}.{function.__name__}"
        return Study(function, games, sample, name, folder / f"{function.__name__}.json")

    return declare


def _differences(stored: Any, fresh: Any, place: str) -> Iterator[str]:
    match stored, fresh:
        case dict(), dict() if list(stored) == list(fresh):
            for key in stored:
                yield from _differences(stored[key], fresh[key], f"{place}[{key!r}]")
        case list(), list() if len(stored) == len(fresh):
            for index, (old, new) in enumerate(zip(stored, fresh, strict=True)):
                yield from _differences(old, new, f"{place}[{index}]")
        case float(), float() if isclose(stored, fresh, rel_tol=2e-6, abs_tol=1e-12):
            pass  # another machine may round the seventh figure the other way
        case _ if stored != fresh:
            yield f"{place} is stored as {stored!r:.60} and is now {fresh!r:.60}"


def _encode(data: Any) -> Any:
    """JSON-ready data. An object with one key that starts with $ stands for a type of ours."""
    match data:
        case float():
            return float(f"{data:.7g}") + 0.0  # the last digits differ from machine to machine
        case Fraction():
            return {"$fraction": str(data)}
        case Estimate(value, low, high):
            return {"$estimate": _encode([value, low, high])}
        case Result(names, rotations, seed, Tally(deals, points, products, counters)):
            tally = [deals, points, products, dict(sorted(counters.items()))]
            return {"$result": [names, rotations, seed, *tally]}
        case dict() if all(isinstance(key, str) for key in data):
            return {key: _encode(value) for key, value in data.items()}
        case dict():
            return {"$pairs": _encode(list(data.items()))}
        case list() | tuple():
            return [_encode(item) for item in data]
    return _encode(data.tolist()) if hasattr(data, "tolist") else data


def _decode(data: Any) -> Any:
    match data:
        case {"$fraction": text}:
            return Fraction(text)
        case {"$estimate": numbers}:
            return Estimate(*numbers)
        case {"$result": [names, rotations, seed, deals, points, products, counters]}:
            tally = Tally(deals, tuple(points), tuple(map(tuple, products)), counters)
            return Result(tuple(names), rotations, seed, tally)
        case {"$pairs": pairs}:
            return {tuple(k) if isinstance(k, list) else k: value for k, value in _decode(pairs)}
        case dict():
            return {key: _decode(value) for key, value in data.items()}
        case list():
            return [_decode(item) for item in data]
    return data
