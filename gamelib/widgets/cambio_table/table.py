"""A full game of Cambio against any strategies, with a coach and a review."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from gamelib.cambio import review
from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.match import Match
from gamelib.cambio.moves import Move, Place
from gamelib.cambio.review import COACH, Decision
from gamelib.cambio.rules import GOLF, Rules
from gamelib.cambio.strategies import STRATEGIES
from gamelib.prose import count
from gamelib.widgets.cambio.felt import Felt, Scene, key
from gamelib.widgets.cambio.review import chances_chart, options_table, summary, words
from gamelib.widgets.cambio.settings import HouseRules, Seating
from gamelib.widgets.cambio.words import DECLINES, news, seat_names
from gamelib.widgets.cambio_table.scenes import in_play, shown_down, under_review
from gamelib.widgets.cambio_table.sitting import Sitting
from gamelib.widgets.cards.buttons import style
from gamelib.widgets.cards.pictures import advice_html, note_html
from gamelib.widgets.cards.table import CardTable
from gamelib.widgets.kit import Panel, column, set_visible, side_by_side

BUTTONS = {
    Move.draw(): "Draw",
    Move.take(): "Take the discard",
    Move.call(): "Call Cambio",
    Move.discard(): "Discard it",
    Move.decline(): "Pass",
}
WHO = note_html(
    "Cautious calls only on a sure win, and cautious95 when it is 95% sure. Guide follows "
    "players’ rules of thumb, and simple follows this book’s. Best is the strongest."
)


class CambioTable(CardTable[Cambio]):
    """`opponents` are built-in strategies or their names, or functions from a view to a move."""

    beat = 0.9

    def __init__(
        self,
        opponents: Sequence[str | Chooser] = ("guide",),
        rules: Rules | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__("Play golf" if rules == GOLF else "Play Cambio", seed)
        match = Match([COACH, *opponents], rules)
        self.strategies: dict[str, Chooser] = dict(STRATEGIES)
        seated = list(map(self._enrol, match.names[1:], match.strategies[1:]))
        self.seating = Seating(self, self.strategies, seated, self.redeal_if_unplayed)
        self.house = HouseRules(self, rules, self.redeal_if_unplayed)
        self.always_ask = self.switch("Stop at every chance to stick, even with no match in sight")

        self.move_buttons = {
            move: self.button(label, partial(self.decide, move)) for move, label in BUTTONS.items()
        }
        buttons = [*self.move_buttons.values(), self.skip, *self.afterwards]
        self.felt = Felt(self, self.tap, self.decide, buttons)
        self.chances, self.verdicts = Panel(), Panel()
        self.lay_out(
            self.felt.widget,
            panels=[column(side_by_side(self.advice, self.chances), self.verdicts)],
            settings=[self.seating.widget, Panel(WHO), self.house.widget, self.always_ask],
        )

    def _enrol(self, name: str, strategy: Chooser) -> str:
        """Add a strategy to the menus, under a name that no other has."""
        while self.strategies.setdefault(name, strategy) is not strategy:
            name += "′"
        return name

    # Starting a game.

    def shuffled(self) -> Cambio:
        names = seat_names(self.seating.names)
        first = self.lead(len(names))
        return Cambio(len(names), self.house.rules, self.seed, first=first, names=names)

    def reopened(self, record: Mapping[str, Any]) -> Cambio:
        others = Cambio.replay(record, moves=0).names[1:]
        if "You" in others:
            raise ValueError("At this table you sit first, and in that game you did not.")
        return Cambio.replay({**record, "names": ["You", *others]})

    def sit_down(self) -> None:
        self.sitting = Sitting(self.game, list(map(self._strategy_of, self.game.names[1:])))
        self.coached: Decision | None = None
        self.reviewed: list[Decision] = []
        self.key.show(key(self.game.rules))
        self._set_asking()
        self.sitting.settle()

    def _strategy_of(self, seat_name: str) -> Chooser:
        """A seat is named after its strategy. The coach stands in for a stranger."""
        plain = {name.capitalize(): strategy for name, strategy in self.strategies.items()}
        lettered = plain.get(seat_name.rpartition(" ")[0], STRATEGIES[COACH])
        return plain.get(seat_name, lettered)

    # Playing.

    def tap(self, place: Place) -> None:
        if place in self.sitting.playable():
            self.sitting.tap(place)
            if self.coached is None or self.coached.view is not self.sitting.view:
                self.carry_on()

    def decide(self, move: Move) -> None:
        if self.sitting.waiting and move in self.sitting.view.legal_moves():
            self.sitting.decide(move)
            self.carry_on()

    def carry_on(self) -> None:
        if self.reviewed:
            return
        self.stop()
        self.coached = None
        if self.sitting.watching:
            self.watch()
        elif self.sitting.waiting and self.coaching.value:
            self.coached = Decision(self.sitting.view, self.game.names)
            self.run(self._redrawing(self.coached.weigh(self.sitting.opponents, widely=True)))

    def bots_moving(self) -> Iterator[None]:
        while self.sitting.watching:
            self.sitting.advance()
            if not self.sitting.watching:
                self.carry_on()
            self.refresh()
            yield None

    def _redrawing(self, steps: Iterator[float]) -> Iterator[float | None]:
        for done in steps:
            self.refresh()
            yield done if self.reviewed else None

    def _set_asking(self) -> None:
        # To ask only when there is a match would be to remember it for the reader.
        self.sitting.always_ask = self.always_ask.value or not self.remembering.value

    # Reviewing.

    def start_review(self) -> None:
        self.reviewed = review.decisions_of(self.game)
        if not self.reviewed:
            raise ValueError("You had no real choice to make in this game.")
        self.run(self._redrawing(review.weigh_all(self.reviewed, self.sitting.opponents)))

    # Drawing.

    def refresh(self) -> None:
        self._set_asking()
        self.keep_record(self.sitting.log)
        self.show_afterwards(len(self.reviewed) or None)
        reviewed, advice = self.reviewed, self.coached.advice if self.coached else None
        if reviewed:
            scene = under_review(reviewed, self.shown)
        elif self.game.over:
            scene = shown_down(self.sitting, self.running_score)
        else:
            scene = in_play(self.sitting, advice, remembering=self.remembering.value)
        self.felt.show(scene)
        self._show_buttons(scene, advice)
        decision = reviewed[self.shown] if reviewed else self.coached
        self.advice.show(_advice(decision) if decision else "")
        self.chances.show(chances_chart(reviewed, self.shown) if reviewed else "")
        self.verdicts.show(summary(reviewed) if reviewed else "")
        lines = self.sitting.news or self.sitting.log[-1:] * self.game.over
        self.say(_review_news(reviewed) if reviewed else news(self.game, lines))

    def _show_buttons(self, scene: Scene, advice: Move | None) -> None:
        for move, button in self.move_buttons.items():
            set_visible(button, move in scene.moves)
            style(button, primary=move == Move.draw(), advised=move == advice, home=True)
        self.move_buttons[Move.decline()].description = DECLINES.get(scene.view.phase, "Pass")
        # One opponent is done so soon that a tap meant for this would land on Draw.
        set_visible(self.skip, self.sitting.watching and self.game.players > 2)


def _advice(decision: Decision) -> str:
    advice = f"{words(decision, decision.advice)}."
    if decision.options and decision.option(decision.advice) != decision.options[0]:
        advice += " Nothing has proved clearly better."
    return advice_html(advice) + options_table(decision)


def _review_news(decisions: Sequence[Decision]) -> str:
    slips = sum(decision.is_mistake(decision.played) for decision in decisions)
    done = all(each.options and each.options[0].rollouts == review.ROLLOUTS for each in decisions)
    return (
        f"Clear mistakes{'' if done else ' so far'}: {slips} in {count(len(decisions))} decisions. "
        "The coach judges by what you knew at the time, not by how the cards fell."
    )
