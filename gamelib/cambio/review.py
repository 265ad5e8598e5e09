"""The coach's verdict on a decision in the first seat, and on all of them in a finished game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gamelib.cambio.coach import Option, advise, distinct_moves, kind_of
from gamelib.cambio.engine.table import Action, Phase
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.moves import Move, places_of
from gamelib.cambio.strategies import named
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.cambio.view import View, known_matches
from gamelib.kernel import COMPILING

COACH = "best"
ROLLOUTS = 4000 if COMPILING else 300
STEP_SECONDS = 0.08
MOST_OPTIONS = 5


@dataclass
class Decision:
    """A position, the coach's first thought, and what playing the options out has shown so far."""

    view: View
    names: Sequence[str]
    played: Move | None = None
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
        seats = [COACH, *(each if isinstance(each, Strategy) else COACH for each in opponents)]
        moves = list(kinds.values())[:MOST_OPTIONS]
        for options in advise(self.view, seats, ROLLOUTS, moves=moves, seconds=STEP_SECONDS):
            self.options = options
            yield self.options[0].rollouts / ROLLOUTS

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

    @property
    def agrees(self) -> bool:
        """Whether the move played is the coach's, or differs only between like cards."""
        if self.played is None or self.is_mistake(self.played):
            return False
        return kind_of(self.view, self.played) == kind_of(self.view, self.advice)


def sensible_moves(view: View) -> list[Move]:
    """The distinct moves, without sticks that are guesses. Those that name no card come first."""
    moves = [
        move
        for move in distinct_moves(view)
        if move.action != Action.STICK or known_matches(view, places_of(move, view.seat))
    ]
    return sorted(moves, key=lambda move: move.slot is not None)


def decisions_of(played: Cambio) -> list[Decision]:
    """Each point of a game at which the player in the first seat had a real choice."""
    decisions, record = [], played.record()
    game = Cambio.replay(record, moves=0)
    for made, move in enumerate(played.moves, start=1):
        if game.turn == 0 and len({move, *sensible_moves(view := game.view())}) > 1:
            decisions.append(Decision(view, game.names, move))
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
        done[furthest_behind] = next(jobs[furthest_behind])
        yield sum(done) / len(done)
