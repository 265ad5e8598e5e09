"""Ways to play the duel that fit in a sentence or two."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from gamelib.fish.duel.reduced import ASK, BACK, TROLL, View, back
from gamelib.trees.nodes import Move, Number, check_probabilities


@dataclass(frozen=True)
class Habit:
    """A player with fixed rates, which may be numbers or sympy symbols.

    If the opponent has just named a new card and missed, ask back for it with chance `ask_back`.
    Otherwise troll with chance `troll`: one rate, or one for each size of hand from 1 upwards.
    Otherwise name at random any card that the opponent could hold; a `trusting` player leaves
    those that the opponent has asked for until last. Nobody trolls with one card left to try.
    """

    troll: Number | Sequence[Number] = 0
    ask_back: Number = 0
    trusting: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.troll, Sequence):
            object.__setattr__(self, "troll", tuple(self.troll))
        for rate in *self.rates, self.ask_back:
            try:
                check_probabilities([rate, 1 - rate], "a rate and the rest")
            except (TypeError, ValueError):
                raise ValueError(f"a rate must be a number from 0 to 1, not {rate!r}") from None

    @property
    def rates(self) -> tuple[Number, ...]:
        return self.troll if isinstance(self.troll, tuple) else (self.troll,)

    def troll_rate(self, hand: int) -> Number:
        if not isinstance(self.troll, tuple):
            return self.troll
        if hand > len(self.troll):
            raise ValueError(f"there is no troll rate for a hand of {hand}: give one for each size")
        return self.troll[hand - 1]

    def __call__(self, view: View) -> dict[Move, Number]:
        ask_back = self.ask_back if view.just_claimed else 0
        troll = self.troll_rate(view.hand) if view.spare and view.options > 1 else 0
        claims = 0 if self.trusting and view.unnamed else view.claims
        each = (1 - ask_back) * (1 - troll) * Fraction(1, view.unnamed + claims)
        mix: dict[Move, Number] = {ASK: each * view.unnamed, TROLL: (1 - ask_back) * troll}
        mix |= {back(age): each for age in range(claims)}
        mix[BACK] = mix.get(BACK, 0) + ask_back
        return mix


RULE_OF_THUMB = Habit(troll=Fraction(1, 6), ask_back=Fraction(1, 3), trusting=True)
"""Ask back one time in three; otherwise troll one time in six; otherwise name a new card."""
