import pytest

from gamelib.cambio import Cambio, Match, Move, Rules, position
from gamelib.cambio.strategies import cautious, guide
from gamelib.experiments import simulate

FOUR = "? ? ? ?"


@pytest.mark.parametrize(
    ("hands", "drawn", "move"),
    [
        (["2S 10S ? ?", FOUR], "3H", Move.keep(1)),
        (["2S 6S ? 4C", FOUR], "3H", Move.keep(2)),  # learning a card is worth something
        (["2S 5S ? 4C", FOUR], "7H", Move.discard()),
        (["2S 5S ? 4C", FOUR], "9H", Move.keep(2)),
        (["2S QS 3C 4C", FOUR], "9H", Move.discard()),  # a nine only in place of an unknown card
        (["2S 10S ? 4C", FOUR], "JH", Move.keep(2)),
        (["2S 9S ? 4C", FOUR], "9H", Move.discard()),  # to stick the other nine
        (["6S 6C 8S 2C", FOUR], "AH", Move.keep(0)),  # to stick the other six
        (["4S 8S 2C", "4H ? ?"], "3H", Move.keep(0)),  # to stick theirs, and hand over the eight
    ],
)
def test_the_guide_keeps_and_plays_as_written(hands, drawn, move):
    assert guide(position(hands, drawn=drawn)) == move


@pytest.mark.parametrize(
    ("hands", "round", "calls"),
    [
        (["4S 5S ? ?", FOUR], 2, True),  # 21 against 5 + 5 + 6 + 6
        (["5C 5S ? ?", FOUR], 2, False),
        (["4S 5S ? ?", "KH ? ? ?"], 2, False),
        (["3S 4S ? ?", FOUR, FOUR], 2, True),  # 19 against 20
        (["3S 3C ? ?", FOUR, FOUR, FOUR], 2, False),  # 18 against 18
        (["KH AS ? ?", *[FOUR] * 4], 1, True),
        (["RJ AS ? ?", *[FOUR] * 4], 1, False),
        (["KH AS ? ?", *[FOUR] * 4], 2, False),
        (["KH KD", *[FOUR] * 4], 9, True),
        (["KH", *[FOUR] * 4], 9, False),
    ],
)
def test_the_guide_calls_as_written(hands, round, calls):
    assert (guide(position(hands, round=round)) == Move.call()) == calls


def test_the_guide_swaps_two_other_players_and_hopes_for_a_king():
    game = Cambio.from_view(position(["AS 2S", FOUR, FOUR], drawn="JH"))
    game.play(guide(game.view()))
    assert (guide(game.view()).seat, guide(game.view()).other_seat) == (1, 2)
    game = Cambio.from_view(position(["", *["2S", "3S", "4S", "5S"]], drawn="6H"))
    game.play(Move.discard())
    assert cautious(game.view()) == Move.decline()
    game.play(guide(game.view()))
    assert len(game.hands[0]) == 1


@pytest.mark.parametrize(
    ("hands", "sure"),
    [
        (["KH KD 4S", "5S 5C 6H 9D"], True),
        (["KH KD 10S 2C", "5S 5C 6H 9D"], False),
        (["", "?"], False),
    ],
)
def test_sure_wins(hands, sure):
    assert (cautious(position(hands)) == Move.call()) == sure


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(draw_discards=True, penalty_cards=2), Rules(sticking=False)]
)
def test_a_sure_win_never_loses(players, rules):
    rival = cautious.but(confidence=0, hopes_for_king=True)
    counters = simulate(
        Match([cautious, *[rival] * (players - 1)], rules), 2000, workers=1
    ).counters
    assert counters["calls by seat 0"] == counters["calls won by seat 0"] > 0
