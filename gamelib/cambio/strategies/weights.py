"""The file of trained weights: for each size of table, each feature in open play and last round."""

import json
from collections.abc import Mapping
from pathlib import Path

from gamelib.cambio.strategies.best.scoring import FEATURES, Feature

Weights = Mapping[int, tuple[float, ...]]


def read_weights(path: str | Path) -> Weights:
    stored = json.loads(Path(path).read_text(encoding="utf-8"))
    return {
        int(players): tuple(named[feature.name][stage] for stage in (0, 1) for feature in Feature)
        for players, named in stored.items()
    }


def as_text(weights: Weights) -> str:
    named = {
        players: {feature.name: flat[feature::FEATURES] for feature in Feature}
        for players, flat in weights.items()
    }
    return json.dumps(named) + "\n"
