"""An ending in which somebody coaches the first team, and each of their calls is priced."""

from random import Random
from typing import NamedTuple

from gamelib.last_minute.ending import Ending
from gamelib.last_minute.induction import FAR, NEAR
from gamelib.last_minute.solution import LastMinute, Plan, State
from gamelib.matrix.basketball import DEFENCES, SHOTS
from gamelib.prose import listed, percent

TIMEOUT, AIM, MISS = "Timeout", "Aim", "Miss on purpose"
WORTH_ASKING = 10  # With more seconds left than this, a free throw is simply aimed.
RARE = 0.005  # A mix is described without the options that it uses less often than this.


class Decision(NamedTuple):
    """One of the coach's calls. `chance` is the team's before it, with best play."""

    seconds: int
    margin: int
    called: str
    best: str
    chance: float
    cost: float


class CoachedEnding:
    """The other bench follows the solution. Play stops whenever our coach has a choice."""

    def __init__(self, solution: LastMinute, state: State, random: Random) -> None:
        self.solution, self.ending = solution, Ending(solution, state, random)
        self.decisions: list[Decision] = []
        self._play_on()

    def options(self) -> tuple[str, ...]:
        ending, state = self.ending, self.ending.state
        if ending.over:
            return ()
        if ending.throws:
            return AIM, MISS
        if not state.ours:
            return tuple(DEFENCES)
        return (*SHOTS, TIMEOUT) if state.timeouts and state.start == FAR else tuple(SHOTS)

    def call(self, option: str, wait: int) -> None:
        """`wait` is the seconds to take over a shot. Other calls ignore it."""
        if option not in self.options():
            raise ValueError(f"{option} is not one of your choices now.")
        self.decisions.append(self._judge(option, wait))
        if option == TIMEOUT:
            self.ending.timeout()
        elif option in SHOTS:
            self.ending.play(shot=option, wait=wait)
        elif option in DEFENCES:
            self.ending.play(defence=option)
        else:
            self.ending.throw(miss=option == MISS)
        self._play_on()

    def _judge(self, option: str, wait: int) -> Decision:
        solution, state, called = self.solution, self.ending.state, option
        if option in (AIM, MISS):
            worths = dict(zip((AIM, MISS), solution.last_throw(state), strict=True))
            best = max(worths, key=worths.__getitem__)
            chance, worth = worths[best], worths[option]
        elif option in DEFENCES:
            plan = solution.plan(state)
            best, chance = mix_in_words(plan.defence), 1 - plan.win_chance
            worth = 1 - plan.defence_worths[option]
        else:
            plan = solution.plan(state)
            best, chance = _attack_in_words(plan), plan.win_chance
            if option == TIMEOUT:
                worth = solution.win_chance(state._replace(timeouts=state.timeouts - 1, start=NEAR))
            else:
                called = f"{option} after {wait} s"
                worth = solution.plan(state, wait).shot_worths[option]
        cost = max(0, chance - worth)
        return Decision(int(state.seconds), self.ending.margin, called, best, chance, cost)

    def _play_on(self) -> None:
        ending = self.ending
        while ending.throws and not self._may_miss():
            ending.throw(miss=False if ending.state.ours else None)
        theirs = not (ending.over or ending.state.ours)
        if theirs and self.solution.plan(ending.state).timeout:
            ending.timeout()

    def _may_miss(self) -> bool:
        state = self.ending.state
        return state.ours and self.ending.throws == 1 and 0 < state.seconds <= WORTH_ASKING


def mix_in_words(mix: dict[str, float]) -> str:
    """As "Foul", or as "Two 57% or three 43%"."""
    used = {option: share for option, share in mix.items() if share >= RARE}
    if len(used) == 1:
        return next(iter(used))
    return listed((f"{name} {percent(share)}" for name, share in used.items()), "or").capitalize()


def _attack_in_words(plan: Plan) -> str:
    return TIMEOUT if plan.timeout else f"{mix_in_words(plan.offence)} after {plan.wait} s"
