"""Coach a last minute: call each play, watch the clock run, and read a review."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from random import Random, getrandbits
from typing import Any

from gamelib.last_minute.coaching import AIM, MISS, TIMEOUT, CoachedEnding
from gamelib.last_minute.ending import Event
from gamelib.last_minute.induction import FAR, MINUTE
from gamelib.last_minute.solution import LastMinute, State
from gamelib.matrix.basketball import FOUL, GUARD_THREE, GUARD_TWO, THREE, TWO
from gamelib.plots import Chart
from gamelib.plots.basketball import court, standing
from gamelib.plots.last_minute import play_on_court, throw_on_court
from gamelib.prose import decimal, percent
from gamelib.widgets.kit import (
    Experiment,
    Panel,
    checked,
    column,
    fold,
    following,
    row,
    set_visible,
    side_by_side,
    table,
)

TICK = 0.2  # The real seconds that one second of the game takes.
DWELL = 3  # The ticks for which each event stays on the court.
SLIGHT = 0.0005  # A smaller cost than this would print as nothing.
BUTTONS = {
    TWO: "Shoot a two",
    THREE: "Shoot a three",
    TIMEOUT: "Call a timeout",
    GUARD_TWO: "Guard the two",
    GUARD_THREE: "Guard the three",
    FOUL: "Foul",
    AIM: "Aim to score",
    MISS: "Miss on purpose",
}
DEEDS = {
    "two_made": "made a two",
    "two_missed": "missed a two",
    "three_made": "made a three",
    "three_missed": "missed a three",
    "ft_made": "made a free throw",
    "ft_missed": "missed a free throw",
    "rebound_off": "won the ball back",
    "rebound_def": "took the rebound",
    "turnover": "lost the ball",
    "foul_shooting": "fouled the shooter",
    "foul_nonshooting": "fouled",
    "timeout": "called a timeout",
}


def commentary(event: Event) -> str:
    return f"{'You' if event.ours else 'They'} {DEEDS[event.kind]}."


class CoachTheLastMinute(Experiment):
    """Two average NBA teams, with a timeout each. The other coach plays the solution."""

    def __init__(self) -> None:
        super().__init__("Coach the last minute")
        self.solution = LastMinute(timeouts=1)
        self.margin = self.slider("Score", -2, range(-6, 7), standing, self.new_game)
        self.seconds = self.slider("Seconds left", 40, range(1, MINUTE + 1), action=self.new_game)
        self.ball = self.choice("First ball", {"Ours": True, "Theirs": False}, True, self.new_game)
        self.wait = self.unkept(self.slider("Shoot after", 1, [1]))
        self.buttons = {
            option: self.button(words, partial(self.call, option), classes="gl-primary")
            for option, words in BUTTONS.items()
        }
        self.next = self.button("New game", self.new_game)
        self.board, self.court, self.review = Panel(), Panel(), Panel()
        self.story = Panel()
        self.running: bool = False
        self.replay(None)
        self.keep("game", self.record, self.replay)
        bench = column(self.wait, row(*self.buttons.values(), self.next))
        start = row(self.margin, self.seconds, classes="slider-pair")
        self.arrange(
            self.board,
            side_by_side(self.court, bench),
            below=[
                self.review,
                fold("Play by play", self.story),
                fold("Start somewhere else", start, self.ball),
            ],
        )

    def record(self) -> object:
        """The luck and the calls, from which the rest follows."""
        return {"seed": self.seed, "calls": self.calls} if self.calls else None

    def replay(self, record: Any) -> None:
        fresh = {"seed": getrandbits(32), "calls": []}
        record = checked(record or fresh, {"seed": int, "calls": [(set(BUTTONS), int)]})
        self.seed: int = record["seed"]
        self.calls: list[list[Any]] = record["calls"]
        ours = self.ball.value
        margin = self.margin.value if ours else -self.margin.value
        state = State(margin, self.seconds.value, ours=ours)
        self.game = CoachedEnding(self.solution, state, Random(self.seed))
        self.news = 0  # The first event since the coach's last call.
        for option, wait in self.calls:
            self.news = len(self.game.ending.events)
            self.game.call(option, wait)
        self.catch_up()

    def new_game(self) -> None:
        if self.calls and not self.game.ending.over:
            self.undoable("You left a game unfinished.")
        self.stop()
        self.replay(None)
        self.bring_into_view(self.board)

    def call(self, option: str) -> None:
        if self.running:
            return
        self.news = self.told
        self.game.call(option, self.wait.value)
        self.calls.append([option, self.wait.value])
        self.running = True
        self.run(self.run_the_clock(), pause=TICK)

    def run_the_clock(self) -> Iterator[None]:
        """The play is already decided. Show it a second at a time."""
        for event in self.game.ending.events[self.told :]:
            while self.clock > event.seconds:
                self.clock -= 1
                self.refresh()
                yield None
            self.told += 1
            self.refresh()
            yield from [None] * DWELL
        self.catch_up()
        self.refresh()

    def catch_up(self) -> None:
        """Bring the clock and the story up to the game, and offer the waits that are possible."""
        ending = self.game.ending
        self.clock, self.told, self.running = int(ending.state.seconds), len(ending.events), False
        if not ending.over and ending.longest_wait:
            rates, waits = self.solution.teams[0], range(1, ending.longest_wait + 1)
            needed = rates.set_up + (rates.bring_up if ending.state.start == FAR else 0)
            self.wait.options = [(f"{w} s, with {self.clock - w} left", w) for w in waits]
            self.wait.value = min(ceil(needed), ending.longest_wait)

    def refresh(self) -> None:
        ending, options = self.game.ending, self.game.options()
        told = ending.events[: self.told]
        margin = told[-1].margin if told else self.margin.value
        self.board.show(
            f'<p class="scoreboard"><b>{self.clock // 60}:{self.clock % 60:02}</b> '
            f"<b>{standing(margin)}</b></p>"
        )
        self.court.show(self.scene(told))
        lines = "".join(
            f"<p>{e.seconds} s: {commentary(e)} {standing(e.margin)}.</p>" for e in told
        )
        self.story.show(following(lines or "<p>Nothing has happened yet.</p>"))
        for button in self.buttons.values():
            button.disabled = self.running
        self.wait.disabled = self.running
        news = " ".join(map(commentary, told[self.news :]))
        if self.running:  # The buttons stay as they were, so as not to give the result away.
            self.say(news or "The clock is running.")
            return
        for option, button in self.buttons.items():
            set_visible(button, option in options)
        set_visible(self.wait, TWO in options)
        self.review.show(self.reviewed() if ending.over else "")
        self.say(f"{news} {self.verdict() if ending.over else self.question()}".strip())

    def scene(self, told: list[Event]) -> Chart:
        ending = self.game.ending
        last = told[-1] if told[self.news :] else None
        if last and last.throw:
            return throw_on_court(ours=last.ours, made=last.kind == "ft_made")
        if not self.calls or self.calls[-1][0] not in (TWO, THREE, GUARD_TWO, GUARD_THREE, FOUL):
            return court()
        call = ending.calls[-1]
        shots = [event for event in told[self.news :] if event.kind.startswith(("two", "three"))]
        stopped = told[self.news].seconds if last else self.clock
        return play_on_court(
            call.shot,
            call.defence,
            ours=call.state.ours,
            progress=(call.state.seconds - stopped) / call.wait,
            made=shots[0].kind.endswith("made") if shots else None,
        )

    def question(self) -> str:
        ending, state = self.game.ending, self.game.ending.state
        if ending.throws:
            return "You have one free throw left. Do you want it to go in?"
        if not state.ours:
            left = self.clock - self.solution.plan(state).wait
            when = f"the clock shows {left}" if left else "the buzzer"
            return f"Their ball. They mean to keep it until {when}. Choose your defence."
        where = "at the far end" if state.start == FAR else "near the basket"
        return f"Your ball, {where}. Choose when to shoot, and then the shot."

    def verdict(self) -> str:
        ending, decisions = self.game.ending, self.game.decisions
        result = f"You {'won' if ending.won else 'lost'}{'' if ending.margin else ' in overtime'}."
        cost = sum(decision.cost for decision in decisions)
        lost = f"gave away {decimal(100 * cost, 1)} percentage points in all"
        judged = lost if cost >= SLIGHT else "were as good as any"
        return (
            f"{result} A perfect coach wins {percent(decisions[0].chance, 1)} from your start, "
            f"and your calls {judged}. The rest was luck."
        )

    def reviewed(self) -> str:
        rows = [
            (
                f"{d.seconds} s, {standing(d.margin).lower()}",
                d.called,
                d.best if d.cost >= SLIGHT else "Nothing",
                decimal(100 * d.cost, 1),
            )
            for d in self.game.decisions
        ]
        note = "A cost is in percentage points of your chance of winning."
        return (
            table(["When", "Your call", "Better", "Cost"], rows) + f'<p class="gl-muted">{note}</p>'
        )
