"""A game of Fish, a move at a time, with what any one player could know as a heat map."""

import random
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from typing import Any, NamedTuple

from gamelib.cards.saving import check_record
from gamelib.fish.beliefs import Beliefs, estimated
from gamelib.fish.beliefs.information import stages
from gamelib.fish.game import Fish
from gamelib.fish.moves import Asked, Event
from gamelib.fish.rules import Rules
from gamelib.fish.sets import set_of
from gamelib.fish.strategies import best, convention
from gamelib.fish.view import View
from gamelib.kernel.cards import short_name
from gamelib.widgets.cards.buttons import felt
from gamelib.widgets.cards.words import to_you
from gamelib.widgets.fish.felt import sorted_hand_html, table_html
from gamelib.widgets.fish.grid import READER, Grids, in_percent
from gamelib.widgets.fish.words import NAMES, tell
from gamelib.widgets.kit import Experiment, Panel, column, read_json, row, set_visible, side_by_side

BOTS = ("Dab", *NAMES[1:6])
ONLOOKER = -1
LONGEST_NAME = 20


class Moment(NamedTuple):
    view: View
    hands: tuple[tuple[int, ...], ...]

    @property
    def event(self) -> Event | None:
        return self.view.history[-1] if self.view.history else None

    @property
    def is_troll(self) -> bool:
        ask = self.event
        return isinstance(ask, Asked) and not ask.hit and ask.card in self.hands[ask.seat]


def moments(game: Fish, seat: int) -> list[Moment]:
    """The game from one seat, at the deal and after each move."""
    return [
        Moment(stage.public_view() if seat == ONLOOKER else stage.view(seat), stage.hands)
        for stage in stages(game)
    ]


def example() -> Fish:
    """A game between two teams that play the convention, and sometimes troll."""
    team = convention.but(trolls=0.25, suspects=0.25)
    return Fish(Rules(trolling=True), seed=4, names=BOTS).play_out([team, team])


class FishReplay(Experiment):
    """Give a game or its record. Without one, it opens at the first troll of an example."""

    def __init__(self, game: Fish | Mapping[str, Any] | None = None) -> None:
        super().__init__("Replay a game of Fish")
        self.move = self.slider("Move", 0, [0])
        self.seat = self.choice("Through the eyes of", {"An onlooker": ONLOOKER}, ONLOOKER)
        self.earlier = self.button("Previous", partial(self.step, -1))
        self.later = self.button("Next", partial(self.step, 1), classes="gl-primary")
        self.troll = self.button("Next troll", self.find_troll)
        self.picture = Panel(classes="fish-picture")
        self.hand, self.focus, self.grids = Panel(), Panel(), Panel()
        game = example() if game is None else game
        # A copy, so that the caller may play on.
        self._open(Fish.replay(game.record() if isinstance(game, Fish) else game))
        self.find_troll()
        self.another = self.button("Watch a new game", lambda: self.run(self._play_another()))
        others = row(self.another, self.upload("Load a saved game", self.load, ".json"))
        table = felt(self.picture, self.hand, classes="fish is-compact")
        steps = column(self.move, row(self.earlier, self.later, self.troll), self.focus)
        self.arrange(self.seat, side_by_side(table, steps), below=[self.grids, others])

    def load(self, name: str, content: bytes) -> None:
        self.stop()
        self._open(Fish.replay(check_record(read_json(name, content))))

    def step(self, moves: int) -> None:
        self.move.value = min(max(self.move.value + moves, 0), len(self.moments) - 1)

    def find_troll(self) -> None:
        if self.trolls:
            later = (move for move in self.trolls if move > self.move.value)
            self.move.value = next(later, self.trolls[0])

    def _open(self, game: Fish) -> None:
        self.game = game
        self.names = [name[:LONGEST_NAME] for name in game.names]
        self._seen_from, self.moments = 0, moments(game, 0)
        self.trolls = [move for move, moment in enumerate(self.moments) if moment.is_troll]
        last = len(game.history)
        self.move.options = [(f"{move} of {last}", move) for move in range(last + 1)]
        seats = [(name, seat) for seat, name in enumerate(self.names)]
        self.seat.options = [*seats, ("An onlooker", ONLOOKER)]
        self.move.value = self.seat.value = 0
        set_visible(self.troll, bool(self.trolls))

    def _play_another(self) -> Iterator[float]:
        rules = self.game.rules
        game = Fish(rules, random.getrandbits(48), names=(BOTS[0], *NAMES[1 : rules.players]))
        team = best.but(trolls=0.25, suspects=0.25)
        while (move := game.next_move([team, team])) is not None:
            game.play(move)
            if len(game.history) % 10 == 0:
                yield 1 - sum(map(len, game.hands)) / rules.cards
        self._open(game)
        self.refresh()

    def refresh(self) -> None:
        if self._seen_from != self.seat.value:
            self._seen_from, self.moments = self.seat.value, moments(self.game, self.seat.value)
        moment = self.moments[self.move.value]
        view, event = moment.view, moment.event
        self.beliefs = estimated(view, READER)
        grids = Grids(self.beliefs, self.names, moment.hands)
        self.picture.show(table_html(view, self.names, self.beliefs))
        whose = "" if view.seat is None else to_you(f"{self.names[view.seat]}’s hand")
        self.hand.show(f'<b class="pc-label">{escape(whose)}</b>', sorted_hand_html(view.hand))
        in_focus = [set_of(event.card)] if isinstance(event, Asked) else view.sets[:1]
        self.focus.show(*map(grids.one, in_focus))
        self.grids.show(grids.many(view.sets) if view.sets else "")
        self.say(self._news(moment, self.beliefs))

    def _news(self, moment: Moment, beliefs: Beliefs[float]) -> str:
        view, event = moment.view, moment.event
        news = tell(event, self.names) if event else "The cards are dealt."
        if not view.sets:
            return f"{news} The game ends {max(view.score)} sets to {min(view.score)}."
        viewer = "An onlooker" if view.seat is None else self.names[view.seat]
        if isinstance(event, Asked) and not event.hit:
            holder = next(seat for seat, hand in enumerate(moment.hands) if event.card in hand)
            truth = f"{self.names[holder]} has {short_name(event.card)}"
            news += f" It is a troll: {truth}." if moment.is_troll else f" In fact {truth}."
            if len(beliefs.holders(event.card)) > 1:
                news += f" {viewer} gives that {in_percent(beliefs.chance(event.card, holder))}%."
        placed = sum(len(beliefs.holders(card)) == 1 for card in beliefs.chances)
        return to_you(f"{news} {viewer} can place {placed} of the {len(beliefs.chances)} cards.")
