"""Studies that are too long for a chapter: run once, stored small, and checked by replay."""

import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, TypeVar

from gamelib.experiments.estimate import Estimate
from gamelib.experiments.standings import Result
from gamelib.experiments.tally import Tally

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
        data = _encode(self.function(self.games))
        text = json.dumps({"games": self.games, "check": self._check(data), "data": data})
        self.path.parent.mkdir(exist_ok=True)
        draft = self.path.with_suffix(".draft")
        draft.write_text(text + "\n", encoding="utf-8")
        draft.replace(self.path)

    def is_stale(self) -> bool:
        """Whether the file is missing or edited, or today's code plays the sample differently."""
        if not self.path.exists():
            return True
        stored = self._read()
        return bool(stored["check"] != self._check(stored["data"]))

    def _read(self) -> Any:
        return json.loads(self.path.read_text(encoding="utf-8"))

    def _check(self, data: Any) -> str:
        replay = _encode(self.function(self.sample))
        return hashlib.sha256(json.dumps([self.games, replay, data]).encode()).hexdigest()[:16]


def study(*, games: int, sample: int) -> Callable[[Callable[[int], Data]], Study[Data]]:
    """Declare a study in a package's `studies` module. It is stored in the package's `results`."""

    def declare(function: Callable[[int], Data]) -> Study[Data]:
        package = function.__module__.partition(".studies")[0]
        folder = Path(sys.modules[package].__path__[0]) / "results"
        name = f"{package.rpartition('.')[2]}.{function.__name__}"
        return Study(function, games, sample, name, folder / f"{function.__name__}.json")

    return declare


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
