import json
import re

import pytest

from gamelib.fish import Ask, Fish, Rules
from gamelib.fish.sets import SETS
from gamelib.fish.strategies import convention
from gamelib.widgets.fish_replay.replay import ONLOOKER, FishReplay


def cells(grid):
    """The text and the classes of a grid's cells, by player."""
    return {
        name: re.findall(r'<td(?: class="([^"]*)")?[^>]*>([^<]*)</td>', row)
        for name, row in re.findall(r'<th scope="row".*?>(.*?)</th>(.*?)</tr>', grid)
    }


@pytest.fixture
def trolled():
    game = Fish(Rules(trolling=True), seed=7, first=0)
    for move in (Ask(3, "JD"), Ask(1, "9D"), Ask(0, "2H")):
        game.play(move)
    return game


def test_it_opens_at_a_troll_and_each_seat_sees_it_differently(trolled):
    replay = FishReplay(trolled)
    assert (replay.trolls, replay.move.value) == ([2], 2)
    assert "It is a troll" in replay.message
    nine = SETS[3].index(trolled.history[1].card)
    assert cells(replay.focus.value)["Player 1"][nine] == ("is-sure is-true", "✓")
    replay.seat.value = 2
    column = {name: row[nine] for name, row in cells(replay.focus.value).items()}
    assert column["Player 2"] == column["Player 3"] == ("", "")
    assert column["Player 1"][0] == "is-open is-true"
    assert sum(int(text or 0) for _, text in column.values()) == pytest.approx(100, abs=2)


def test_stepping_stops_at_both_ends(trolled):
    replay = FishReplay(trolled.record())
    for button, end in ((replay.later, 3), (replay.earlier, 0)):
        for _ in range(4):
            button.click()
        assert replay.move.value == end
    assert "can place 9 of the 54" in replay.message


def test_no_moment_of_the_example_rules_out_the_truth():
    replay = FishReplay()
    for seat in (3, ONLOOKER):
        replay.seat.value = seat
        for move in [*range(0, len(replay.moments), 7), len(replay.moments) - 1]:
            replay.move.value = move
            assert replay.failure is None
            for holder, hand in enumerate(replay.moments[move].hands):
                assert all(replay.beliefs.chance(card, holder) > 0 for card in hand)
    assert "The game ends" in replay.message


def test_a_loaded_game_replaces_it_and_its_names_stay_text():
    names = ["<script>", *"BCDEFGH"]
    game = Fish(Rules(players=8, cards=48), names=names).play_out([convention, convention])
    replay = FishReplay()
    replay.load("game.json", json.dumps(game.record()).encode())
    replay.later.click()
    assert len(replay.moments) == len(game.history) + 1
    assert "<script>" not in replay.html()
    assert "Next troll" not in replay.html()
    with pytest.raises(ValueError, match="damaged"):
        replay.load("bad.json", b'{"game": "fish", "version": 1}')
    assert replay.game.history == game.history


def test_a_new_game_is_played_to_the_end_under_the_same_rules(trolled):
    replay = FishReplay(trolled)
    replay.another.click()
    assert replay.game.over
    assert (replay.game.rules, replay.move.value) == (trolled.rules, 0)
