"""Reading an opening miss by Bayes' rule."""

from fractions import Fraction

from gamelib.fish.duel.habits import Habit
from gamelib.fish.duel.reduced import ASK, BACK, TROLL
from gamelib.fish.duel.rules import Duel
from gamelib.trees.nodes import Number


def _evidence(duel: Duel, hand: int, habit: Habit) -> tuple[Number, Number, Number]:
    """The chance of an opening miss; of a miss that was a troll; of a miss and then a new hit."""
    others = duel.first_view(1, hand).unnamed
    if not others:
        raise ValueError(f"with {hand} cards there is only one card to ask for")
    missed = trolled = new_hit = 0
    for (theirs, mine), prior in duel.hand_sizes.items():
        if mine == hand:
            mix = habit(duel.first_view(0, theirs))
            troll = prior * mix[TROLL]
            honest = prior * mix[ASK] * Fraction(duel.cards - theirs - mine, duel.cards - theirs)
            missed += troll + honest
            trolled += troll
            new_hit += (troll * (theirs - 1) + honest * theirs) / others
    return missed, trolled, new_hit


def hit_chances(duel: Duel, hand: int, habit: Habit) -> dict[str, Number]:
    """The chance that asking back hits, and that a new card does, after an opening miss."""
    missed, trolled, new_hit = _evidence(duel, hand, habit)
    return {BACK: trolled / missed, ASK: new_hit / missed}


def hit_threshold(duel: Duel, hand: int) -> Fraction:
    """The troll rate above which asking back is likelier to hit than naming a new card."""
    # Before dividing by the chance of a miss, the lead of one over the other is a straight line.
    never, always = (_evidence(duel, hand, Habit(rate)) for rate in (0, 1))
    behind, ahead = never[2] - never[1], always[1] - always[2]
    return Fraction(behind, behind + ahead)
