import json
import random
import subprocess
import sys

import pytest

from gamelib.fish.duel.game import DuelGame
from gamelib.kernel.cards import parse
from gamelib.widgets.cards.words import YOUR_NAME
from gamelib.widgets.duel.table import SOLVER, PlayTheDuel
from gamelib.widgets.duel.words import last_move


def finish(table, rng):
    while not table.game.over:
        rng.choice([button for button in table.buttons.values() if not button.disabled]).click()
        assert table.failure is None


def test_any_way_of_playing_ends_in_a_review():
    table, rng = PlayTheDuel(), random.Random(0)
    for duels in range(1, 31):
        finish(table, rng)
        assert table.seat == (duels + 1) % 2
        assert len(table.results) == duels and table.results[-1] == ("you win" in table.message)
        assert duels == 1 or f"won {sum(table.results)} of {duels} games." in table.message
        assert "Looking back" in table.story.value
        assert all(button.disabled for button in table.buttons.values())
        table.again.click()


def test_the_solvers_hand_stays_hidden_until_the_end():
    pages = []
    for hand in ["3H"], ["5H", "6H"]:
        table = PlayTheDuel()
        table.game = DuelGame(deal=[hand, ["2H"]], names=(SOLVER, YOUR_NAME))
        table.game.play("3H")
        table.refresh()
        table.saved.show("")
        pages.append(table.html())
    assert pages[0] == pages[1] and "troll" not in pages[0]


def saved(deal, moves, names=(SOLVER, YOUR_NAME)):
    record = DuelGame(deal=deal, names=names).record() | {"moves": [parse(m) for m in moves]}
    return json.dumps(record).encode()


def test_a_loaded_duel_shows_the_bluff_and_the_slip():
    table = PlayTheDuel()
    table.load("duel.json", saved([["3H"], ["2H"]], ["3H", "3H"]))
    table.refresh()
    assert "A bluff! Here it trolls 13% of the time." in table.story.value
    assert "cost nothing" in table.message
    # A troll with five cards throws away a certain win.
    hands = [["2H", "3H", "4H", "5H", "6H"], ["7H"]]
    table.load("duel.json", saved(hands, ["2H"], names=(YOUR_NAME, SOLVER)))
    finish(table, random.Random(0))
    assert "Your chance: 44%. Better: Ask for 7♥. Cost: 56.3 points." in table.story.value


@pytest.mark.parametrize(
    "content",
    [
        b"not JSON",
        b"[]",
        saved([["3H"], ["2H"]], [], names=("A", "B")),
        saved([["3H", "4H", "5H", "6H", "7H"], ["2H"]], ["3H"]),
    ],
)
def test_a_bad_file_leaves_the_duel_as_it_was(content):
    table = PlayTheDuel()
    game = table.game
    with pytest.raises(ValueError):
        table.load("duel.json", content)
    assert table.game is game


def test_the_experiments_need_no_solver():
    code = (
        "import os, sys; os.environ['NUMBA_DISABLE_JIT'] = '1';"
        "from gamelib.widgets.duel.miss import ReadTheMiss; ReadTheMiss().back.click();"
        "from gamelib.widgets.duel.habits import BestReply; BestReply();"
        "from gamelib.widgets.duel.table import PlayTheDuel;"
        "from gamelib.fish.duel.review import judge;"
        "list(judge(PlayTheDuel().game));"
        "assert not {'numpy', 'highspy', 'scipy', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_miss_and_a_free_take_are_explained():
    game = DuelGame(deal=[["2H", "3H"], ["4H", "5H"]], names=(YOUR_NAME, SOLVER))
    for card in ("4H", "7H"):
        game.play(card)
    assert last_move(game, 0) == (
        "You ask for 7♥: a miss. That card is in neither hand. "
        "The solver takes back 4♥ for free, having seen what you won."
    )
    # The other player cannot tell a card in neither hand from a troll.
    assert "neither" not in last_move(game, 1)
