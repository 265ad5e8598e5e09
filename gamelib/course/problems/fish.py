"""Problems for Part IV: information, evidence and bluffing."""

from fractions import Fraction
from math import comb
from random import Random

from gamelib import prose
from gamelib.course.problems.problem import Problem, kind
from gamelib.course.problems.writing import number, percent

PLAIN_HALVINGS = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 8))  # Easier than any other share.


def _share(rng: Random, largest_denominator: int) -> Fraction:
    whole = rng.randint(3, largest_denominator)
    return Fraction(rng.randint(1, whole - 1), whole)


@kind(13, "Counting bits")
def bits(rng: Random) -> Problem | None:
    halvings, first = rng.randint(2, 6), _share(rng, 12)
    left = Fraction(1, 2**halvings)
    second = left / first
    if second >= 1 or second.denominator > 48 or first in PLAIN_HALVINGS:
        return None
    return Problem(
        prompt=f"In Fish you hear a question that rules out {1 - first} of the deals that you "
        f"thought possible. Its answer then rules out {1 - second} of those that were left. A bit "
        "is one halving of the deals. How many bits have you learnt in all?",
        value=Fraction(halvings),
        steps=[
            f"The question leaves {first} of the deals, and the answer leaves {second} of those.",
            f"Together they leave {first} × {second} = {left}.",
            f"That is {halvings} halvings, so {halvings} bits.",
        ],
        slips={
            left: "That is the share of deals left. Now count the halvings.",
            1 / left: "The deals were divided by that much. How many halvings is it?",
        },
    )


@kind(14, "Will the ask hit?")
def hit(rng: Random) -> Problem | None:
    hidden, held, wanted = rng.randint(6, 14), rng.randint(2, 4), rng.randint(2, 4)
    hands, without = comb(hidden, held), comb(hidden - wanted, held)
    hits = comb(hidden - 1, held - 1)
    value = Fraction(hits, hands - without)
    if not without or hands > 500 or value.denominator > 60:
        return None
    return Problem(
        prompt=f"Late in a game of Fish there are {hidden} cards that you cannot place, and Pike "
        f"holds {held} of them. Just {wanted} of the {hidden} are low hearts. You know that Pike "
        "has at least one of those, and every hand that fits is equally likely. You ask Pike for "
        "one of the low hearts, by name. What is the chance of a hit?",
        value=value,
        steps=[
            f"There are {hands} ways to choose {held} cards from {hidden}, and {without} to choose "
            f"them from the {hidden - wanted} that are not low hearts.",
            f"So {hands} − {without} = {hands - without} hands fit.",
            f"A hand with your card has {held - 1} of the other {hidden - 1}, which makes {hits} "
            "hands, and they all fit.",
            f"The chance is {hits}/{hands - without}.",
        ],
        slips={
            Fraction(held, hidden): "That forgets that Pike has at least one low heart.",
            Fraction(1, wanted): "Pike may have more than one low heart.",
        },
        written=prose.fraction,
    )


@kind(14, "Declare now, or wait?")
def declare(rng: Random) -> Problem | None:
    learn, lose = Fraction(rng.randint(4, 16), 20), Fraction(rng.randint(1, 8), 20)
    guess, value = 1 - learn - lose, learn / (learn + lose)
    if guess <= 0 or not 3 <= value.denominator <= 20:
        return None
    return Problem(
        prompt="You could declare a set in Fish now, and score it if your guess is right. If you "
        f"wait, there is a {percent(learn)} chance that you become certain and score it, and a "
        f"{percent(lose)} chance that the other team takes it. Otherwise you must make the same "
        "guess in the end. What chance of being right makes declaring now exactly as good as "
        "waiting?",
        value=value,
        steps=[
            f"If you wait, you must guess with chance 1 − {number(learn)} − {number(lose)} = "
            f"{number(guess)}.",
            "Let p be the chance that the guess is right. The two plans are equally good when "
            f"p = {number(learn)} + {number(guess)}p.",
            f"So {number(1 - guess)}p = {number(learn)}, and p = {value}.",
        ],
        slips={
            learn: "Waiting can also end in a lucky guess.",
            1 - lose: "A guess in the end is not always right.",
        },
        written=prose.fraction,
    )


@kind(15, "Was that a troll?")
def troll(rng: Random) -> Problem | None:
    trolls, misses = _share(rng, 10), _share(rng, 6)
    honest = (1 - trolls) * misses
    value = trolls / (trolls + honest)
    if trolls > Fraction(1, 2) or not 3 <= value.denominator <= 20:
        return None
    return Problem(
        prompt=f"Your opponent in Fish trolls on {trolls} of their questions, by asking for a card "
        f"that they hold. A troll always misses. Against your hand, {misses} of honest questions "
        "would miss. They ask you for a card, and miss. What is the chance that it was a troll?",
        value=value,
        steps=[
            f"Of all questions, {trolls} are trolls, and {1 - trolls} × {misses} = {honest} are "
            "honest misses.",
            f"So {trolls} + {honest} = {trolls + honest} of all questions miss.",
            f"The trolls' share of the misses is ({trolls}) ÷ ({trolls + honest}) = {value}.",
        ],
        slips={
            trolls: "That was the chance before you knew that it missed.",
            trolls / (trolls + misses): "Only the questions that are not trolls can be honest.",
        },
        written=prose.fraction,
    )


@kind(16, "How often to bluff")
def bluff(rng: Random) -> Problem | None:
    stake, bet = rng.randint(1, 10), rng.randint(1, 12)
    value, pot = Fraction(bet, 2 * stake + bet), stake + bet
    if not 3 <= value.denominator <= 13:
        return None
    return Problem(
        prompt=f"In three-card poker both players stake {stake}. Your opponent has the queen, so "
        f"you are as likely to have the jack as the king. You may bet {bet} more, and always do "
        f"with the king. Folding would cost them {stake}. Calling wins them {pot} from the jack, "
        f"and loses {pot} to the king. How often must you bet with the jack, to leave them "
        "indifferent?",
        value=value,
        steps=[
            "Say that you bet the jack with chance b. Bets with the jack and with the king then "
            "come in the ratio b to 1.",
            f"Calling is as good as folding when ({pot}b − {pot})/(b + 1) = −{stake}.",
            f"So {pot + stake}b = {bet}, and b = {value}.",
        ],
        slips={value / (1 + value): "That is the share of your bets that are bluffs."},
        written=prose.fraction,
    )
