"""A matching-pennies player that learns its opponent's habits."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import log
from random import Random
from typing import NamedTuple, Self

HEADS, TAILS = "H", "T"
MAX_ROUNDS = 20_000
FADING = 0.97  # Old rounds count for less, so that a change of habit is noticed.


class Round(NamedTuple):
    coin: str
    guess: str

    @property
    def won(self) -> bool:
        """Whether the player of the coin escaped the guess."""
        return self.coin != self.guess


Plan = Callable[[Sequence[Round]], str]


class Habit:
    """The theory that the next coin depends on the last few coins, or on the last few rounds."""

    def __init__(self, length: int, with_results: bool = False) -> None:
        self.length, self.with_results = length, with_results
        self.followed: Counter[tuple[object, str]] = Counter()
        self.surprise = 0.0

    def situation(self, rounds: Sequence[Round]) -> object:
        recent = rounds[max(0, len(rounds) - self.length) :]
        return tuple(played if self.with_results else played.coin for played in recent)

    def chance(self, coin: str, rounds: Sequence[Round]) -> float:
        """How often `coin` has followed this situation, starting from half a sighting of each."""
        situation = self.situation(rounds)
        seen = self.followed[situation, HEADS] + self.followed[situation, TAILS]
        return (self.followed[situation, coin] + 0.5) / (seen + 1)

    def learn(self, coin: str, rounds: Sequence[Round]) -> None:
        self.surprise = FADING * self.surprise - log(self.chance(coin, rounds))
        self.followed[self.situation(rounds), coin] += 1


class Spotter:
    """Keeps several theories of its opponent, and trusts the one that has been least surprised."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)
        self.habits = [*map(Habit, range(5)), Habit(1, True), Habit(2, True)]
        self.rounds: list[Round] = []

    @property
    def theory(self) -> Habit:
        return min(self.habits, key=lambda habit: habit.surprise)

    def guess(self) -> str:
        heads = self.theory.chance(HEADS, self.rounds)
        if heads == 0.5:
            return self.random.choice((HEADS, TAILS))
        return HEADS if heads > 0.5 else TAILS

    def play(self, coin: str) -> Round:
        if coin not in (HEADS, TAILS):
            raise ValueError(f"A coin shows {HEADS!r} or {TAILS!r}, not {coin!r}.")
        return self.learn(Round(coin, self.guess()))

    def learn(self, played: Round) -> Round:
        for habit in self.habits:
            habit.learn(played.coin, self.rounds)
        self.rounds.append(played)
        return played

    def record(self) -> dict[str, object]:
        """The rounds so far, ready for JSON: each is the coin, then the guess."""
        return {"game": "pennies", "version": 1, "rounds": list(map("".join, self.rounds))}

    @classmethod
    def replay(cls, record: object) -> Self:
        """The spotter that has seen the recorded rounds."""
        match record:
            case {"game": "pennies", "version": 1, "rounds": list(rounds)}:
                if len(rounds) > MAX_ROUNDS:
                    raise ValueError(f"A record may hold {MAX_ROUNDS:,} rounds at most.")
            case _:
                raise ValueError("This is not a record of matching pennies, version 1.")
        spotter = cls()
        for number, pair in enumerate(rounds, 1):
            if pair not in ("HH", "HT", "TH", "TT"):
                raise ValueError(
                    f"Round {number} is {pair!r}, not a coin and a guess such as 'HT'."
                )
            spotter.learn(Round(*pair))
        return spotter


def against_spotter(plan: Plan, rounds: int, seed: int = 0) -> Iterator[Round]:
    """Play a plan, which is a function from the rounds so far to the next coin."""
    spotter = Spotter(seed)
    for _ in range(rounds):
        yield spotter.play(plan(spotter.rounds))


def bent_coin(heads: float, seed: int | None = None) -> Plan:
    """The plan of tossing a coin that lands heads with the given chance."""
    random = Random(None if seed is None else f"coin {seed}")  # Not the spotter's own stream.
    return lambda _: HEADS if random.random() < heads else TAILS
