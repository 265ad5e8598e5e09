"""Problems for Part V: telling skill and habits from luck, and playing against the clock."""

from fractions import Fraction
from itertools import groupby
from random import Random

from gamelib.course.problems.problem import Problem, kind
from gamelib.course.problems.writing import number, percent

COINS = 20


@kind(18, "Luck or skill?")
def luck(rng: Random) -> Problem | None:
    spread = rng.choice((4, 5, 6, 8, 10, 15, 20, 25))
    games, lead = (2 * spread) ** 2, rng.randint(spread // 2, 4 * spread)
    half, value = games // 2, Fraction(lead, spread)
    if value.denominator not in (2, 4, 5, 10):
        return None
    verdict = "hard to put down to luck" if value > 2 else "within what luck can do"
    return Problem(
        prompt=f"You win {half + lead:,} of {games:,} games against a friend. Between equal "
        "players, the number of wins averages half of the games, and its noise (the standard "
        "deviation) is half of the square root of the number of games. Your lead over the average "
        "is how many times the noise?",
        value=value,
        steps=[
            f"You are {half + lead} − {half} = {lead} wins above the average.",
            f"The square root of {games} is {2 * spread}, so the noise is {spread}.",
            f"Your lead is {lead}/{spread} = {number(value)} times the noise. Luck seldom goes "
            f"past 2, so this is {verdict}.",
        ],
        slips={
            Fraction(lead): "That is in wins. Divide by the noise.",
            value / 2: "The noise is half of the square root.",
        },
    )


@kind(19, "Too many switches?")
def switches(rng: Random) -> Problem | None:
    coins = "".join(rng.choice("HT") for _ in range(COINS))
    heads, tails = coins.count("H"), coins.count("T")
    runs = ["".join(run) for _, run in groupby(coins)]
    made, average = len(runs) - 1, Fraction(2 * heads * tails, COINS)
    if heads == tails or made < average + 1:
        return None
    return Problem(
        prompt=f"A player tries to be random, and plays {' '.join(coins)}. A switch is a coin that "
        "differs from the one before. Shuffled, h heads and t tails make 2ht/(h + t) switches on "
        "average. How many more switches than that has this player made?",
        value=made - average,
        steps=[
            f"There are {made} switches, one at each gap in {' '.join(runs)}.",
            f"With {heads} heads and {tails} tails, the average is 2 × {heads} × {tails}/{COINS} = "
            f"{number(average)}.",
            f"The excess is {made} − {number(average)} = {number(made - average)}.",
        ],
        slips={
            average: "That is the average. How far above it is the player?",
            made + 1 - average: "The first coin is not a switch.",
        },
    )


@kind(20, "Shoot early?")
def shoot_early(rng: Random) -> Problem | None:
    early, hurried = (Fraction(rng.randrange(*ends, 5), 100) for ends in ((40, 70), (20, 45)))
    rebound = Fraction(rng.randrange(20, 55, 5), 100)
    ahead, again = early * (1 - hurried), (1 - early) * rebound * hurried
    value = ahead + again
    if 1000 % value.denominator or value == hurried:
        return None
    verdict = "shoot early" if value > hurried else "wait"
    return Problem(
        prompt=f"You are down by one, and shoot early. The shot goes in {percent(early)} of the "
        "time, and then the other team has the last shot. If it misses, you win the rebound "
        f"{percent(rebound)} of the time and have the last shot yourself; otherwise you lose. "
        f"Either team's last shot goes in {percent(hurried)} of the time, and wins the game if it "
        "does. What is your chance of winning?",
        value=value,
        steps=[
            f"You score and they miss with chance {number(early)} × {number(1 - hurried)} = "
            f"{number(ahead)}.",
            f"You miss, win the rebound and score with chance {number(1 - early)} × "
            f"{number(rebound)} × {number(hurried)} = {number(again)}.",
            f"In all you win {number(ahead)} + {number(again)} = {number(value)}. Waiting for the "
            f"last shot would win {percent(hurried)}, so you should {verdict}.",
        ],
        slips={
            ahead: "A miss is not the end: you may win the rebound.",
            early + again: "After you score, they still have a shot.",
        },
        written=percent,
    )
