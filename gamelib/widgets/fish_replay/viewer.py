"""A game of Fish, a move at a time, with what any one player could know as a heat map."""

from html import escape
from typing import Any, NamedTuple

from gamelib.fish.beliefs import Beliefs, estimated
from gamelib.fish.beliefs.information import stages
from gamelib.fish.game import Fish
from gamelib.fish.moves import Asked, Event
from gamelib.fish.sets import set_of
from gamelib.fish.view import View
from gamelib.kernel.cards import short_name
from gamelib.prose import several
from gamelib.widgets.cards.buttons import felt
from gamelib.widgets.cards.replay import Replay
from gamelib.widgets.cards.words import to_you
from gamelib.widgets.fish.felt import sorted_hand_html, table_html
from gamelib.widgets.fish.grid import READER, Grids, in_percent
from gamelib.widgets.fish.words import ending, tell
from gamelib.widgets.kit import Experiment, Panel, checked, column, row, set_visible, side_by_side
from gamelib.widgets.kit.parts import Widget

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


class Viewer(Replay[Fish]):
    """Lay out `.widget`, and `.grids` under the experiment's message."""

    def __init__(self, experiment: Experiment, *buttons: Widget) -> None:
        self.troll = experiment.button("Next troll", self.find_troll, classes="gl-repeats")
        super().__init__(experiment, self.troll, *buttons)
        self.seat = experiment.unkept(
            experiment.choice("Through the eyes of", {"An onlooker": ONLOOKER}, ONLOOKER)
        )
        self.picture = Panel(classes="fish-picture")
        self.hand, self.focus, self.grids = Panel(), Panel(), Panel()
        table = felt(self.picture, self.hand, classes="fish is-compact")
        steps = column(row(*self.buttons), self.move, self.seat, self.focus)
        self.widget = column(side_by_side(table, steps))

    def open(self, game: Fish) -> None:
        self.names = [name[:LONGEST_NAME] for name in game.names]
        self._seen_from, self.moments = 0, moments(game, 0)
        self.trolls = [move for move, moment in enumerate(self.moments) if moment.is_troll]
        super().open(game)
        seats = [(name, seat) for seat, name in enumerate(self.names)]
        self.seat.options = [*seats, ("An onlooker", ONLOOKER)]
        self.seat.value = 0
        set_visible(self.troll, bool(self.trolls))

    def find_troll(self) -> None:
        if self.trolls:
            later = (move for move in self.trolls if move > self.move.value)
            self.move.value = next(later, self.trolls[0])

    def position(self) -> dict[str, int]:
        return super().position() | {"seat": self.seat.value}

    def go_to(self, position: Any) -> None:
        super().go_to(position)
        self.seat.value = checked(position, {"seat": range(ONLOOKER, self.game.players)})["seat"]

    def show(self) -> str:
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
        return self._news(moment, self.beliefs)

    def _news(self, moment: Moment, beliefs: Beliefs[float]) -> str:
        view, event = moment.view, moment.event
        news = tell(event, self.names) if event else "The cards are dealt."
        if not view.sets:
            score = f"{several(max(view.score), 'set')} to {min(view.score)}"
            return f"{news} {ending(self.game)} The game ends {score}."
        viewer = "An onlooker" if view.seat is None else self.names[view.seat]
        if isinstance(event, Asked) and not event.hit:
            holder = next(seat for seat, hand in enumerate(moment.hands) if event.card in hand)
            truth = f"{self.names[holder]} has {short_name(event.card)}"
            news += f" It is a troll: {truth}." if moment.is_troll else f" In fact {truth}."
            if len(beliefs.holders(event.card)) > 1:
                news += f" {viewer} gives that {in_percent(beliefs.chance(event.card, holder))}%."
        placed = sum(len(beliefs.holders(card)) == 1 for card in beliefs.chances)
        return to_you(f"{news} {viewer} can place {placed} of the {len(beliefs.chances)} cards.")
