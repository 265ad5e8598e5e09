"""Many duels, dealt and played card by card, for `gamelib.experiments.simulate`."""

import random
from dataclasses import dataclass

from gamelib.experiments import WIN, Tally
from gamelib.fish.duel.deals import deal_hands
from gamelib.fish.duel.full import State, draw, on_cards
from gamelib.fish.duel.rules import Duel
from gamelib.trees.nodes import Strategy


@dataclass(frozen=True)
class Match:
    """The first and second players' strategies. They keep their seats, which are not alike."""

    strategies: tuple[Strategy, Strategy]
    rules: Duel = Duel()  # noqa: RUF009 (a Duel is frozen)
    names: tuple[str, str] = ("first", "second")
    rotations: int = 1

    def play(self, seed: int, first_deal: int, deals: int) -> Tally:
        players = list(map(on_cards, self.strategies))
        cards, sheet, trolls = tuple(range(self.rules.cards)), [], 0
        for deal in range(first_deal, first_deal + deals):
            rng = random.Random(f"{seed} {deal}")
            hands = deal_hands(cards, self.rules.deal, rng)
            state = State(cards, self.rules.may_troll, hands, hands)
            while not state.over:
                card = draw(players[state.turn](state.sight(state.turn)), rng)
                trolls += card in state.hands[state.turn]
                state = state.ask(card)
            sheet.append([WIN if state.turn == seat else 0 for seat in (0, 1)])
        return Tally.of(sheet, {"trolls": trolls})
