"""After a game of Fish: the reader's costliest moves, each in the position where they made it."""

from collections.abc import Iterator
from math import inf

from gamelib.fish.game import Fish
from gamelib.logs.fish import Slip, review
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.fish.coach import Counsel
from gamelib.widgets.fish.felt import sorted_hand_html, table_html
from gamelib.widgets.fish.words import describe
from gamelib.widgets.fish_table.sitting import knowable

MOST_SLIPS = 5


class Review:
    def __init__(self, game: Fish) -> None:
        self.game, self.judged = game, list[Slip | None]()

    def judge(self) -> Iterator[float]:
        """Go through the reader's moves, one a step."""
        moves = sum(event.seat == YOU for event in self.game.history)
        for slip in review(self.game, YOU):
            self.judged.append(slip)
            yield len(self.judged) / moves

    @property
    def slips(self) -> list[Slip]:
        """The costliest first. A lost set outweighs any ask."""
        ranked = sorted(filter(None, self.judged), key=lambda slip: -(slip.cost or inf))
        return ranked[:MOST_SLIPS]

    @property
    def summary(self) -> str:
        return (
            f"The coach agrees with {self.judged.count(None)} of your {len(self.judged)} moves. "
            "It judges by what you knew at the time, not by where the cards were."
        )

    def moment(self, shown: int) -> tuple[str, str, str]:
        """The table just before one of the slips, a line about it, and the coach's reasons."""
        slip, names = self.slips[shown], self.game.names
        view = Fish.replay(self.game.record(), slip.number - 1).view(YOU)
        beliefs = knowable(view)
        better = describe(slip.better, names) if slip.better else "Wait until you know"
        return (
            table_html(view, names, beliefs) + sorted_hand_html(view.hand),
            f"Slip {shown + 1} of {len(self.slips)}, at move {slip.number}. "
            f"You chose: {describe(slip.played, names)}. Better: {better}.",
            Counsel(view, beliefs, names)._repr_html_() if view.turn == YOU else "",
        )
