"""One ending, played event by event. It draws on the rates, and asks the solution for calls."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from gamelib.last_minute.induction import FAR, NEAR, REBOUND
from gamelib.last_minute.rates import SECOND_CHANCE, SHOT_CLOCK, SHOT_REBOUND, THROW_REBOUND
from gamelib.last_minute.solution import LastMinute, State, whole_seconds
from gamelib.matrix.basketball import DEFENCES, FOUL, GUARD_THREE, POINTS, SHOTS, THREE, TWO


class Event(NamedTuple):
    """Something that a team did, named as in a file of events, and our margin after it."""

    seconds: int
    ours: bool
    kind: str
    margin: int
    throw: tuple[int, int] | None = None  # Free throw n of m.


class Call(NamedTuple):
    """What the coaches chose for one possession."""

    state: State
    wait: int
    shot: str
    defence: str


class Ending:
    """Each step takes the calls that it is given, and the solution makes the others.

    While `throws` is 0 the next step is `play`, perhaps after `timeout`. Otherwise it is `throw`.
    """

    def __init__(self, solution: LastMinute, state: State, random: Random) -> None:
        solution.win_chance(state)  # This refuses a state that is out of range.
        self.solution, self.random = solution, random
        self.state = state._replace(seconds=whole_seconds(state.seconds))
        self.throws = self._awarded = 0
        self.events: list[Event] = []
        self.calls: list[Call] = []
        self.won: bool | None = None  # By the first team, after overtime if need be.
        self._settle()

    @property
    def over(self) -> bool:
        return self.won is not None

    @property
    def margin(self) -> int:
        """The first team's."""
        return self.state.margin if self.state.ours else -self.state.margin

    @property
    def longest_wait(self) -> int:
        clock = SECOND_CHANCE if self.state.start == REBOUND else SHOT_CLOCK
        return min(clock, int(self.state.seconds))

    def finish(self) -> bool:
        """Leave every remaining call to the solution, and say whether the first team won."""
        while not self.over:
            if self.throws:
                self.throw()
            else:
                self.play()
        return bool(self.won)

    def timeout(self) -> None:
        """The team with the ball stops play, and starts again near the basket."""
        self._expect(throw=False)
        if self.state.start != FAR or not self.state.timeouts:
            raise ValueError("A timeout needs one in hand, and the ball at the far end.")
        self.state = self.state._replace(timeouts=self.state.timeouts - 1, start=NEAR)
        self._note("timeout")

    def play(
        self, shot: str | None = None, wait: int | None = None, defence: str | None = None
    ) -> None:
        """One possession, up to any free throws. With a `wait`, no timeout is called for you."""
        self._expect(throw=False)
        if shot not in (*SHOTS, None) or defence not in (*DEFENCES, None):
            raise ValueError(f"A shot is one of {SHOTS}, and a defence one of {DEFENCES}.")
        if wait is None and self.solution.plan(self.state).timeout:
            self.timeout()
        plan = self.solution.plan(self.state, wait)
        call = Call(
            self.state,
            plan.wait,
            shot or self._pick(plan.offence),
            defence or self._pick(plan.defence),
        )
        self.calls.append(call)
        if call.defence == FOUL:
            self._chase(call)
        else:
            self._run_clock(call.wait)
            self._attack(call, guards_three=call.defence == GUARD_THREE)
        self._settle()

    def throw(self, miss: bool | None = None) -> None:
        """One free throw. Only the last can be missed on purpose."""
        self._expect(throw=True)
        rates, last = self.solution.teams[not self.state.ours], self.throws == 1
        if miss is None:
            miss = last and self._happens(self.solution.miss_chance(self.state))
        elif miss and not last:
            raise ValueError("Only the last free throw can be missed on purpose.")
        self.throws -= 1
        number = self._awarded - self.throws, self._awarded
        if not miss and self._happens(rates.free_throw):
            self._score(1, "ft_made", number)
            if last:
                self._hand_over()
        else:
            self._note("ft_missed", throw=number)
            if last:
                planned = miss and self.state.margin < 0
                self._rebound(THROW_REBOUND, rates.miss_rebound if planned else rates.throw_rebound)
        self._settle()

    def _chase(self, call: Call) -> None:
        rates = self.solution.teams[not self.state.ours]
        for _ in range(call.wait):
            self._run_clock(1)
            if not self._happens(rates.catch):
                continue
            if self._happens(rates.steal):
                self._lose_ball()
            elif call.shot == THREE and self.state.margin < 0 and self._happens(rates.foul_on_shot):
                self._foul("foul_shooting", 3)
            else:
                self._foul("foul_nonshooting", 2)
            return
        self._attack(call, guards_three=call.shot == TWO)  # Nobody caught them: the shot is open.

    def _attack(self, call: Call, guards_three: bool) -> None:
        rates, three = self.solution.teams[not self.state.ours], call.shot == THREE
        name, calm = call.shot.lower(), rates.calm(int(self.state.seconds))
        if not self._happens(rates.ready(call.wait, call.state.start == FAR)):
            calm = 0
        if self._happens(rates.turnover):
            self._lose_ball()
        elif self._happens(calm * rates.loose_foul):
            self._foul("foul_nonshooting", 2)
        elif self._happens(calm * (rates.three_foul if three else rates.two_foul)):
            self._foul("foul_shooting", POINTS[call.shot])
        elif self._happens(calm * rates.goes_in()[three][guards_three]):
            self._score(POINTS[call.shot], f"{name}_made")
            if not three and self._happens(rates.and_one):
                self._foul("foul_shooting", 1)
            else:
                self._hand_over()
        else:
            self._note(f"{name}_missed")
            self._rebound(SHOT_REBOUND, rates.rebound)

    def _rebound(self, delay: int, kept: float) -> None:
        self._run_clock(delay)
        if not self.state.seconds:
            return
        if self._happens(kept):
            self.state = self.state._replace(start=REBOUND)
            self._note("rebound_off")
        else:
            self._hand_over()
            self._note("rebound_def")

    def _foul(self, kind: str, throws: int) -> None:
        self.throws = self._awarded = throws
        self.events.append(Event(int(self.state.seconds), not self.state.ours, kind, self.margin))

    def _lose_ball(self) -> None:
        self._note("turnover")
        self._hand_over()

    def _hand_over(self) -> None:
        margin, seconds, timeouts, their_timeouts, ours, _ = self.state
        self.state = State(-margin, seconds, their_timeouts, timeouts, not ours)

    def _score(self, points: int, kind: str, throw: tuple[int, int] | None = None) -> None:
        self.state = self.state._replace(margin=self.state.margin + points)
        self._note(kind, throw)

    def _run_clock(self, seconds: int) -> None:
        self.state = self.state._replace(seconds=max(0, self.state.seconds - seconds))

    def _note(self, kind: str, throw: tuple[int, int] | None = None) -> None:
        self.events.append(
            Event(int(self.state.seconds), self.state.ours, kind, self.margin, throw)
        )

    def _settle(self) -> None:
        if not self.state.seconds and not self.throws:
            self.won = self.margin > 0 if self.margin else self._happens(self.solution.overtime)

    def _expect(self, throw: bool) -> None:
        if self.over:
            raise ValueError("This game is over: start another.")
        if throw != bool(self.throws):
            raise ValueError("A free throw comes next." if self.throws else "Nobody was fouled.")

    def _happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def _pick(self, mix: Mapping[str, float]) -> str:
        return self.random.choices(list(mix), list(mix.values()))[0]
