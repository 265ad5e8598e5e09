"""A finished duel, a question at a time, with both hands face up."""

from gamelib.fish.duel.game import DuelGame
from gamelib.widgets.cards.buttons import felt
from gamelib.widgets.cards.replay import Replay
from gamelib.widgets.cards.words import YOUR_NAME
from gamelib.widgets.duel.felt import hand_line, in_neither_hand
from gamelib.widgets.duel.words import ending, last_move
from gamelib.widgets.kit import Experiment, Panel, column, row
from gamelib.widgets.kit.parts import Widget


class DuelReplay(Replay[DuelGame]):
    def __init__(self, experiment: Experiment, *buttons: Widget) -> None:
        super().__init__(experiment, *buttons)
        self.hands = Panel(classes="duel-replay")
        buttons_row = row(*self.buttons, classes="pc-buttons")
        self.widget = column(felt(self.hands, buttons_row, classes="duel-felt"), self.move)

    def show(self) -> str:
        now = DuelGame.replay(self.game.record(), self.move.value)
        seat, hands = now.names.index(YOUR_NAME), now.state.hands
        self.hands.show(
            hand_line("The solver holds", hands[1 - seat]),
            in_neither_hand(now),
            hand_line("You hold", hands[seat]),
        )
        if not now.moves:
            return f"The cards are dealt, and {'you open' if seat == 0 else 'the solver opens'}."
        news = last_move(now, seat, frankly=True)
        return f"{news} {ending(now, seat)}" if now.over else news
