"""One duel, played move by move with real cards, and a review of it afterwards."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Self

from gamelib.cards.game import CardGame
from gamelib.cards.review import Verdict
from gamelib.fish.duel.deals import deal_hands
from gamelib.fish.duel.full import Sight, State, draw, free_hits, summarise
from gamelib.fish.duel.rules import Duel
from gamelib.fish.sets import SETS, as_card, as_set
from gamelib.kernel import IllegalMove
from gamelib.kernel.cards import short_name
from gamelib.prose import listed, points
from gamelib.trees.nodes import ROUNDING, Mix, Number, Strategy

SET = SETS[as_set("low hearts")]
NEGLIGIBLE = 0.0005  # A cost that would print as 0.0 points.


class DuelGame(CardGame[int, Sight]):
    """A duel over the low hearts, from the 2 upwards. A move is the card to ask for.

    Cards that have changed hands are taken back at the start of each turn, without being asked for.
    """

    KIND = "duel"
    rules: Duel

    def __init__(
        self,
        rules: Duel | None = None,
        seed: int | None = None,
        *,
        deal: Sequence[Iterable[int | str]] | None = None,
        names: Sequence[str] = ("First", "Second"),
    ) -> None:
        self.rules = rules = rules or Duel()
        super().__init__(2, names)
        self.cards = SET[: rules.cards]
        self._rng = random.Random(seed)
        if deal is None:
            deal = deal_hands(self.cards, rules.deal, self._rng)
        hands = [frozenset(map(as_card, hand)) for hand in deal]
        if len(hands) != 2 or not all(hands) or hands[0] & hands[1]:
            raise ValueError("a deal is two hands, each of at least one card, with none in both")
        if not (hands[0] | hands[1]).issubset(self.cards):
            raise ValueError(f"this duel's cards are {_written(self.cards)}")
        self.deal = hands[0], hands[1]
        self._states = [State(self.cards, rules.may_troll, self.deal, self.deal)]

    @property
    def state(self) -> State:
        """The whole truth, both hands included."""
        return self._states[-1]

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def over(self) -> bool:
        return self.state.over

    def legal_moves(self) -> list[int]:
        return [] if self.over else self.state.legal_cards()

    def play(self, move: int | str) -> bool:
        """Ask for a card, and say whether it was a hit."""
        card = as_card(move)
        if card not in self.legal_moves():
            raise IllegalMove(self._objection(card))
        asker, state = self.turn, self.state.ask(card)
        for free in free_hits(state.sight(state.turn)):
            state = state.ask(free)
        self._states.append(state)
        self.moves.append(card)
        return state.turn == asker

    def choose(self, strategy: Callable[[Sight], Mix]) -> int:
        """The card that a strategy, as `on_cards` gives one, would ask for now."""
        if self.over:
            raise IllegalMove("The duel is over.")
        return draw(strategy(self.view(self.turn)), self._rng)

    def history(self) -> list[tuple[State, int]]:
        """Each move, with the table as it stood before."""
        return list(zip(self._states, self.moves, strict=False))

    def review(self, seat: int, opponent: Strategy) -> list[Verdict]:
        """What each of a player's questions was worth against the opponent's strategy.

        The chances use only what the player knew, and suppose the best play from then on.
        """
        worth = self.rules.best_reply(seat, len(self.view(seat).dealt), opponent).worth
        verdicts = []
        for number, (state, card) in enumerate(self.history(), 1):
            if state.turn == seat:
                view, moves = summarise(state.sight(seat))
                if view not in worth:
                    raise ValueError("that opponent would never have played these moves")
                chances = {c: worth[view][move] for move, cards in moves.items() for c in cards}
                verdicts.append(_verdict(number, card, chances))
        return verdicts

    def log(self, seat: int | None = None) -> str:
        """The game so far, which both seats see alike. Trolls are pointed out once it is over."""
        lines = []
        for state, card in self.history():
            asker = self.names[state.turn]
            result = "hits" if card in state.hands[1 - state.turn] else "misses"
            troll = " (a troll)" if self.over and card in state.hands[state.turn] else ""
            lines.append(f"{asker} asks for {short_name(card)} and {result}{troll}.")
        if self.over:
            lines.append(f"{self.names[self.turn]} wins.")
        return "\n".join(lines)

    def _shares(self) -> tuple[Fraction, ...]:
        return Fraction(self.turn == 0), Fraction(self.turn == 1)

    def _view(self, seat: int) -> Sight:
        return self.state.sight(seat)

    def _record(self) -> dict[str, Any]:
        return {"deal": [sorted(hand) for hand in self.deal], "moves": list(self.moves)}

    @classmethod
    def _replay(cls, record: Mapping[str, Any], moves: Sequence[Any]) -> Self:
        game = cls(Duel(**record["rules"]), deal=record["deal"], names=record["names"])
        for move in moves:
            game.play(move)
        return game

    def _objection(self, card: int) -> str:
        if self.over:
            return "The duel is over."
        if card not in self.cards:
            return f"{short_name(card)} is not in this duel, which has {_written(self.cards)}."
        if card in self.state.lacks[1 - self.turn]:
            return f"Your opponent is already shown to lack {short_name(card)}."
        return f"You hold {short_name(card)} yourself, and you may not troll."

    def __repr__(self) -> str:
        return self.log() or f"{self.names[0]} is to ask."


def _verdict(number: int, card: int, chances: Mapping[int, Number]) -> Verdict:
    """On asking for `card`, given the chance that each card would have left the player."""
    top = max(chances.values())
    cost, better = top - chances[card], ""
    if cost > NEGLIGIBLE:
        best = sorted(each for each, chance in chances.items() if top - chance < ROUNDING)
        better = f"Ask for {listed(map(short_name, best), 'or')}"
    played, chance = f"Ask for {short_name(card)}", float(chances[card])
    return Verdict(number, f"Move {number}", played, better, cost, points(cost), chance)


def _written(cards: Iterable[int]) -> str:
    return " ".join(map(short_name, cards))
