"""The duel exactly as its rules state it, card by card, with nothing left out."""

import random
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from gamelib.fish.duel.reduced import ASK, TROLL, View, back
from gamelib.trees import Choice, End
from gamelib.trees.nodes import Mix, Strategy

Cards = frozenset[int]


class Question(NamedTuple):
    asker: int
    card: int
    hit: bool


class Sight(NamedTuple):
    """All that one player has seen: the rules, their own deal, and every question."""

    seat: int
    cards: tuple[int, ...]
    may_troll: tuple[bool, bool]
    dealt: Cards
    questions: tuple[Question, ...]


class State(NamedTuple):
    cards: tuple[int, ...]
    may_troll: tuple[bool, bool]
    dealt: tuple[Cards, Cards]
    hands: tuple[Cards, Cards]
    lacks: tuple[Cards, Cards] = (frozenset(), frozenset())
    """What each player is shown to lack."""
    turn: int = 0
    questions: tuple[Question, ...] = ()

    @property
    def over(self) -> bool:
        """Whether the player on turn has won."""
        return not self.hands[1 - self.turn]

    def sight(self, seat: int) -> Sight:
        return Sight(seat, self.cards, self.may_troll, self.dealt[seat], self.questions)

    def legal_cards(self) -> list[int]:
        barred = self.lacks[1 - self.turn]
        if not self.may_troll[self.turn]:
            barred |= self.hands[self.turn]
        return [card for card in self.cards if card not in barred]

    def ask(self, card: int) -> "State":
        asker, other = self.turn, 1 - self.turn
        hands, lacks = list(self.hands), list(self.lacks)
        hit = card in hands[other]
        lacks[other] |= {card}
        if hit:
            hands[other] -= {card}
            hands[asker] |= {card}
            lacks[asker] -= {card}
        elif not self.may_troll[asker]:
            lacks[asker] |= {card}
        return self._replace(
            hands=(hands[0], hands[1]),
            lacks=(lacks[0], lacks[1]),
            turn=asker if hit else other,
            questions=(*self.questions, Question(asker, card, hit)),
        )


def step(state: State) -> Choice | End:
    if state.over:
        return End(1 - state.turn)
    moves = {card: state.ask(card) for card in state.legal_cards()}
    return Choice(state.turn, state.sight(state.turn), moves)


def free_hits(sight: Sight) -> list[int]:
    """The cards that the opponent was seen to take, and still holds."""
    holder = {card: asker for asker, card, hit in sight.questions if hit}
    return [card for card in holder if holder[card] != sight.seat]


def summarise(sight: Sight) -> tuple[View, dict[str, list[int]]]:
    """The same situation in the reduced duel, and the cards that each of its moves stands for."""
    story, unnamed, moved = str(len(sight.dealt)), set(sight.cards), set()
    claims: tuple[list[int], list[int]] = [], []
    for asker, card, hit in sight.questions:
        if card in moved:
            continue
        if card in unnamed:
            unnamed.remove(card)
            miss = "t" if asker == sight.seat and card in sight.dealt else "m"
            token = "h" if hit else miss
            if not hit and sight.may_troll[asker]:
                claims[asker].insert(0, card)
        else:
            token = f"{'c' if hit else 'b'}{claims[1 - asker].index(card)}"
            claims[1 - asker].remove(card)
        if hit:
            moved.add(card)
        story += token if asker == sight.seat else token.upper()
    new, spare = sorted(unnamed - sight.dealt), sorted(unnamed & sight.dealt)
    theirs = claims[1 - sight.seat]
    moves = {ASK: new} | {back(age): [card] for age, card in enumerate(theirs)}
    moves[TROLL] = spare if sight.may_troll[sight.seat] else []
    view = View(story, len(sight.dealt - moved), len(spare), len(new), len(theirs))
    return view, {move: cards for move, cards in moves.items() if cards}


def on_cards(strategy: Strategy) -> Callable[[Sight], Mix]:
    """A strategy for the reduced duel, as one for real cards: take free hits, then follow it."""

    def choose(sight: Sight) -> Mix:
        if free := free_hits(sight):
            return {free[0]: 1}
        view, moves = summarise(sight)
        if not view.hand:  # The opponent passed up a win, so anything from here on is a gift.
            return {next(iter(moves.values()))[0]: 1}
        mix = strategy(view) if callable(strategy) else strategy[view]
        if any(p and move not in moves for move, p in mix.items()):
            raise ValueError(f"at {view} the moves are {list(moves)}, but the strategy gives {mix}")
        return {
            card: mix.get(move, 0) * Fraction(1, len(cards))
            for move, cards in moves.items()
            for card in cards
        }

    return choose


def draw(mix: Mix, rng: random.Random) -> int:
    """One card from a mix of them."""
    card: int = rng.choices(list(mix), list(map(float, mix.values())))[0]
    return card
