import json
import re

import pytest

from gamelib.fish import Ask, Fish, Rules
from gamelib.fish.sets import SETS
from gamelib.fish.strategies import convention
from gamelib.widgets.fish_replay import FishReplay
from gamelib.widgets.fish_replay.viewer import ONLOOKER
from tests.widgets.using import press, reloaded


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
    assert (replay.viewer.trolls, replay.viewer.move.value) == ([2], 2)
    assert "It is a troll" in replay.message
    nine = SETS[3].index(trolled.history[1].card)
    assert cells(replay.viewer.focus.value)["Player 1"][nine] == ("is-sure is-true", "✓")
    replay.viewer.seat.value = 2
    column = {name: row[nine] for name, row in cells(replay.viewer.focus.value).items()}
    assert column["Player 2"] == column["Player 3"] == ("", "")
    assert column["Player 1"][0] == "is-open is-true"
    assert sum(int(text or 0) for _, text in column.values()) == pytest.approx(100, abs=2)


def test_stepping_stops_at_both_ends(trolled):
    replay = FishReplay(trolled.record())
    for button, end in ((replay.viewer.later, 3), (replay.viewer.earlier, 0)):
        for _ in range(4):
            button.click()
        assert replay.viewer.move.value == end
    assert "can place 9 of the 54" in replay.message


def test_no_moment_of_the_example_rules_out_the_truth():
    replay = FishReplay()
    for seat in (3, ONLOOKER):
        replay.viewer.seat.value = seat
        for move in [*range(0, len(replay.viewer.moments), 7), len(replay.viewer.moments) - 1]:
            replay.viewer.move.value = move
            assert replay.failure is None
            for holder, hand in enumerate(replay.viewer.moments[move].hands):
                assert all(replay.viewer.beliefs.chance(card, holder) > 0 for card in hand)
    assert "The game ends" in replay.message


def test_a_loaded_game_replaces_it_and_its_names_stay_text():
    names = ["<script>", *"BCDEFGH"]
    game = Fish(Rules(players=8, cards=48), names=names).play_out([convention, convention])
    replay = FishReplay()
    replay.load("game.json", json.dumps(game.record()).encode())
    replay.viewer.later.click()
    assert len(replay.viewer.moments) == len(game.history) + 1
    assert "<script>" not in replay.html()
    assert "Next troll" not in replay.html()
    with pytest.raises(ValueError, match="damaged"):
        replay.load("bad.json", b'{"game": "fish", "version": 1}')
    assert replay.viewer.game.history == game.history


def test_a_new_game_is_played_to_the_end_under_the_same_rules(trolled):
    replay = FishReplay(trolled)
    replay.another.click()
    assert replay.viewer.game.over
    assert (replay.viewer.game.rules, replay.viewer.move.value) == (trolled.rules, 0)


def test_the_game_and_the_place_in_it_outlast_a_reload_and_another_file(trolled):
    replay = FishReplay(Fish())
    replay.picker.receive([("game.json", json.dumps(trolled.record()).encode())])
    replay.viewer.move.value, replay.viewer.seat.value = 3, ONLOOKER
    message = replay.message
    replay = reloaded(replay, FishReplay(Fish()))
    assert replay.message == message
    replay.picker.receive([("game.json", json.dumps(Fish(seed=1).record()).encode())])
    press(replay, "Undo")
    assert replay.message == message
