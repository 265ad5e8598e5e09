"""Down by three, with three possessions left: play it, then solve it with any numbers."""

import json
from functools import partial
from random import Random, getrandbits
from typing import Any

from gamelib.logs.rounds import basketball_log
from gamelib.matrix.basketball import FOUL, HOLD, SHOTS, Endgame
from gamelib.matrix.coaching import Finish, Possession
from gamelib.plots.basketball import comeback_map, standing, win_table
from gamelib.prose import percent
from gamelib.widgets.kit import Download, Experiment, Panel, checked, fold, row, table
from gamelib.widgets.winning_time.last_shot import ENOUGH, MOST_GAMES, result
from gamelib.widgets.winning_time.shooting import SHOOTING, ChanceSliders, advice

FOULING = {
    "free_throw": "Our free throws",
    "their_free_throw": "Their free throws",
    "put_back": "Our put-back",
    "shooting_foul": "They foul a three",
}
THEIR_SHOOTING = {
    "their_guarded_two": "Their guarded two",
    "their_open_two": "Their open two",
    "their_guarded_three": "Their guarded three",
    "their_open_three": "Their open three",
}


def commentary(possession: Possession) -> str:
    team, rival = ("You", "They") if possession.ours else ("They", "You")
    if possession.defence in (None, FOUL):
        return f"{rival} fouled. {team} {possession.ending.story}."
    if possession.shot == HOLD:
        return f"{team} {possession.ending.story}."
    return f"{rival} chose to {str(possession.defence).lower()}. {team} {possession.ending.story}."


class CoachTheComeback(Experiment):
    """The reader calls the trailing team's shots. Everything else follows the equilibrium."""

    def __init__(self) -> None:
        super().__init__("Coach the comeback")
        self.saved = Download()
        self.fouls = self.switch("The defence may foul too", action=self.change_rules)
        self.replay(None)
        self.keep("games", self.record, self.replay)
        self.board, self.story = Panel(), Panel(classes="play-by-play")
        self.two, self.three = (
            self.button(f"Shoot a {shot.lower()}", partial(self.call, shot), classes="gl-primary")
            for shot in SHOTS
        )
        self.hold = self.button("Hold the ball", partial(self.call, HOLD))
        self.next = self.button("New game", self.abandon)
        self.arrange(
            self.board,
            row(self.two, self.three, self.hold, self.next),
            below=[self.story, self.fouls, self.saved],
        )

    def change_rules(self) -> None:
        if any(self.calls):
            self.undoable("New rules have started a new record.")
        self.replay(None)

    def call(self, shot: str) -> None:
        self.finish.call(shot)
        self.calls[-1].append(shot)
        if self.finish.over:
            self.finished.append(self.finish)

    def abandon(self) -> None:
        if self.calls[-1]:
            if not self.finish.over:
                self.undoable("You left a game unfinished.")
            self.begin()

    def begin(self) -> None:
        if len(self.calls) >= MOST_GAMES:
            raise ValueError(ENOUGH)
        self.finish = Finish(self.endgame, self.random)
        self.calls.append([])

    def record(self) -> object:
        """The luck and each game's calls, from which the rest follows."""
        return {"seed": self.seed, "calls": self.calls} if any(self.calls) else None

    def replay(self, record: Any) -> None:
        fresh = {"seed": getrandbits(32), "calls": [[]]}
        record = checked(record or fresh, {"seed": int, "calls": [[{*SHOTS, HOLD}]]})
        self.seed: int = record["seed"]
        self.random, self.endgame = Random(self.seed), Endgame(fouls=self.fouls.value)
        self.calls: list[list[str]] = []
        self.finished: list[Finish] = []
        for shots in record["calls"] or [[]]:
            self.begin()
            for shot in shots:
                self.call(shot)

    def refresh(self) -> None:
        finish, played = self.finish, self.finish.possessions
        self.saved.show()
        if self.finished:
            log = json.dumps(basketball_log(self.endgame, -3, 3, self.finished))
            self.saved.offer("Save these games", "comeback.json", log)
        self.two.disabled = self.three.disabled = finish.over
        self.hold.disabled = HOLD not in self.endgame.calls(finish.left)
        clock = {3: "3 possessions left", 1: "last shot", 0: "time is up"}[finish.left]
        self.board.show(f'<p class="scoreboard"><b>{standing(finish.margin)}</b> {clock}</p>')
        rows = [(commentary(p), standing(p.margin), percent(p.win_chance, 1)) for p in played]
        self.story.show(table(["Play by play", "Score", "Your chance"], rows) if rows else "")
        if finish.over:
            wins = sum(bool(game.won) for game in self.finished)
            record = f"You have won {wins} of {len(self.finished)}."
            self.say(f"{commentary(played[-1])} {result(finish)} {record}")
        elif played:
            news = " ".join(map(commentary, played))
            task = "call the last shot" if played[-1].win_chance else "one last shot, for pride"
            self.say(f"{news} You are {standing(finish.margin).lower()}: {task}.")
        else:
            self.say("Your ball. A three to tie, or a quick two and a foul?")


class SolveTheEndgame(ChanceSliders):
    """Every state is solved afresh at each move of a slider."""

    def __init__(self) -> None:
        super().__init__("Change our assumptions", FOULING | SHOOTING | THEIR_SHOOTING)
        self.fouls = self.switch("The defence may foul", True)
        self.map, self.table = Panel(), Panel()
        self.arrange(
            *self.in_pairs(FOULING),
            fold("Our shooting, and overtime", *self.in_pairs(SHOOTING)),
            fold("Their shooting", *self.in_pairs(THEIR_SHOOTING)),
            row(self.fouls, self.reset),
            self.map,
            below=[self.table],
        )

    def refresh(self) -> None:
        endgame = Endgame(fouls=self.fouls.value, holding=True, **self.chances())
        self.map.show(comeback_map(endgame))
        self.table.show(win_table(endgame.game(-3, 3), caption="The first shot, down by three."))
        last = " or ".join(endgame.equilibrium(-3, 1).supports[1]).lower()
        self.say(
            f"{advice(endgame.equilibrium(-3, 3))} "
            f"Up by three on the last possession, the defence should {last}."
        )
