"""Reading an opening miss by Bayes' rule."""

from fractions import Fraction
from typing import NamedTuple

from gamelib.fish.duel.habits import Habit
from gamelib.fish.duel.reduced import ASK, BACK, TROLL
from gamelib.fish.duel.rules import Duel
from gamelib.trees.nodes import Number


class Misses(NamedTuple):
    """Shares of all the opening questions that a player is asked."""

    trolls: Number
    honest: Number
    new_hits: Number
    """Misses of either kind, after which a new card would hit."""


def misses(duel: Duel, hand: int, habit: Habit) -> Misses:
    """How a habit's opening misses a player who holds `hand` cards."""
    others = duel.first_view(1, hand).unnamed
    if not others:
        raise ValueError(f"with {hand} cards there is only one card to ask for")
    priors = {theirs: p for (theirs, mine), p in duel.hand_sizes.items() if mine == hand}
    trolls = honest = new_hits = 0
    for theirs, prior in priors.items():
        mix, share = habit(duel.first_view(0, theirs)), prior / sum(priors.values())
        troll = share * mix[TROLL]
        miss = share * mix[ASK] * Fraction(duel.cards - theirs - hand, duel.cards - theirs)
        trolls += troll
        honest += miss
        new_hits += (troll * (theirs - 1) + miss * theirs) / others
    return Misses(trolls, honest, new_hits)


def hit_chances(duel: Duel, hand: int, habit: Habit) -> dict[str, Number]:
    """The chance that asking back hits, and that a new card does, after an opening miss."""
    trolls, honest, new_hits = misses(duel, hand, habit)
    return {BACK: trolls / (trolls + honest), ASK: new_hits / (trolls + honest)}


def hit_threshold(duel: Duel, hand: int) -> Fraction:
    """The troll rate above which asking back is likelier to hit than naming a new card."""
    # Before dividing by the chance of a miss, the lead of one over the other is a straight line.
    never, always = (misses(duel, hand, Habit(rate)) for rate in (0, 1))
    behind, ahead = never.new_hits - never.trolls, always.trolls - always.new_hits
    return Fraction(behind, behind + ahead)
