"""The directions that chapter 12, the one-page guide and claims C7 and C15 state in words."""

from itertools import combinations, pairwise
from statistics import fmean

import pytest

from gamelib.cambio import Cambio, Match, Move, Phase, position
from gamelib.cambio.odds import Unseen
from gamelib.cambio.strategies import best, guide, simple
from gamelib.cambio.studies import beating
from gamelib.experiments import simulate

WON = beating.tournament.load()
CHALLENGES = beating.challenges.load()


def test_two_players_have_a_pecking_order():
    order = ["best", "simple", "cautious95", "cautious", "guide", "random"]
    assert all(WON[2, higher, lower].low > 0.5 for higher, lower in combinations(order, 2))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_simple_beats_the_guide_and_the_cautious_player(players):
    assert all(WON[players, "simple", rival].low > 1 / players for rival in ("guide", "cautious"))


def test_best_meets_its_targets_and_the_big_gains_start_at_five_players():
    results = beating.against_the_guide.load()
    share = {key: key[0] * result.win_rate(0) for key, result in results.items()}
    assert share[2, "best"].low > 1.24 and share[4, "best"].low > 1.3
    for (players, name), multiple in share.items():
        if name != "guide":
            assert multiple.high < 1.4 if players < 5 else multiple.low > 1.85
    for players in (2, 4, 6):  # ten lines get most of what there is to win
        assert share[players, "simple"].value - 1 > (share[players, "best"].value - 1) / 2
    assert 1 < 6 * WON[6, "best", "simple"].low < 1.5


def test_simple_and_best_call_alike_and_the_guide_far_sooner():
    styles = beating.styles.load()
    assert styles["guide"]["round"].high < 2
    assert abs(styles["simple"]["round"].value - styles["best"]["round"].value) < 1
    assert abs(styles["simple"]["total"].value - styles["best"]["total"].value) < 1


def test_keeping_is_as_real_a_decision_as_calling():
    handed = beating.decisions.load()
    costliest = {n: min(kinds, key=lambda kind: kinds[kind].value) for n, kinds in handed.items()}
    assert costliest == {2: "Calling", 4: "Keeping", 6: "Calling"}
    assert handed[2]["Keeping"].value < 0.7 * handed[2]["Calling"].value
    for kinds in handed.values():
        assert min(kinds["Powers"].value, kinds["Sticking"].value) > -0.02


def test_best_is_hard_to_exploit_and_simple_is_not():
    learner = CHALLENGES["learner"]
    assert learner["best"].high < 0.53 and CHALLENGES["rule of thumb"].high < 0.5
    assert learner["simple"].high > learner["guide"].low > 0.6


def test_discards_talk_but_neither_mixing_nor_bluffing_pays():
    tells = beating.tells.load()["points"]
    assert all(low.value < high.value < 5 for low, high in pairwise(tells.values()))
    learner = CHALLENGES["learner"]
    assert learner["best"].value in learner["best, mixing at 1"]
    assert learner["best"].high < learner["best, mixing at 3"].low
    assert learner["best"].value in CHALLENGES["ignoring clues"]
    assert all(rate.low < 0.5 for rate in beating.bluffing.load().values())


def test_a_kept_card_is_just_under_half_the_discard_by_counting_and_lower_in_games():
    tells = beating.tells.load()["points"]
    for thrown in range(2, 10):
        counted = fmean(points for points in Unseen().counts.elements() if points <= thrown)
        assert counted == pytest.approx(thrown / 2 - 1 / (2 * (thrown + 1)))
        assert tells[thrown].value < counted


def test_the_calling_rule_is_the_line_to_remember():
    lapses = beating.lapses.load()
    for losses in lapses.values():
        assert min(losses, key=lambda habit: losses[habit].value) == "Calling"
    assert lapses[4]["Keeping 9 to Q"].high < 0 < lapses[2]["Keeping 9 to Q"].low
    for habit in ("Last card", "Wrong stick"):
        assert lapses[6][habit].high < -0.002 < min(lapses[n][habit].value for n in (2, 4))
    assert all(rate.low > 0.5 for rate in beating.house_rules.load().values())


def six_or_less(view, otherwise=guide):
    if view.phase == Phase.TURN and view.caller is None:
        return Move.call() if view.total(unknown=10) <= 6 else Move.draw()
    return otherwise(view)


def test_with_the_card_play_of_best_the_project_beats_simple():
    def mine(view):
        return six_or_less(view, best)

    assert simulate(Match([mine, "simple"]), 1200, seed=5, workers=1).win_rate(0).low > 0.5


def test_three_lines_beat_the_guide_but_not_simple_or_best():
    assert simulate(Match([six_or_less, guide]), 400, workers=1).win_rate(0).low > 0.5
    for rival in ("simple", "best"):
        assert simulate(Match([six_or_less, rival]), 400, workers=1).win_rate(0).high < 0.5


@pytest.mark.parametrize(
    ("theirs", "limit", "one_more"),
    [("? ? ? ?", "7S", "8S"), ("? ? ?", "4S", "5S"), ("? ?", "AS", "2S"), ("?", "KH KD", "KH")],
)
@pytest.mark.parametrize("rivals", [1, 3])
def test_the_pages_calling_table_is_what_simple_plays(theirs, limit, one_more, rivals):
    assert simple(position([limit, *[theirs] * rivals])) == Move.call()
    assert simple(position([one_more, *[theirs] * rivals])) == Move.draw()


@pytest.mark.parametrize(
    ("hand", "drawn", "move"),
    [
        ("2S 4S ? ?", "6H", Move.keep(2)),
        ("2S 4S 8S 5S", "6H", Move.keep(2)),
        ("2S 4S ? ?", "7H", Move.discard()),
        ("2S 4S ? ?", "9H", Move.keep(2)),
        ("2S 4S ? ?", "QH", Move.keep(2)),
        ("2S 4S ? ?", "KS", Move.discard()),
        ("2S 4S 10S 5S", "9H", Move.discard()),
        ("2S 6S ? ?", "6H", Move.discard()),
        ("2S 9S ? ?", "3H", Move.keep(2)),
        ("2S 4S 9S 5S", "7H", Move.keep(2)),
        ("2S 4S 6S 5S", "7H", Move.discard()),
        ("2S 5S ? ?", "5H", Move.discard()),
        ("8S 8C ? ?", "7H", Move.keep(0)),
        ("8S 8C ? ?", "9H", Move.keep(2)),
        ("2S 9S ? ?", "9H", Move.discard()),
    ],
)
def test_the_pages_advice_on_a_drawn_card_is_what_simple_plays(hand, drawn, move):
    assert simple(position([hand, "? ? ? ?"], drawn=drawn)) == move


@pytest.mark.parametrize(
    ("hands", "drawn", "move"),
    [
        (["2S 4S 6S 5S", "? ?"], "9H", Move.look(1, 1)),
        (["2S 4S 6S 5S", "? ?"], "KS", Move.look(1, 0)),
        (["2S 4S 6S 5S", "? 3C"], "JH", Move.swap((0, 2), (1, 1))),
        (["2S 4S 10S 5S", "? ?"], "JH", Move.swap((0, 2), (1, 0))),
        (["2S 4S 8S 5S", "? ?", "? ?"], "JH", Move.swap((1, 0), (2, 0))),
        (["2S 4S 8S 5S", "? ?"], "JH", Move.decline()),
    ],
)
def test_the_pages_advice_on_powers_is_what_simple_plays(hands, drawn, move):
    game = Cambio.from_view(position(hands, drawn=drawn, knows=[1] * (len(hands) - 1)))
    game.play(Move.discard())
    assert simple(game.view()) == move


@pytest.mark.parametrize(
    ("hand", "drawn", "move"),
    [
        ("2S 4S ? ?", "9H", Move.discard()),
        ("2S 8S ? ?", "3H", Move.keep(1)),
        ("2S 8S ? ?", "7H", Move.keep(1)),
        ("2S 4S ? ?", "5H", Move.keep(2)),
    ],
)
def test_after_a_call_simple_saves_the_most_points(hand, drawn, move):
    assert simple(position([hand, "? ? ? ?"], drawn=drawn, caller=1)) == move


def test_a_lone_red_king_is_a_sure_win_once_the_other_is_discarded():
    assert simple(position(["KH", "?"], discards="KD")) == Move.call()


def test_simple_calls_below_zero_at_a_crowded_table():
    assert simple(position(["KH", *["? ?"] * 4])) == Move.call()
    assert simple(position(["RJ", *["? ?"] * 4])) == Move.draw()
