"""Cambio and Fish behind one face, so that every strategy of both goes through the same checks."""

import random

import pytest

from gamelib import cambio, fish
from gamelib.cambio import strategies as cambio_strategies
from gamelib.fish import strategies as fish_strategies
from gamelib.fish.sets import set_of
from gamelib.kernel import copy_into


class CambioGames:
    name, Game, Match = "cambio", cambio.Cambio, cambio.Match
    strategies = cambio_strategies.STRATEGIES
    baseline = cambio_strategies.guide
    deals = 4
    tables = (
        (2, cambio.Rules()),
        (3, cambio.GOLF),
        (3, cambio.Rules(draw_discards=True, reaction_priority=True, high_faces=True)),
        (5, cambio.Rules(caller_locked=False, empty_hand_ends=True, penalty_cards=2)),
    )

    def positions(self, strategy):
        """Moments of a few games, at each of which someone must decide."""
        for seed, (players, rules) in enumerate(self.tables):
            game = cambio.Cambio(players, rules, seed)
            while not game.over and len(game.moves) < 120:
                if len(game.moves) % 7 == 3:
                    yield game
                game.play(strategy(game.view()))

    def redealt(self, game):
        """The same game to the player on turn, with other cards where they cannot see."""
        twin = cambio.Cambio.from_view(game.view(), seed=len(game.moves))
        copy_into(twin.view().coin, game.view().coin)  # so that a strategy that mixes agrees too
        return twin

    def remembered(self, view):
        seen = [card for hand in (*view.hands, view.discards) for card in hand]
        return {(place, card) for place, card in enumerate(seen) if card is not None}


class FishGames:
    name, Game, Match = "fish", fish.Fish, fish.Match
    strategies = fish_strategies.STRATEGIES
    baseline = fish_strategies.convention
    deals = 1
    tables = (
        (2, fish.Rules()),
        (2, fish.Rules(trolling=True, declare_on_turn_only=True)),
        (2, fish.Rules(cards=48, players=8, trolling=True, misplaced_is_void=True)),
    )

    def positions(self, strategy):
        for _, rules in self.tables:
            game = fish.Fish(rules, seed=3)
            for _ in range(3):
                for _ in range(3):
                    game.play(strategy(game.view()))
                yield game

    def redealt(self, game):
        """Nothing is known of a set that nobody has named, so its hidden cards may change hands."""
        named = {m.set if isinstance(m, fish.Declare) else set_of(m.card) for m in game.moves}
        hands = [list(hand) for hand in game.deal.hands]
        slots = [
            (hand, slot)
            for seat, hand in enumerate(hands)
            for slot, card in enumerate(hand)
            if seat != game.turn and set_of(card) not in named
        ]
        cards = random.Random(0).sample([hand[slot] for hand, slot in slots], len(slots))
        for (hand, slot), card in zip(slots, cards, strict=True):
            hand[slot] = card
        twin = fish.Fish(game.rules, seed=3, hands=hands, first=game.deal.first)
        for move in game.moves:
            twin.play(move)
        return twin

    def remembered(self, view):
        places = fish.certain(view)
        seats = set(range(view.players))
        return {(card, seat) for card in places for seat in seats - set(places[card])}


GAMES = (CambioGames(), FishGames())


def pytest_generate_tests(metafunc):
    """A test that takes `games` runs for both, and with `strategy` for each of their strategies."""
    if "strategy" in metafunc.fixturenames:
        cases = [
            pytest.param(games, strategy, id=f"{games.name}-{name}")
            for games in GAMES
            for name, strategy in games.strategies.items()
        ]
        metafunc.parametrize(("games", "strategy"), cases)
    elif "games" in metafunc.fixturenames:
        metafunc.parametrize("games", GAMES, ids=lambda games: games.name)
