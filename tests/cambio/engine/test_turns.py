from fractions import Fraction

import pytest

from gamelib.cambio import GOLF, Action, Cambio, Match, Move, Phase, Rules
from gamelib.cambio.arena import begin, open_arena
from gamelib.cambio.engine.table import Ending, Reach
from gamelib.cambio.engine.turns import total
from gamelib.cambio.strategies import cautious
from gamelib.experiments import Estimate, simulate
from gamelib.kernel import IllegalMove, cards

TWO = "AS 2S 3S 4S  5H 6H 7H 8H "
THREE = TWO + "9D 10D JD QD "
DRAW, DISCARD, PASS, CALL = Move.draw(), Move.discard(), Move.decline(), Move.call()


def play(game, *moves):
    for move in moves:
        game.play(move)


def finish_turn(game):
    while game.phase not in (Phase.TURN, Phase.OVER):
        game.play(PASS)


def idle_turn(game):
    play(game, DRAW, DISCARD)
    finish_turn(game)


def sees(game, viewer):
    return [line.split(": ")[1].split(" (")[0] for line in repr(game.view(viewer)).split("\n")[1:]]


def chances(game):
    offered = []
    while game.phase == Phase.STICK:
        offered.append((game.turn, game.view().reach))
        game.play(PASS)
    return offered


def test_points():
    hand = cards.parse_all("KH KD RJ BJ AS 7C 10D JH QS KS KC")
    assert [Rules().points(card) for card in hand] == [-1, -1, 0, 0, 1, 7, 10, 10, 10, 10, 10]
    assert Fraction(sum(map(Rules().points, range(54))), 54) == Fraction(53, 9)
    assert Fraction(sum(map(Rules(high_faces=True).points, range(54))), 54) == Fraction(56, 9)


def test_each_player_starts_by_seeing_two_of_their_own(stacked):
    game = stacked(TWO)
    assert sees(game, 0) == ["A♠ 2♠ ? ?", "? ? ? ?"]
    assert sees(game, 1) == ["? ? ? ?", "5♥ 6♥ ? ?"]


def test_a_kept_card_is_secret_and_the_replaced_one_has_no_power(stacked):
    game = stacked("AS 2S 7S 4S 5H 6H 7H 8H 9C")
    play(game, DRAW)
    assert (game.view(0).drawn, game.view(1).drawn) == (cards.parse("9C"), None)
    play(game, Move.keep(2))
    assert game.phase == Phase.STICK
    assert sees(game, 0) == ["A♠ 2♠ 9♣ ?", "? ? ? ?", "7♠"]
    assert sees(game, 1) == ["? ? ? ?", "5♥ 6♥ ? ?", "7♠"]


@pytest.mark.parametrize(
    ("card", "seats", "action"),
    [("7C", {0}, "LOOK"), ("8C", {0}, "LOOK"), ("9C", {1}, "LOOK"), ("10C", {1}, "LOOK"),
     ("JC", {0}, "SWAP"), ("QC", {0}, "SWAP"), ("KC", {1}, "LOOK"), ("KS", {1}, "LOOK")],
)  # fmt: skip
def test_powers(stacked, card, seats, action):
    game = stacked(TWO + card)
    play(game, DRAW, DISCARD)
    *uses, last = game.legal_moves()
    assert last == PASS
    assert {(move.action.name, move.seat) for move in uses} == {(action, seat) for seat in seats}


@pytest.mark.parametrize("card", ["KH", "KD", "RJ", "6C"])
def test_cards_without_a_power(stacked, card):
    game = stacked(TWO + card)
    play(game, DRAW, DISCARD)
    assert game.phase == Phase.STICK


def test_knowledge_follows_a_swapped_card(stacked):
    game = stacked(TWO + "JC")
    play(game, DRAW, DISCARD, Move.swap((0, 0), (1, 1)))
    assert sees(game, 0)[:2] == ["? 2♠ ? ?", "? A♠ ? ?"]
    assert sees(game, 1)[:2] == ["6♥ ? ? ?", "5♥ ? ? ?"]
    assert game.view(0).seen_by(0, 0) == {1}


def test_black_king_looks_and_then_swaps_that_card(stacked):
    game = stacked(TWO + "KC")
    play(game, DRAW, DISCARD, Move.look(1, 2))
    with pytest.raises(IllegalMove, match="card you looked at"):
        game.play(Move.swap((0, 0), (1, 3)))
    play(game, Move.swap((0, 3), (1, 2)))
    assert sees(game, 0)[0] == "A♠ 2♠ ? 7♥"


def test_order_of_chances_to_stick(stacked):
    game = stacked(THREE + "AC 2C", 3)
    idle_turn(game)
    play(game, DRAW, DISCARD)
    own, others = Reach.OWN, Reach.OTHERS
    assert chances(game) == [(1, Reach.ANY), (2, own), (0, own), (2, others), (0, others)]


def test_one_stick_succeeds_and_gives_no_power(stacked):
    game = stacked("7S 7D 3S 4S 5H 6H 7H 8H 7C")
    play(game, DRAW, DISCARD, PASS, Move.stick(0, 0))
    assert (game.phase, game.turn, len(game.hands[0])) == (Phase.TURN, 1, 3)


@pytest.mark.parametrize(("held", "drawn"), [("KS", "KH"), ("BJ", "RJ")])
def test_kings_match_and_jokers_match(stacked, held, drawn):
    game = stacked(f"{held} 2S 3S 4S 5H 6H 7H 8H {drawn}")
    play(game, DRAW, DISCARD, Move.stick(0, 0))
    assert len(game.hands[0]) == 3


def test_sticking_anothers_card_allows_a_gift(stacked):
    game = stacked(TWO + "5C")
    play(game, DRAW, DISCARD, Move.stick(1, 0), Move.give(1))
    assert sees(game, 0)[:2] == ["A♠ ? ?", "? ? ? 2♠"]
    assert sees(game, 1)[1] == "6♥ ? ? ?"


@pytest.mark.parametrize("penalty", [1, 2])
def test_a_wrong_stick_shows_the_card_costs_a_penalty_and_is_the_only_try(stacked, penalty):
    game = stacked(TWO + "2C", penalty_cards=penalty)
    play(game, DRAW, DISCARD, PASS, Move.stick(1, 3))
    assert sees(game, 0)[1] == "? ? ? 8♥" + " ?" * penalty
    assert sees(game, 1)[1] == "5♥ 6♥ ? 8♥" + " ?" * penalty
    assert (game.phase, game.turn) == (Phase.TURN, 1)


def test_the_fastest_player_goes_first_with_many_tries(stacked):
    game = stacked(TWO + "AC 2C", reaction_priority=True)
    idle_turn(game)
    play(game, DRAW, DISCARD, Move.stick(0, 2), Move.stick(0, 3))
    assert (game.turn, len(game.hands[0])) == (0, 6)
    with pytest.raises(IllegalMove, match="tried that card"):
        game.play(Move.stick(0, 2))
    assert chances(game) == [(0, Reach.FASTEST), (1, Reach.ANY)]


@pytest.mark.parametrize("locked", [True, False])
def test_a_call_locks_against_swaps_and_sticks_and_the_caller_may_not_stick(stacked, locked):
    game = stacked(THREE + "JC", 3, caller_locked=locked)
    play(game, CALL, DRAW, DISCARD)
    assert (Move.swap((0, 0), (1, 0)) in game.legal_moves()) != locked
    play(game, PASS)
    assert (Move.stick(0, 0) in game.legal_moves()) != locked
    assert {seat for seat, _ in chances(game)} == {1, 2}
    assert CALL not in game.legal_moves()
    idle_turn(game)
    assert game.ending == Ending.CALL


def test_the_callers_cards_can_be_looked_at_but_not_taken(stacked):
    game = stacked(TWO + "KC")
    play(game, CALL, DRAW, DISCARD, Move.look(0, 0))
    assert game.phase == Phase.STICK
    assert sees(game, 1)[0] == "A♠ ? ? ?"


@pytest.mark.parametrize(("wins_ties", "shares"), [(False, (0, 0.5, 0.5)), (True, (1, 0, 0))])
def test_ties(stacked, wins_ties, shares):
    game = stacked("AS 2S 3S 4S AH 2H 3H 4H AD 2D 3D 4D", 3, caller_wins_ties=wins_ties)
    play(game, CALL)
    idle_turn(game)
    idle_turn(game)
    assert game.shares == shares


@pytest.mark.parametrize("ends", [False, True])
def test_an_empty_hand(stacked, ends):
    game = stacked(TWO + "AC 2C 3C 4C 5C", empty_hand_ends=ends)
    for turn in range(4):
        play(game, DRAW, DISCARD, *[PASS] * (turn % 2), Move.stick(0, 0))
    assert game.totals[0] == 0
    if ends:
        assert (game.ending, game.shares) == (Ending.EMPTY_HAND, (1, 0))
    else:
        play(game, DRAW)
        assert game.legal_moves() == [DISCARD]


def test_a_card_taken_from_the_discards_is_public_and_must_be_kept(stacked):
    game = stacked(TWO + "AC", draw_discards=True)
    assert Move.take() not in game.legal_moves()
    idle_turn(game)
    play(game, Move.take())
    with pytest.raises(IllegalMove, match="must be kept"):
        game.play(DISCARD)
    play(game, Move.keep(3))
    assert sees(game, 0)[1] == "? ? ? A♣"


def test_refills_are_forgotten_and_the_round_limit_ends_the_game():
    game = Cambio(2, GOLF)
    for _ in range(46):
        idle_turn(game)
    top = game.view().top
    play(game, DRAW)
    assert (game.view().discards, game.view().pile_size) == ((top,), 44)
    assert len(game.view(1).unseen) == 54 - 3
    play(game, DISCARD)
    while not game.over:
        idle_turn(game)
    assert (game.ending, game.moves.count(DRAW)) == (Ending.ROUND_LIMIT, 100)


def test_with_nothing_to_draw_the_hands_are_scored():
    game = Cambio(2, Rules(powers=False, reaction_priority=True))
    play(game, DRAW, DISCARD)
    while game.view().pile_size:
        wrong = (move for move in game.legal_moves() if move.action == Action.STICK)
        rank = game.view().top // 4
        play(game, next(m for m in wrong if game.hands[m.seat][m.slot] // 4 != rank))
    finish_turn(game)
    play(game, DRAW)
    assert game.ending == Ending.NO_CARDS_TO_DRAW
    assert sum(game.shares) == 1


def test_first_of_two_untouched_hands_is_strictly_lower_as_often_as_it_should_be():
    arena, deals, lower = open_arena([cautious] * 2, GOLF), 40_000, 0
    state = arena.state
    for number in range(deals):
        begin(arena, 1, number, 0)
        lower += total(state, 0) < total(state, 1)
    assert 53857103 / 112050162 in Estimate.proportion(lower, deals)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_no_seat_has_an_advantage(players):
    result = simulate(Match(["guide"] * players), 100 * players, workers=1)
    assert len({rate.value for rate in result.win_rates}) == 1
