"""Playing many games, and saying how sure the result is."""

from gamelib.experiments.estimate import Estimate
from gamelib.experiments.running import Interrupted, Unfinished, compare, sharpen, simulate
from gamelib.experiments.standings import Result
from gamelib.experiments.stored import Study, study
from gamelib.experiments.tally import WIN, Match, Paired, Tally, score_sheet

__all__ = [
    "WIN",
    "Estimate",
    "Interrupted",
    "Match",
    "Paired",
    "Result",
    "Study",
    "Tally",
    "Unfinished",
    "compare",
    "score_sheet",
    "sharpen",
    "simulate",
    "study",
]
