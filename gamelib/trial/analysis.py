"""What a finished trial shows, in numbers and in words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gamelib import prose
from gamelib.experiments import Estimate
from gamelib.trial import redraws
from gamelib.trial.design import Design, Scores

MOST_DRAWS = 20_000


@dataclass(frozen=True, repr=False)
class Analysis:
    design: Design
    share: Estimate
    """What the taught group wins where the groups are equal in number. No effect is 50%."""
    p_value: float
    by_luck: list[float]
    """The share that each redraw of the groups would have shown."""
    notes: list[str]

    @property
    def effect(self) -> Estimate:
        return Estimate(self.share.value - 0.5, self.share.low - 0.5, self.share.high - 0.5)

    @property
    def found(self) -> bool:
        return self.p_value <= redraws.LEVEL

    @property
    def conclusion(self) -> str:
        label = "Simulated class. " if self.design.simulated else ""
        if self.found:
            did, how = ("helped", "better") if self.share.value > 0.5 else ("did harm", "worse")
            return f"{label}The guide {did}: the taught group did {how} than luck can explain."
        if 2 / redraws.possible_draws(self.design) > redraws.LEVEL:
            return f"{label}This trial was too small to tell: no result could have ruled out luck."
        return (
            f"{label}No clear effect: luck alone could explain this result. "
            "That does not show that the guide is useless."
        )

    def paragraphs(self) -> list[str]:
        game, share = self.design.game, self.share
        points = prose.decimal(abs(100 * self.effect.value), 0)
        often = "Under 0.1%" if self.p_value < 0.001 else prose.percent(self.p_value, 1)
        return [
            self.conclusion,
            f"The trial had {self.students} students and {len(self.design.sittings)} games of "
            f"{game.name}. Playing the untaught on equal terms, the taught group won "
            f"{prose.percent(share)} of the {game.prize}. With no effect it would win about 50%, "
            f"so the effect is {'+' if share.value >= 0.5 else '−'}{points} percentage points.",
            f"Allowing for luck, its true share is from {prose.interval(share.low, share.high, 0)} "
            "(a 95% interval).",
            f"As a check on luck, the same results were counted for {len(self.by_luck):,} draws of "
            f"the groups. {often} of draws would be as lopsided as the real one, one way or the "
            "other (the p-value). We report an effect at 5% or less.",
            *self.notes,
        ]

    @property
    def students(self) -> int:
        pools = redraws.pools(self.design)
        return sum(len(self.design.entrants[place].names) for pool, _ in pools for place in pool)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.design.game.name.lower(),
            "simulated": self.design.simulated,
            "students": self.students,
            "games": len(self.design.sittings),
            "taught_share": round(self.share.value, 9),
            "effect": round(self.effect.value, 9),
            "interval": [round(self.effect.low, 9), round(self.effect.high, 9)],
            "p_value": self.p_value,
            "found": self.found,
            "conclusion": self.conclusion,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        return "\n\n".join(self.paragraphs())


def analyse(scores: Scores, most: int = MOST_DRAWS) -> Analysis:
    """Compare the groups, against every draw of them or a sample of `most`."""
    design = scores.design
    surpluses = np.zeros(len(design.entrants))
    for sitting, took in scores.winnings.items():
        surpluses[list(sitting.entrants)] += redraws.surplus(took)
    taught = np.array([entrant.taught for entrant in design.entrants], float)
    gains = redraws.leverage(design, taught)
    if (exposure := taught @ gains) < redraws.DUST:
        raise ValueError("no game had both taught and untaught players, so none compares them")
    draws, besides = redraws.redraws(design, most)
    effect = taught @ surpluses / exposure
    low, high = redraws.interval(surpluses, gains, taught, draws, besides)
    ends = (effect, min(low, effect), max(high, effect))
    share = Estimate(*(float(np.clip(0.5 + end, 0, 1)) for end in ends))
    p_value = float(redraws.p_values(surpluses, taught, draws, besides))
    shown = np.vstack([draws, *[taught] * besides])
    by_luck = np.clip(0.5 + shown @ surpluses / exposure, 0, 1)
    return Analysis(design, share, p_value, by_luck.tolist(), list(scores.notes))
