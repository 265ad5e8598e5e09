"""Problems for Part III: Cambio.

The cards are imported where they are dealt, since that loads numba and other sheets need none.
"""

from fractions import Fraction
from itertools import combinations
from random import Random

from gamelib import prose
from gamelib.course.problems.problem import Problem, kind
from gamelib.course.problems.writing import bracketed, number, percent


@kind(9, "What is an unknown card worth?")
def unseen(rng: Random) -> Problem | None:
    from gamelib.cambio.odds import Unseen
    from gamelib.kernel.cards import name

    deck = Unseen()
    seen = rng.sample(deck.cards, 4)  # This leaves 50, which divides tidily.
    points = list(map(deck.rules.points, seen))
    if sum(value < 1 for value in points) != 1:
        return None
    left, total = Unseen(seen), deck.mean * len(deck)
    rest = total - sum(points)
    return Problem(
        prompt=f"Cambio's {len(deck)} cards hold {total} points. An ace is worth 1, a number card "
        "its number, a joker 0, a red king −1 and any other picture card 10. You have seen the "
        f"{prose.listed(map(name, seen))}. What is an unknown card now worth, on average?",
        value=left.mean,
        steps=[
            f"The cards seen are worth {' + '.join(map(bracketed, points))} = {sum(points)}.",
            f"The rest hold {total} − {sum(points)} = {rest} points.",
            f"There are {len(left)} of them, so they average {rest}/{len(left)} = "
            f"{number(left.mean)}.",
        ],
        slips={rest / len(deck): "The four cards have left the count too."},
    )


@kind(10, "Keep it, to stick it?")
def keep(rng: Random) -> Problem | None:
    card, mean = rng.randint(7, 10), Fraction(rng.randint(54, 66), 10)
    stuck = Fraction(rng.choice((1, 2, 3, 4, 6, 7)), 10)
    cost = (1 - stuck) * card
    if cost == mean:
        return None
    return Problem(
        prompt=f"In Cambio a low total wins. You draw a card worth {card} points, and may keep it "
        f"in place of an unknown card, which averages {number(mean)}. You would have a "
        f"{percent(stuck)} chance of sticking the known card before the end, so that it counts "
        "for nothing. You will never stick the unknown one. Powers aside, how many points do you "
        "expect to save by keeping it? Count a loss as negative.",
        value=mean - cost,
        steps=[
            f"The known card stays with chance {number(1 - stuck)}, so on average it costs "
            f"{number(1 - stuck)} × {card} = {number(cost)}.",
            f"Keeping it saves {number(mean)} − {number(cost)} = {number(mean - cost)}.",
        ],
        slips={
            mean - card: "That leaves out the chance of sticking it.",
            mean - stuck * card: "The card costs you points when it is not stuck.",
        },
    )


@kind(11, "Should you call?")
def call(rng: Random) -> Problem | None:
    from gamelib.cambio.odds import Unseen

    deck = Unseen().cards
    left = Unseen(rng.sample(deck, len(deck) - 6))
    mine, known = rng.randint(8, 14), rng.randint(1, 4)
    value = left.chance_lower(0, 2, head_start=known - mine)
    with_ties = left.chance_lower(0, 2, head_start=known - mine + 1)
    if not Fraction(1, 5) <= value <= Fraction(4, 5):
        return None
    points = list(left.counts.elements())
    pairs = list(combinations(points, 2))
    enough = [str(sum(pair)) for pair in sorted(pairs, key=sum) if known + sum(pair) > mine]
    return Problem(
        prompt=f"Your Cambio hand totals {mine}. Your opponent holds a card worth {known}, and two "
        "that nobody has seen. Only six cards are unseen, and their points are "
        f"{prose.listed(map(number, points))}. You call, and your opponent changes nothing. The "
        "lower total wins, but the caller loses a tie. What is your chance of winning?",
        value=value,
        steps=[
            f"The two unknown cards must total more than {mine} − {known} = {mine - known}.",
            f"Six cards make {len(pairs)} equally likely pairs. Those that are high enough total "
            f"{prose.listed(enough)}.",
            f"So you win with chance {len(enough)}/{len(pairs)}.",
        ],
        slips={with_ties: "That counts a tie as a win. The caller loses it."},
        written=prose.fraction,
    )
