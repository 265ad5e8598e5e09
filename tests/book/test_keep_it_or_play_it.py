"""The directions that chapter 10 and claims C2 to C4 and C6 state in words."""

from itertools import combinations, pairwise
from statistics import fmean

from gamelib.cambio import Move, position
from gamelib.cambio.coach import advise
from gamelib.cambio.odds import Unseen
from gamelib.cambio.studies import keeping

GAIN = keeping.keep_or_play.load()["hands"]


def test_a_kept_nine_is_cheaper_than_an_unknown_card_after_seven_discards():
    twins = list(combinations(range(51), 3))
    six, seven = (9 * fmean(min(places) >= gone for places in twins) for gone in (6, 7))
    assert seven < Unseen("2S 4S 9H").mean < six


def test_two_players_play_every_card_whose_power_they_can_use():
    for (players, hand, card), gain in GAIN.items():
        if players == 2:
            useless = "?" not in hand and card in ("7H", "8H")
            assert gain.low > 0 if useless else gain.high < 0


def test_the_gaps_close_at_a_bigger_table_but_keeping_a_nine_is_never_clearly_right():
    two, four, six = (fmean(g.value for key, g in GAIN.items() if key[0] == n) for n in (2, 4, 6))
    assert two < min(four, six) - 0.015
    assert all(GAIN[players, "2S 4S ? ?", "JH"].low > 0 for players in (4, 6))
    assert all(gain.low < 0 for (*_, card), gain in GAIN.items() if card == "9H")


def test_a_black_king_is_for_playing_with_two_and_a_close_thing_with_four():
    king = keeping.black_king.load()
    assert king[2].high < 0 < king[4].value < 0.02


def test_the_twins_matter_more_than_the_average():
    gone = keeping.keep_or_play.load()["gone"]
    assert gone["The other sevens"].high < gone["Nothing"].low < gone["Nothing"].high < 0
    assert gone["Low cards"].low > 0 and gone["High cards"].low > 0


def test_keeping_habits_are_small_and_depend_on_the_company():
    habits = keeping.keeping_habits.load()
    assert all(abs(gain.value) < 0.02 for table in habits.values() for gain in table.values())
    for cards in ("9 or 10", "Jack or queen"):
        assert habits["cautious"][2, cards].high < 0 < habits["simple"][2, cards].low


def test_keeping_a_nine_sheds_no_more_cards():
    for shed in keeping.nines_in_long_games.load().values():
        assert shed["keep"].value < shed["play"].high


def test_muddling_two_rivals_beats_both_a_blind_trade_and_no_swap():
    for swap in keeping.swaps.load().values():
        assert swap["others"].low > max(0, swap["own"].high)


def test_speed_helps_and_the_trick_hurts_unless_nobody_calls():
    fast = keeping.fast_player.load()
    for players in (2, 4):
        rates = [fast["simple", players, limit] for limit in (0, 5, 8, 54)]
        assert rates[0].low > 1 / players
        assert all(more.high < fewer.low for fewer, more in pairwise(rates))
    silent = {limit: rate for (*table, limit), rate in fast.items() if table == ["silent", 2]}
    assert silent[8].low > max(rate.high for limit, rate in silent.items() if limit != 8)


def test_the_project_has_the_answers_that_its_solution_gives():
    *_, options = advise(position(["2S 4S ? ?", "9C ? ? ?"], drawn="9H"), rollouts=4000)
    assert options[0].move == Move.discard() and options[1].loss.low > 0
    queens = position(["QS QH 2S 4S", "? ? ? ?"], drawn="9H", caller=1)
    *_, (better, worse) = advise(queens, rollouts=4000, moves=[Move.keep(0), Move.discard()])
    assert better.move == Move.keep(0) and worse.loss.low > 0.05
