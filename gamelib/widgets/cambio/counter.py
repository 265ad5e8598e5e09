"""Counting cards: turn cards over, and watch the odds on the rest."""

import random
from functools import partial

from gamelib.cambio.odds import Unseen
from gamelib.kernel import cards
from gamelib.plots.counting import unseen_chart
from gamelib.prose import count, decimal, percent
from gamelib.widgets.cards.buttons import dress, felt
from gamelib.widgets.cards.pictures import Face, looks_of
from gamelib.widgets.kit import Experiment, Panel, checked, column, row


class CardCounter(Experiment):
    """The deck, sorted into a pile for each number of points."""

    def __init__(self) -> None:
        super().__init__("Count the cards")
        self.seen: list[int] = []
        self.piles = {
            points: self.button("", partial(self.take, points)) for points in Unseen().counts
        }
        self.labels = {points: Panel(classes="pc-label") for points in self.piles}
        spots = (column(self.piles[p], self.labels[p], classes="pc-spot") for p in self.piles)
        self.plot = Panel()
        self.deal = self.button(
            "See five at random", self.take_five, classes="gl-primary gl-repeats"
        )
        self.keep("seen", lambda: self.seen, self._load_seen)
        self.arrange(
            felt(row(*spots), classes="cambio-counter"),
            row(self.deal, self.button("Put them all back", self.put_back)),
            below=[self.plot],
        )

    def take(self, points: int) -> None:
        self._see(self._pile(points)[:1])

    def take_five(self) -> None:
        left = Unseen(self.seen).cards
        self._see(random.sample(left, min(5, len(left) - 1)))

    def put_back(self) -> None:
        self.undoable("You put the cards back.")
        self.seen = []

    def _load_seen(self, data: object) -> None:
        self.seen = checked(data, [range(cards.DECK_SIZE)])
        if not len(set(self.seen)) == len(self.seen) < cards.DECK_SIZE:
            raise ValueError("These cards cannot all have been seen.")

    def _see(self, turned: list[int]) -> None:
        if not turned or len(self.seen) + len(turned) == cards.DECK_SIZE:
            raise ValueError("One card is left, and you know what it is. Put them all back.")
        self.seen += turned

    def _pile(self, points: int) -> list[int]:
        unseen = Unseen(self.seen)
        return [card for card in unseen.cards if unseen.rules.points(card) == points]

    def refresh(self) -> None:
        for points, button in self.piles.items():
            pile = self._pile(points)
            looks = looks_of(empty=not pile, pile=len(pile) > 1)
            spoken = f"Worth {count(points)}: {len(pile)} left"
            dress(button, Face(pile[0] if pile else None, looks, spoken, enabled=bool(pile)))
            button.add_class("gl-repeats")
            self.labels[points].show(f"{len(pile)} left")
        unseen = Unseen(self.seen)
        self.plot.show(unseen_chart(unseen))
        seen = (
            f"You have seen {len(self.seen)}."
            if self.seen
            else "Tap a pile to see one of its cards."
        )
        self.say(
            f"{seen} An unknown card is worth {decimal(unseen.mean)} on average, and is under 6 "
            f"with a chance of {percent(unseen.chance_below(6))}."
        )
