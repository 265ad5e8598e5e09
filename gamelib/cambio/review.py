"""The coach's verdict on one decision at Cambio, and on all of a player's in a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from gamelib.cambio.coach import Option, advise, distinct_moves, kind_of
from gamelib.cambio.engine.table import Action, Phase
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.moves import Move, places_of
from gamelib.cambio.narration import describe
from gamelib.cambio.strategies import named
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.view import View, known_matches
from gamelib.cards.review import Review, Verdict
from gamelib.kernel import COMPILING, expecting

COACH = "best"
ROLLOUTS = 4000 if COMPILING else 300
STEP_SECONDS = 0.08
MOST_OPTIONS = 5
METHOD = (
    "A cost is in points of winning chance, from redealing the cards that were hidden and letting "
    "bots play on. Only losses that are clear of luck are priced, and the largest tend to be "
    "overstated."
)


@dataclass
class Decision:
    """A position, the coach's first thought, and what playing the options out has shown so far."""

    view: View
    names: Sequence[str]
    played: Move | None = None
    number: int = 0  # of the move played, from 1
    options: list[Option] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.instinct = named(COACH)(self.view)

    def weigh(self, opponents: Sequence[Chooser], *, widely: bool) -> Iterator[float]:
        """Sharpen `options`: the move played and the coach's, or `widely` a few more."""
        rivals = sensible_moves(self.view) if widely or self.view.phase == Phase.TURN else []
        kinds: dict[object, Move] = {}
        for move in filter(None, (self.played, self.instinct, *rivals)):
            kinds.setdefault(kind_of(self.view, move), move)
        # Rollouts are compiled, so the coach stands in for an opponent that a reader wrote.
        seats = [each if isinstance(each, Strategy) else named(COACH) for each in opponents]
        seats.insert(self.view.seat, named(COACH))
        moves = list(kinds.values())[:MOST_OPTIONS]
        # A move with no rival has no cost to price, only a point on the chart of the game.
        rollouts = ROLLOUTS if len(moves) > 1 else ROLLOUTS // 4
        for options in advise(self.view, seats, rollouts, moves=moves, seconds=STEP_SECONDS):
            self.options = options
            yield options[0].rollouts / rollouts

    @property
    def advice(self) -> Move:
        """The coach keeps to its first thought until the rollouts clearly favour another move."""
        return self.options[0].move if self.is_mistake(self.instinct) else self.instinct

    def option(self, move: Move | None) -> Option | None:
        kind = move and kind_of(self.view, move)
        return next((o for o in self.options if kind_of(self.view, o.move) == kind), None)

    def is_mistake(self, move: Move | None) -> bool:
        option = self.option(move)
        return option is not None and option.loss.low > 0

    def words(self, move: Move) -> str:
        return describe(move, self.view, self.names)

    def verdict(self, when: str) -> Verdict:
        """Moves that differ only between like cards count as the same."""
        played = self.played or self.instinct
        option = self.option(played)
        chance = option.chance.value if option else None
        verdict = Verdict(self.number, when, self.words(played), chance=chance)
        if option and self.is_mistake(played):
            better, price = self.words(self.options[0].move), f"{100 * option.loss:.0f} points"
            return replace(verdict, better=better, cost=option.loss.value, price=price)
        if kind_of(self.view, played) != kind_of(self.view, self.advice):
            return replace(verdict, better=self.words(self.advice))
        return verdict


def sensible_moves(view: View) -> list[Move]:
    """The distinct moves, without sticks that are guesses. Those that name no card come first."""
    moves = [
        move
        for move in distinct_moves(view)
        if move.action != Action.STICK or known_matches(view, places_of(move, view.seat))
    ]
    return sorted(moves, key=lambda move: move.slot is not None)


def decisions_of(played: Cambio, seat: int = 0) -> list[Decision]:
    """Each point of a game at which a player had a real choice."""
    decisions, record = [], played.record()
    game = Cambio.replay(record, moves=0)
    for made, move in enumerate(played.moves, start=1):
        if game.turn == seat and len({move, *sensible_moves(view := game.view())}) > 1:
            decisions.append(Decision(view, game.names, move, made))
        refills = game.deal.refills
        game.play(move)
        if game.deal.refills != refills:  # only the record knows how that shuffle really fell
            game = Cambio.replay(record, moves=made)
    return decisions


def weigh_all(decisions: Sequence[Decision], opponents: Sequence[Chooser]) -> Iterator[float]:
    """Sharpen every decision in turn, so that all have a rough verdict early."""
    jobs = [decision.weigh(opponents, widely=False) for decision in decisions]
    done = [0.0] * len(jobs)
    while min(done, default=1) < 1:
        furthest_behind = done.index(min(done))
        with expecting(len(jobs) - sum(done)):  # together they may be worth compiling for
            done[furthest_behind] = next(jobs[furthest_behind])
        yield sum(done) / len(done)


def judge_all(decisions: Sequence[Decision], opponents: Sequence[Chooser]) -> Iterator[Review]:
    """Review decisions: by the coach's first thoughts, and then as `weigh_all` sharpens them."""
    for done in chain([0 if decisions else 1], weigh_all(decisions, opponents)):
        verdicts = [each.verdict(f"Decision {n}") for n, each in enumerate(decisions, 1)]
        yield Review(verdicts, METHOD, done)


def judge(game: Cambio, seat: int = 0) -> Iterator[Review]:
    """Review a player's decisions, with the coach playing on in every seat."""
    return judge_all(decisions_of(game, seat), [named(COACH)] * (game.players - 1))
