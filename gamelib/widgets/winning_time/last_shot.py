"""Down by two, with time for one shot: call it against a coach who studies your habits."""

import json
from functools import partial
from random import getrandbits
from typing import Any

from gamelib.logs.rounds import basketball_log
from gamelib.matrix.basketball import SHOTS, THREE
from gamelib.matrix.coaching import Finish, ScoutedSeason
from gamelib.plots.basketball import court
from gamelib.prose import percent
from gamelib.widgets.kit import Download, Experiment, Panel, checked, row, table

MOST_GAMES = 1000  # They are all played again at a reload.
ENOUGH = f"A season ends after {MOST_GAMES:,} games. Start again."


def result(finish: Finish) -> str:
    """How a finished game ended."""
    when = " in overtime" if finish.margin == 0 else ""
    return f"You {'win' if finish.won else 'lose'}{when}."


class CoachTheLastShot(Experiment):
    """One click is one game. The score is kept both with the luck of the shots and without it."""

    def __init__(self) -> None:
        super().__init__("Coach the last shot")
        self.replay(None)
        self.keep("season", self.record, self.replay)
        self.court, self.score, self.saved = Panel(), Panel(), Download()
        self.two, self.three = (
            self.button(
                f"Shoot a {shot.lower()}", partial(self.call, shot), classes="gl-primary gl-repeats"
            )
            for shot in SHOTS
        )
        self.arrange(row(self.two, self.three), self.court, below=[self.score, self.saved])

    def call(self, shot: str) -> None:
        if len(self.season.finishes) >= MOST_GAMES:
            raise ValueError(ENOUGH)
        self.season.call(shot)

    def record(self) -> object:
        """The luck and the calls, from which the rest follows."""
        calls = [finish.possessions[0].shot for finish in self.season.finishes]
        return {"seed": self.seed, "calls": calls} if calls else None

    def replay(self, record: Any) -> None:
        fresh = {"seed": getrandbits(32), "calls": []}
        record = checked(record or fresh, {"seed": int, "calls": [set(SHOTS)]})
        self.seed: int = record["seed"]
        self.season = ScoutedSeason(self.seed)
        for shot in record["calls"]:
            self.call(shot)

    def refresh(self) -> None:
        finishes = self.season.finishes
        if not finishes:
            self.court.show(court())
            self.score.show()
            self.saved.show()
            self.say("You are down by two. The other coach has set the defence. Your call.")
            return
        log = json.dumps(basketball_log(self.season.endgame, -2, 1, finishes))
        self.saved.offer("Save these games", "last-shot.json", log)
        games, (last,) = len(finishes), finishes[-1].possessions
        wins = sum(bool(finish.won) for finish in finishes)
        threes = sum(finish.possessions[0].shot == THREE for finish in finishes)
        shares = [percent(total / games) for total in (threes, wins, self.season.deserved)]
        self.court.show(court(last.shot, last.defence, last.ending.points > 0))
        self.score.show(table(["Games", "Threes", "Won", "Luck aside"], [[games, *shares]]))
        self.say(
            f"Game {games}: they chose to {str(last.defence).lower()}, and you "
            f"{last.ending.story}. {result(finishes[-1])}"
        )
