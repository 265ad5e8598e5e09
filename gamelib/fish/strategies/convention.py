"""`convention`: what experienced players do, with perfect memory and sound deduction.

Take any card that is known to be with an opponent. Otherwise stay on a set that the team has asked
in, then turn to one that the opponents have opened, and only then open a new one. Within that
order, play as a tournament winner would: favour the set that is nearest to complete, the card and
the opponent likeliest to give a hit, and an opponent who can do little harm with the turn. A card
that has been asked for has fewer places to hide, so it is often the likeliest. Played by the
letter, the convention always asks for such a card first.
"""

from typing import Annotated

from gamelib.fish.engine.bits import (
    count,
    first,
    has,
    sets_touched,
    whole_set,
    without_first,
)
from gamelib.fish.engine.deduction import Known, held_by
from gamelib.fish.engine.mind import Mind
from gamelib.fish.engine.table import Step, Table, are_opponents
from gamelib.fish.rules import MOST_PLAYERS
from gamelib.fish.strategies.tactics import PATIENCE, Habits, any_card, ask, sets_of, untold
from gamelib.kernel import Record, Shape, compiled, uniform

# In units of the chance of a hit. Chosen by playing variations against one another.
PER_CARD_PLACED = 0.15
PER_CARD_AT_RISK = 0.1
TOSS = 1e-6  # settles ties, so that the order of the cards gives nothing away


class Rivals(Record):
    density: Annotated[list[float], Shape(MOST_PLAYERS)]  # chance of holding any one unknown card
    at_risk: Annotated[list[int], Shape(MOST_PLAYERS)]  # our cards that the seat could take at once
    weight: Annotated[list[float], Shape(MOST_PLAYERS)]


@compiled
def by_convention(
    known: Known, rivals: Rivals, habits: Habits, table: Table, mind: Mind, step: Step
) -> bool:
    """Write the ask to make. False means that there is none worth making."""
    us, them = mind.seat % 2, 1 - mind.seat % 2
    in_sight = held_by(mind.took, table, us)
    for seat in range(table.players):
        sure = known.sure[seat]
        unknown = max(count(known.may[seat] & ~sure), 1)
        rivals.density[seat] = (table.size[seat] - count(sure)) / unknown
        rivals.at_risk[seat] = count(in_sight & sets_of(known, seat))

    cards = sets_touched(mind.hand) & held_by(known.may, table, them)
    cards = prefer(cards, held_by(known.sure, table, them))
    cards = prefer(cards, sets_touched(held_by(mind.entered, table, us)))
    cards = prefer(cards, sets_touched(held_by(mind.entered, table, them)))
    if habits.by_the_letter:
        cards = prefer(cards, held_by(mind.wanted, table, us) | held_by(mind.wanted, table, them))
    if not cards:
        return signal(rivals, table, mind, step)
    ask_likeliest(known, rivals, habits, table, mind, cards, step)

    bluffs = mind.hand & untold(table, mind) & whole_set(step.card // 6)
    in_doubt = not has(known.sure[step.target], step.card)
    if table.trolling and bluffs and in_doubt and uniform(mind.rng) < habits.trolls:
        step.card = any_card(mind, bluffs)
    return True


@compiled(inline=True)
def prefer(cards: int, preferred: int) -> int:
    return cards & preferred if cards & preferred else cards


@compiled
def ask_likeliest(
    known: Known,
    rivals: Rivals,
    habits: Habits,
    table: Table,
    mind: Mind,
    cards: int,
    step: Step,
) -> None:
    placed = held_by(known.sure, table, mind.seat % 2)
    top = -100.0
    while cards:
        card = first(cards)
        cards = without_first(cards)
        total = weigh_holders(known, rivals, habits, table, mind, card)
        progress = PER_CARD_PLACED * count(placed & whole_set(card // 6))
        for seat in range(1 - mind.seat % 2, table.players, 2):
            if has(known.may[seat], card):
                chance = rivals.weight[seat] / total
                risk = PER_CARD_AT_RISK * (1 - chance) * rivals.at_risk[seat]
                score = chance + progress - risk + TOSS * uniform(mind.rng)
                if score > top:
                    top = score
                    ask(step, card, seat)


@compiled(inline=True)
def weigh_holders(
    known: Known, rivals: Rivals, habits: Habits, table: Table, mind: Mind, card: int
) -> float:
    """Rough odds on each seat holding a card, such as a good player carries in their head."""
    group, total = whole_set(card // 6), 0.0
    for seat in range(table.players):
        weight = 1.0 if has(known.sure[seat], card) else 0.0
        maybe = known.may[seat] & ~known.sure[seat]
        if has(maybe, card):
            weight = rivals.density[seat]
            if known.owes[seat] & group:
                weight += 1 / count(maybe & group)
            if has(mind.wanted[seat], card):
                weight *= (
                    habits.theirs.wanted if are_opponents(seat, mind.seat) else habits.ours.wanted
                )
        rivals.weight[seat] = weight
        total += weight
    return total


@compiled
def signal(rivals: Rivals, table: Table, mind: Mind, step: Step) -> bool:
    """Our team holds all of my sets. A miss at least tells my teammates a card that I lack."""
    lacking = sets_touched(mind.hand) & ~mind.hand
    news = lacking & untold(table, mind)
    if not lacking or (not news and table.quiet >= PATIENCE):
        return False
    card, top = any_card(mind, prefer(lacking, news)), -100.0
    for seat in range(1 - mind.seat % 2, table.players, 2):
        score = uniform(mind.rng) - rivals.at_risk[seat]
        if table.size[seat] and score > top:
            top = score
            ask(step, card, seat)
    return True
