"""Basketball endings to play: the reader calls the shots, and chance does the rest."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from gamelib.matrix.basketball import (
    MOST_POSSESSIONS,
    THREE,
    Endgame,
    Ending,
    keeps_ball,
    possessions_played,
)
from gamelib.matrix.spotter import HEADS, TAILS, Spotter
from gamelib.prose import listed


class Possession(NamedTuple):
    """What happened, and where that left the reader's team. A team that leads calls no shot."""

    ours: bool
    shot: str | None
    defence: str | None
    ending: Ending
    margin: int
    win_chance: Fraction


class Finish:
    """One ending, from `margin` with `left` possessions. The other coach plays the equilibrium."""

    def __init__(
        self, endgame: Endgame, random: Random, margin: int = -3, left: int = MOST_POSSESSIONS
    ) -> None:
        self.endgame, self.random = endgame, random
        self.margin, self.left = margin, possessions_played(margin, left)
        self.possessions: list[Possession] = []
        self.won: bool | None = None

    @property
    def over(self) -> bool:
        return self.won is not None

    def call(self, shot: str | None = None, defence: str | None = None) -> None:
        """Play our possession, and on to our next choice. The equilibrium makes missing calls."""
        if self.over:
            raise ValueError("This game is over: start another.")
        calls = self.endgame.calls(self.left)
        if shot not in (*calls, None):
            raise ValueError(f"The call here is {listed(map(repr, calls), 'or')}, not {shot!r}.")
        self._play(True, shot, defence)
        if keeps_ball(self.possessions[-1].shot, self.possessions[-1].defence):
            return
        self.left = possessions_played(-self.margin, self.left)
        if self.left:
            self._play(False)
        self.left = possessions_played(self.margin, self.left)
        if not self.left:
            self.won = self.random.random() < self.endgame.win_chance(self.margin, 0)

    def _play(self, ours: bool, shot: str | None = None, defence: str | None = None) -> None:
        team, sign = (self.endgame, 1) if ours else (self.endgame.other, -1)
        margin = sign * self.margin
        if margin > 0:
            shot = defence = None
            ending = self._draw(team.free_throws(margin, self.left))
        else:
            best = team.equilibrium(margin, self.left)
            drawn = map(self._pick, best.actions, best.strategies)
            shot, defence = (given or d for given, d in zip((shot, defence), drawn, strict=True))
            ending = self._draw(team.endings(margin, self.left, shot, defence))
        self.margin += sign * ending.points
        kept = keeps_ball(shot, defence)
        self.left = 1 if kept else self.left - 1
        outlook = self.endgame.after if ours and not kept else self.endgame.win_chance
        chance = outlook(self.margin, self.left)
        self.possessions.append(Possession(ours, shot, defence, ending, self.margin, chance))

    def _pick(self, actions: Sequence[str], mix: Sequence[Fraction]) -> str:
        return self.random.choices(actions, mix)[0]

    def _draw(self, endings: Iterable[Ending]) -> Ending:
        options = list(endings)
        return self.random.choices(options, [ending.chance for ending in options])[0]


class ScoutedSeason:
    """Games that all end down by two, against a coach who studies the reader's earlier calls."""

    def __init__(self, seed: int | None = None) -> None:
        self.random, self.spotter = Random(seed), Spotter(seed)
        self.endgame = Endgame()
        self.game = self.endgame.game(-2)
        self.finishes: list[Finish] = []
        self.deserved = Fraction(0)  # The wins that the calls earn on average: luck left out.

    def call(self, shot: str) -> None:
        # The pattern-spotter watches coins, so to it a three is heads.
        three = Fraction(self.spotter.theory.chance(HEADS, self.spotter.rounds))
        defence = self.game.best_responses("Defence", [1 - three, three])[0]
        finish = Finish(self.endgame, self.random, -2, 1)
        finish.call(shot, defence)
        self.finishes.append(finish)
        self.deserved += self.game.expected_payoffs(shot, defence)[0]
        self.spotter.play(HEADS if shot == THREE else TAILS)
