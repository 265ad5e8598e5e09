"""Every strategy goes through the same checks."""

import os
import pickle
import random
import subprocess
import sys

import pytest

from gamelib.experiments import simulate
from gamelib.fish import Ask, Declare, Fish, Match, Rules
from gamelib.fish.coach import likeliest_declaration, rank_asks
from gamelib.fish.sets import set_of
from gamelib.fish.strategies import STRATEGIES, best, convention
from gamelib.kernel import IllegalMove

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES.values(), ids=STRATEGIES)


class Disguised:
    """A built-in strategy that a match cannot recognise, so that every move is refereed."""

    def __init__(self, strategy):
        self.strategy, self.interrupt = strategy, strategy.interrupt

    def __call__(self, view):
        return self.strategy(view)


@each_strategy
def test_moves_are_legal_and_the_same_as_in_a_compiled_match(strategy, house_rules):
    teams = [strategy, best.but(memory=0.95, trolls=0.2)]
    refereed = Match([Disguised(team) for team in teams], house_rules)
    assert refereed.play(1, 0, 1) == Match(teams, house_rules).play(1, 0, 1)


@each_strategy
def test_redealing_the_hidden_cards_changes_neither_view_nor_move(strategy):
    game = Fish(seed=3)
    for _ in range(8):
        game.play(strategy(game.view()))
    touched = {set_of(move.card) for move in game.moves}
    hands = [list(hand) for hand in game.deal.hands]
    slots = [
        (hand, slot)
        for seat, hand in enumerate(hands)
        for slot, card in enumerate(hand)
        if seat != game.turn and set_of(card) not in touched
    ]
    cards = random.Random(0).sample([hand[slot] for hand, slot in slots], len(slots))
    for (hand, slot), card in zip(slots, cards, strict=True):
        hand[slot] = card
    twin = Fish(seed=3, hands=hands, first=game.deal.first)
    for move in game.moves:
        twin.play(move)
    assert twin.hands != game.hands
    assert twin.view() == game.view()
    assert strategy(twin.view()) == strategy(game.view())


@each_strategy
def test_a_strategy_travels_to_another_process(strategy):
    view = Fish().view()
    assert strategy(view) == pickle.loads(pickle.dumps(strategy))(view)


@each_strategy
def test_a_whole_set_in_hand_is_declared(strategy, endgame):
    game = endgame(("2C 3C 4C 5C 6C 7C 2H", "3H", "4H", "5H", "6H", "7H"))
    assert strategy(game.view()) == Declare("low clubs", [0] * 6, 0)


def test_the_games_are_the_same_without_numba():
    code = (
        "from gamelib.fish import *; from gamelib.fish.strategies import *;"
        "print(Match([best.but(memory=0.95), convention], Rules(trolling=True)).play(7, 0, 2))"
    )
    plain = subprocess.check_output(
        [sys.executable, "-c", code], text=True, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}
    )
    here = Match([best.but(memory=0.95), convention], Rules(trolling=True)).play(7, 0, 2)
    assert plain.strip() == str(here)


def test_the_convention_stays_on_its_teams_set(endgame):
    game = endgame(("2C 3C 4C 5C 2H", "3H 6C", "4H", "5H 7C", "6H", "7H"))
    assert set_of(convention(game.view()).card) == 0  # free to choose, it opens its longest set
    game.play(Ask(1, "3H"))
    assert set_of(convention(game.view()).card) == 4


def test_a_reader_can_enter_a_function():
    def first_ask(view):
        return view.legal_moves()[int(view.random() * len(view.legal_moves()))]

    result = simulate(Match([first_ask, "convention"]), 4, workers=1)
    assert result.names == ("first_ask", "convention")
    assert result.win_rate("convention").value == 1
    with pytest.raises(IllegalMove, match=r"<lambda> played Ask\(9"):
        Match([lambda view: Ask(9, "2C"), "random"]).play(0, 0, 1)


def test_the_coach_ranks_first_the_ask_that_best_makes():
    game = Fish(Rules(trolling=True), seed=9)
    while not game.over:
        move = game.next_move([best, best])
        if isinstance(move, Ask):
            ranking = rank_asks(game.view())
            assert {advice.ask for advice in ranking} == set(game.legal_moves())
            [made] = [advice for advice in ranking if advice.ask == move]
            assert made.score == pytest.approx(ranking[0].score, abs=1e-5)
            assert made.score == pytest.approx(sum(made.parts.values()))
        game.play(move)


def test_the_coach_gives_the_chance_of_a_declaration(endgame):
    game = endgame(("2C 3C 4C 5C 2H 3H", "", "6C 4H 5H", "", "7C 6H 7H", ""))
    declaration, chance = likeliest_declaration(game.view(), convention)
    assert (declaration.set, chance) == (0, pytest.approx(1 / 4))


def test_forgetting_costs_games():
    result = simulate(Match([convention.but(memory=0.9), convention]), 400, workers=1)
    assert result.win_rate(0).high < 0.45


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Match(["best"]), "two strategies"),
        (lambda: Match(["best", "bset"]), "Choose from random, convention"),
        (lambda: best.but(memory=2), "Memory is a chance"),
        (lambda: best.but(trolls=-1), "trolls is a chance"),
        (lambda: best.but(courage=1), "no setting called 'courage'"),
        (lambda: best.but(closes=float("nan")), "closes is a number"),
        (lambda: best(Fish(first=0).view(1)), "no decision"),
    ],
)
def test_bad_input_names_its_cause(make, words):
    with pytest.raises(ValueError, match=words):
        make()
