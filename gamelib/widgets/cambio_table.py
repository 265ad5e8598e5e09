"""A full game of Cambio against any strategies, with a coach and a review."""

import json
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from html import escape

from gamelib.cambio.game import Cambio, Chooser
from gamelib.cambio.match import Match
from gamelib.cambio.moves import Move, Place, backs_of
from gamelib.cambio.rules import GOLF, Rules
from gamelib.cambio.strategies import STRATEGIES
from gamelib.cambio.table import Phase
from gamelib.prose import count, listed
from gamelib.widgets import cambio_review as review
from gamelib.widgets.cambio_felt import Felt, Scene, key
from gamelib.widgets.cambio_review import COACH, Decision
from gamelib.widgets.cambio_settings import HouseRules, Seating
from gamelib.widgets.cambio_sitting import Sitting, known_matches, places_of
from gamelib.widgets.cambio_words import DECLINES, YOU, prompt, seat_names
from gamelib.widgets.cards import log_html
from gamelib.widgets.kit import (
    Download,
    Experiment,
    Panel,
    column,
    fold,
    read_json,
    row,
    set_classes,
    set_visible,
    side_by_side,
)

PAUSE = 0.8  # seconds between an opponent's moves
NEWS_LINES = 5
BUTTONS = {
    Move.draw(): "Draw",
    Move.take(): "Take the discard",
    Move.call(): "Call Cambio",
    Move.discard(): "Discard it",
    Move.decline(): "Pass",
}


class CambioTable(Experiment):
    """`opponents` are built-in strategies or their names, or functions from a view to a move."""

    def __init__(
        self,
        opponents: Sequence[str | Chooser] = ("guide",),
        rules: Rules | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__("Play golf" if rules == GOLF else "Play Cambio")
        match = Match([COACH, *opponents], rules)
        self.strategies: dict[str, Chooser] = dict(STRATEGIES)
        seated = list(map(self._enrol, match.names[1:], match.strategies[1:]))
        self.seating = Seating(self, self.strategies, seated, self.redeal_if_unplayed)
        self.house = HouseRules(self, rules, self.redeal_if_unplayed)
        self.remembering = self.switch("Remember cards for me", True)
        self.coaching = self.switch("Coach", action=self.carry_on)
        self.always_ask = self.switch("Stop at every chance to stick, even with no match in sight")

        self.move_buttons = {
            move: self.button(label, partial(self.decide, move)) for move, label in BUTTONS.items()
        }
        self.again = self.button("Deal again", self.deal, classes="gl-primary")
        self.look_back = self.button("Review my decisions", self.start_review)
        self.earlier = self.button("Previous", partial(self.step_review, -1))
        self.later = self.button("Next", partial(self.step_review, 1))
        buttons = [
            *self.move_buttons.values(),
            self.earlier,
            self.later,
            self.again,
            self.look_back,
        ]
        self.felt = Felt(self, self.tap, self.decide, buttons)
        self.advice, self.chances, self.verdicts, self.log, self.key = (Panel() for _ in range(5))
        self.saved = Download()

        self.seed, self.results = seed, list[Fraction]()
        self._sit_down()
        settings = fold(
            "Opponents and house rules",
            self.seating.widget,
            self.house.widget,
            self.always_ask,
            Panel('<p class="gl-muted">Once play has begun, changes wait for the next deal.</p>'),
            row(self.button("Deal a new game", self.deal)),
        )
        files = row(self.saved, self.upload("Load a saved game", self.load, ".json"))
        below = [
            row(self.coaching, self.remembering, classes="pc-aids"),
            column(side_by_side(self.advice, self.chances), self.verdicts),
            fold("Points, powers and marks", self.key),
            settings,
            fold("The game so far", self.log, files),
        ]
        self.arrange(self.felt.widget, below=below)

    def _enrol(self, name: str, strategy: Chooser) -> str:
        """Add a strategy to the menus, under a name that no other has."""
        while self.strategies.setdefault(name, strategy) is not strategy:
            name += "′"
        return name

    # Starting a game.

    def _sit_down(self, game: Cambio | None = None) -> None:
        seated = self.seating.names
        if game is None:
            players, names = len(seated) + 1, seat_names(seated)
            first = len(self.results) % players  # the lead passes round, game by game
            game = Cambio(players, self.house.rules, self.seed, first=first, names=names)
        else:
            seated = [name.lower().partition(" ")[0] for name in game.names[1:]]
        opponents = [self.strategies.get(name, STRATEGIES[COACH]) for name in seated]
        self.sitting = Sitting(game, opponents)
        self.key.show(key(game.rules))
        self.scored = game.over
        self.coached: Decision | None = None
        self.reviewed: list[Decision] = []
        self.shown = 0

    def deal(self) -> None:
        self.seed = random.getrandbits(48)
        self._begin()

    def redeal_if_unplayed(self) -> None:
        if not self.sitting.game.moves:
            self._begin()

    def load(self, name: str, content: bytes) -> None:
        record = Cambio.replay(read_json(name, content)).record()
        self._begin(Cambio.replay(record | {"names": ["You", *record["names"][1:]]}))

    def _begin(self, game: Cambio | None = None) -> None:
        self._sit_down(game)
        self._set_asking()
        self.sitting.settle()
        self.carry_on()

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
        """Start what comes next: the opponents' moves, or the coach's thoughts on the reader's."""
        if self.reviewed:
            return
        self.stop()
        sitting, self.coached = self.sitting, None
        if sitting.game.over:
            self.results += [sitting.game.shares[YOU]] * (not self.scored)
            self.scored = True
        elif not sitting.waiting:
            self.run(self._watch_opponents(), pause=PAUSE)
        elif self.coaching.value:
            self.coached = Decision(sitting.view, sitting.game.names)
            self.run(self._redrawing(self.coached.weigh(sitting.opponents, widely=True)))

    def _watch_opponents(self) -> Iterator[None]:
        while not (self.sitting.waiting or self.sitting.game.over):
            self.sitting.advance()
            if self.sitting.waiting or self.sitting.game.over:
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
        self.reviewed = review.decisions_of(self.sitting.game)
        if not self.reviewed:
            raise ValueError("You had no real choice to make in this game.")
        self.run(self._redrawing(review.weigh_all(self.reviewed, self.sitting.opponents)))

    def step_review(self, step: int) -> None:
        self.shown = (self.shown + step) % len(self.reviewed)

    # Drawing.

    def refresh(self) -> None:
        self._set_asking()
        game, reviewed = self.sitting.game, self.reviewed
        scene = self._past() if reviewed else self._present()
        self.felt.show(scene)
        for move, button in self.move_buttons.items():
            set_visible(button, move in scene.moves)
            advised = ["is-advised"] * bool(self.coached and self.coached.advice == move)
            set_classes(button, "gl-button", *["gl-primary"] * (move == Move.draw()), *advised)
        self.move_buttons[Move.decline()].description = DECLINES.get(scene.view.phase, "Pass")
        set_visible(self.again, game.over)
        set_visible(self.look_back, game.over and not reviewed)
        for button in (self.earlier, self.later):
            set_visible(button, len(reviewed) > 1)
        decision = reviewed[self.shown] if reviewed else self.coached
        self.advice.show(self._advice(decision) if decision else "")
        self.chances.show(review.chances_chart(reviewed, self.shown) if reviewed else "")
        self.verdicts.show(review.summary(reviewed) if reviewed else "")
        self.log.show(log_html(self.sitting.log))
        self.saved.offer("Save this game", "cambio.json", json.dumps(game.record()))
        self.say(self._review_news() if reviewed else self._news())

    def _present(self) -> Scene:
        sitting, game, view = self.sitting, self.sitting.game, self.sitting.view
        if game.over:
            winners = [seat for seat, share in enumerate(game.shares) if share]
            shown = [card for hand in game.hands for card in hand]
            return Scene(
                view, game.names, game.hands, shown, winners=winners, prompt=self._outcome()
            )
        hands = [
            tuple(c if self.remembering.value or c in sitting.glimpsed else None for c in hand)
            for hand in view.hands
        ]
        looks = {
            (seat, slot): "marked"
            for seat in range(view.players)
            for slot, back in enumerate(backs_of(view.table, seat))
            if back in sitting.touched
        }
        playable, matches = sitting.playable(), []
        if view.phase == Phase.STICK and self.remembering.value:
            matches = known_matches(view, list(playable))
            looks |= dict.fromkeys(matches, "playable")
        if self.coached:
            looks |= dict.fromkeys(places_of(self.coached.advice, YOU), "advised")
        looks |= dict.fromkeys(filter(None, (sitting.lifted, view.spied)), "selected")
        scene = Scene(view, game.names, hands, sitting.glimpsed, looks, playable, not matches)
        if sitting.waiting:
            scene.moves, scene.prompt = view.legal_moves(), prompt(view)
        elif game.turn != YOU and view.phase != Phase.STICK:
            scene.prompt = f"{game.names[game.turn]} is playing…"
        return scene

    def _past(self) -> Scene:
        decision = self.reviewed[self.shown]
        view, played = decision.view, decision.played or decision.instinct
        looks = dict.fromkeys(places_of(decision.advice, YOU), "advised")
        looks |= dict.fromkeys(places_of(played, YOU), "selected")
        heading = f"Decision {self.shown + 1} of {len(self.reviewed)}"
        words = f"{heading}. You chose: {decision.words(played)}. {decision.verdict}."
        return Scene(view, decision.names, view.hands, looks=looks, prompt=words)

    def _advice(self, decision: Decision) -> str:
        advice = escape(decision.words(decision.advice))
        return f'<p class="pc-advice">The coach: <b>{advice}</b></p>{decision.table()}'

    def _outcome(self) -> str:
        game = self.sitting.game
        winners = [name for name, share in zip(game.names, game.shares, strict=True) if share]
        if winners[1:]:
            outcome = f"{listed(winners)} share the win."
        else:
            outcome = "You win!" if game.shares[YOU] else f"{winners[0]} wins."
        caller = self.sitting.view.caller
        if caller is not None and game.totals.count(min(game.totals)) > 1:
            tied = game.totals[caller] == min(game.totals)
            outcome += f" The caller {'wins' if game.shares[caller] else 'loses'} a tie." * tied
        if len(self.results) > 1:
            outcome += f" You have won {float(sum(self.results)):.3g} of {len(self.results)} games."
        return outcome

    def _news(self) -> str:
        news, view = self.sitting.news, self.sitting.view
        if not self.sitting.game.moves:
            return "You have looked at two of your four cards. The lowest hand wins."
        # That an opponent drew goes without saying, once we know what they did next.
        told = [line for line in news[:-1] if not line.endswith(" draws.")] + news[-1:]
        return " ".join(told[-NEWS_LINES:]) or f"Round {view.round}."

    def _review_news(self) -> str:
        slips = sum(decision.is_mistake(decision.played) for decision in self.reviewed)
        return (
            f"Clear mistakes: {slips} in {count(len(self.reviewed))} decisions. The coach judges "
            "by what you knew at the time, not by how the cards fell."
        )
