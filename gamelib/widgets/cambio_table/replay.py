"""A finished game of Cambio, a move at a time, with every card face up."""

from gamelib.cambio.game import Cambio
from gamelib.cambio.moves import Move
from gamelib.widgets.cambio.felt import Felt, Scene
from gamelib.widgets.cambio.words import moves_told, outcome
from gamelib.widgets.cards.pictures import looks_of
from gamelib.widgets.cards.replay import Replay
from gamelib.widgets.cards.words import YOU, to_you
from gamelib.widgets.kit import Experiment, column
from gamelib.widgets.kit.parts import Widget

OPENING = "The cards are dealt. All are face up here, and those that you had not seen are dim."


class CambioReplay(Replay[Cambio]):
    def __init__(self, experiment: Experiment, *buttons: Widget) -> None:
        super().__init__(experiment, *buttons)
        self.felt = Felt(experiment, lambda place: None, lambda move: None, self.buttons)
        self.widget = column(self.felt.widget, self.move)

    def steps(self) -> int:
        return len(self._stops()) - 1

    def show(self) -> str:
        step, stops, record = self.move.value, self._stops(), self.game.record()
        before, now = (Cambio.replay(record, stops[n]) for n in (max(step - 1, 0), step))
        told = moves_told(now, None)[len(moves_told(before, None)) :]
        news = to_you(" ".join(told)) if step else OPENING
        if now.over:
            news = f"{news} {outcome(now)}".strip()
        known = now.view(YOU).hands
        looks = {
            (seat, slot): looks_of(
                dim=known[seat][slot] is None and not now.over,
                marked=card not in before.hands[seat],
            )
            for seat, hand in enumerate(now.hands)
            for slot, card in enumerate(hand)
        }
        held = [card for hand in now.hands for card in hand]
        self.felt.show(
            Scene(now.view(), now.names, now.hands, held, looks, prompt=news, tone="echo")
        )
        return news

    def _stops(self) -> list[int]:
        """The moves made by each step. A chance that was passed up is no step of its own."""
        moves = self.game.moves
        return [*(made for made, move in enumerate(moves) if move != Move.decline()), len(moves)]
