import json

import pytest

from gamelib.fish.duel import RULE_OF_THUMB, Duel, Habit
from gamelib.fish.duel.full import on_cards
from gamelib.fish.duel.game import DuelGame
from gamelib.fish.duel.studies import stored_strategy
from gamelib.kernel import IllegalMove
from gamelib.kernel.cards import parse_all


def played(seed, strategies=None):
    game = DuelGame(seed=seed)
    while not game.over:
        strategy = strategies[game.turn] if strategies else stored_strategy(game.turn)
        game.play(game.choose(on_cards(strategy)))
    return game


def test_a_duel_by_hand():
    game = DuelGame(deal=[["2H", "3H"], ["4H", "5H"]])
    assert game.play("4H")
    assert not game.play("2H")
    assert game.state.hands[1] == set(parse_all("4H 5H")), "the 4 is taken back for free"
    assert "troll" not in game.log()
    assert game.play("2H") and game.play("3H")
    assert (game.over, game.shares, game.legal_moves()) == (True, (0, 1), [])
    assert game.log().splitlines()[1] == "First asks for 2♥ and misses (a troll)."


@pytest.mark.parametrize(
    ("rule", "card", "message"),
    [("none", "2H", "may not troll"), ("both", "4H", "shown to lack"), ("both", "8H", "not in")],
)
def test_an_illegal_move_is_explained_and_changes_nothing(rule, card, message):
    game = DuelGame(Duel(6, rule), deal=[["2H"], ["4H", "5H"]])
    game.play("4H")
    before = game.record()
    with pytest.raises(IllegalMove, match=message):
        game.play(card)
    assert game.record() == before


def test_a_view_hides_the_other_hand():
    games = [DuelGame(deal=[["2H"], hand]) for hand in (["3H"], ["4H", "7H"])]
    for game in games:
        game.play("5H")
        game.play("7H")  # honest in one game, and a troll in the other
    assert games[0].view(0) == games[1].view(0)
    assert games[0].legal_moves() == games[1].legal_moves()


@pytest.mark.parametrize("seed", range(5))
def test_a_record_replays(seed):
    game = played(seed)
    record = json.loads(json.dumps(game.record()))
    assert DuelGame.replay(record).state == game.state
    assert DuelGame.replay(record, 1).moves == game.moves[:1]


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"deal": None},
        {"deal": [[6], [6]]},
        {"deal": [[0], [6]]},
        {"moves": [[]]},
        {"moves": [99]},
        {"rules": {"cards": 9}},
        {"rules": {"suits": 2}},
        {"names": ["one"]},
    ],
    ids=str,
)
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(ValueError):
        DuelGame.replay(played(0).record() | damage)


def test_a_review_prices_each_choice_by_what_the_player_knew():
    game = DuelGame(Duel(3), deal=[["2H"], ["3H"]])
    game.play("2H")
    (decision,) = game.review(0, Habit(0, 1, trusting=True))
    assert (decision.chance, decision.better) == (0, "Ask for 3♥ or 4♥")
    assert decision.cost == 1


def test_the_equilibriums_own_choices_cost_nothing_and_a_habits_do():
    def costs(strategy):
        games = [played(seed, (strategy, stored_strategy(1))) for seed in range(25)]
        return [choice.cost for game in games for choice in game.review(0, stored_strategy(1))]

    assert max(costs(stored_strategy(0))) < 1e-8 < 0.01 < max(costs(RULE_OF_THUMB))
