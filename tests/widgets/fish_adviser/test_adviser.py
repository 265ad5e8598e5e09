from fractions import Fraction

import pytest

from gamelib.fish import Ask, Declare, Fish, Passed, exact
from gamelib.fish.notation import write_entry
from gamelib.fish.sets import as_card, as_set, write
from gamelib.fish.strategies import convention
from gamelib.widgets.fish.words import NAMES
from gamelib.widgets.fish_adviser.adviser import ENTRIES, FishAdviser


def enter(adviser, asker, target, card, hit):
    adviser.asker.value = asker
    adviser.target.value = target
    adviser.card.value = as_card(card)
    (adviser.hit if hit else adviser.miss).click()
    assert adviser.failure is None


def test_it_knows_what_the_player_in_a_dealt_game_knows():
    game = Fish(seed=5).play_out([convention, convention])
    for moves in (0, 30, 70):
        part = Fish.replay(game.record(), moves)
        lines = [write_entry(e, NAMES) for e in part.history if not isinstance(e, Passed)]
        adviser = FishAdviser(write(game.deal.hands[0]), "\n".join(lines))
        assert adviser.beliefs == exact(part.view(0))
    lines = [write_entry(e, NAMES) for e in game.history if not isinstance(e, Passed)]
    adviser.record.value = "\n".join(lines)
    assert "the game is over" in adviser.message


def test_entering_an_ask_moves_the_turn_and_the_chances():
    adviser = FishAdviser(entries="")
    enter(adviser, 0, 1, "JD", hit=False)
    assert adviser.lines == ["You ask Pike for J♦: miss"]
    assert adviser.asker.value == 1
    assert [seat for _, seat in adviser.target.options] == [0, 2, 4]
    assert adviser.beliefs["JD"] == (0, 0, *[Fraction(1, 4)] * 4)
    assert isinstance(adviser.counsel.move, Ask)


def test_it_says_why_it_passes_up_a_sure_hit():
    message = FishAdviser().message
    assert "Ask Ray for 5♣. The facts alone give it 33%, but" in message
    assert "The sure hit, A♦, can wait" in message
    assert "can wait" not in FishAdviser(entries="").message


def test_a_contradiction_is_named_with_its_suspect_and_can_be_undone():
    adviser = FishAdviser(entries="Pike Cod KD no\nEel Tuna 3S no")
    before = adviser.message
    enter(adviser, 3, 2, "KD", hit=True)
    assert adviser.message.startswith("Entry 3 cannot be right. Cod cannot have K♦.")
    assert '<li value="1" class="is-suspect">' in adviser.latest.value
    assert '<li value="3" class="is-wrong">' in adviser.latest.value
    assert adviser.hit.disabled
    assert not adviser.grids.value
    adviser.undo.click()
    assert (adviser.message, adviser.hit.disabled) == (before, False)


def test_trolling_turns_a_contradiction_into_a_bluff():
    adviser = FishAdviser(entries="Pike Cod KD no\nCod Pike KD yes")
    assert "Entry 2 cannot be right" in adviser.message
    adviser.house.switches["trolling"].value = True
    assert adviser.beliefs.holders("KD") == (2,)


def test_it_says_when_to_declare_and_takes_the_declaration():
    taken = "You Pike 3C yes\nYou Pike 4C yes\nCod Pike 5C yes"
    adviser = FishAdviser(entries=taken)
    assert adviser.counsel.move == Declare("low clubs", [0, 0, 0, 2, 2, 0], 0)
    assert "That is certain" in adviser.message
    adviser.declare.click()
    assert adviser.lines[-1] == "You declare low clubs: You, You, You, Cod, Cod, You"
    assert as_set("low clubs") not in adviser.view.sets


def test_renaming_and_clearing_lose_nothing():
    adviser = FishAdviser()
    beliefs = adviser.beliefs
    adviser.players.value = "Me <i> C D E F"
    assert adviser.lines[0].startswith("<i> asks C")
    assert adviser.beliefs == beliefs
    assert "<i> asks" not in adviser.html()
    adviser.clear.click()
    assert not adviser.lines
    adviser.undo.click()
    assert len(adviser.lines) == len(ENTRIES.splitlines())


@pytest.mark.parametrize(
    ("hand", "cause"), [("2C 3C", "the 9 cards"), ("2C 2C", "twice"), ("2X", "not a card")]
)
def test_a_slip_in_the_hand_is_named_and_leaves_no_stale_advice(hand, cause):
    adviser = FishAdviser()
    adviser.dealt.value = hand
    assert cause in adviser.message
    assert adviser.advice.value == adviser.hand.value == ""


def test_a_table_of_eight():
    adviser = FishAdviser(entries="")
    adviser.house.table.value = (8, 48)
    assert "the 6 cards" in adviser.message
    adviser.dealt.value = "2C 3C 4D 5H 9S KS"
    enter(adviser, 7, 6, "AH", hit=True)
    assert adviser.lines == ["Gar asks Bass for A♥: hit"]
