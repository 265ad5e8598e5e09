"""Solving a tree in floating point, with every plan checked against both players' guarantees."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from gamelib.matrix.solvers.guarantees import Floats, Outcomes, Plans, Unsolved
from gamelib.trees import exact_program
from gamelib.trees.program import Program, Stuck, by_sequences
from gamelib.trees.sequences import SequenceForm


class Solver:
    """`exact_form` walks the tree again in fractions, should floating point fail."""

    def __init__(self, form: SequenceForm, exact_form: Callable[[], SequenceForm]) -> None:
        self.form, self.exact_form = form, exact_form
        first, second, luck, payoffs = zip(*form.ends, strict=True)
        self.outcomes = Outcomes(
            choices=[np.array(first), np.array(second)],
            luck=np.array(luck, dtype=float),
            payoffs=payoffs,
            most=lambda player, gains: form.players[player].most(gains.tolist()),
            as_played=self._as_played,
        )
        self.programs: dict[int, tuple[Floats, Program]] = {}

    @cached_property
    def solution(self) -> tuple[float, Plans]:
        """The value, and an optimal plan for each player."""

        def plans(scaled: Floats) -> Plans:
            program = self._program(0, scaled)
            return program.plan, program.opposing_plan

        try:
            return self._checked(plans)
        except Unsolved:
            if not exact_program.within_reach(self.form):
                raise
        value, first, second = exact_program.solve(self.exact_form())
        return float(value), (np.array(first, dtype=float), np.array(second, dtype=float))

    def sharpest_plans(self) -> Plans:
        """The optimal plans that gain most from an opponent who moves at random."""

        def sharpest(player: int, scaled: Floats) -> Floats:
            mine, theirs, gains = by_sequences(self.form, player, self.outcomes.gains)
            blunders = np.array(self.form.players[1 - player].uniform_plan())[theirs]
            aim = np.bincount(mine, gains / (abs(gains).max(initial=0) or 1) * blunders)
            return self._program(player, scaled).best_plan(dict(enumerate(aim)))

        return self._checked(lambda scaled: (sharpest(0, scaled), sharpest(1, scaled)))[1]

    def extremes(self, player: int, before: int, sequence: int) -> tuple[float, float]:
        """The least and most that an optimal plan makes a move, given the sequence before it."""

        def rate(sign: int) -> float:
            def plans(scaled: Floats) -> Plans:
                program = self._program(player, scaled)
                own = program.best_plan({sequence: sign}, before)
                return (program.opposing_plan, own) if player else (own, program.opposing_plan)

            plan = self._checked(plans)[1][player]
            return float(plan[sequence] / plan[before])

        return rate(-1), rate(1)

    def _checked(self, plans: Callable[[Floats], Plans]) -> tuple[float, Plans]:
        def attempt(scaled: Floats) -> Plans | None:
            try:
                return plans(scaled)
            except Stuck:
                return None

        return self.outcomes.solve(attempt)

    def _as_played(self, player: int, plan: Floats) -> Floats:
        """The plan of the very strategy that will be returned, whose chances add up."""
        sequences = self.form.players[player]
        return np.array(sequences.plan(sequences.strategy(plan.tolist())))

    def _program(self, player: int, scaled: Floats) -> Program:
        """A player's program is kept, and built again only when the scale changes."""
        if player not in self.programs or self.programs[player][0] is not scaled:
            self.programs[player] = scaled, Program(self.form, player, scaled)
        return self.programs[player][1]
