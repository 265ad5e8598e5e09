"""What every experiment is built from."""

from gamelib.widgets.kit.experiment import Experiment
from gamelib.widgets.kit.parts import (
    Download,
    Panel,
    column,
    fold,
    following,
    read_json,
    row,
    set_classes,
    set_visible,
    side_by_side,
    table,
)
from gamelib.widgets.kit.state import checked

__all__ = [
    "Download",
    "Experiment",
    "Panel",
    "checked",
    "column",
    "fold",
    "following",
    "read_json",
    "row",
    "set_classes",
    "set_visible",
    "side_by_side",
    "table",
]
