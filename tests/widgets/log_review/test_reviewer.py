import json
import re
from base64 import b64decode
from fractions import Fraction
from pathlib import Path

import pytest

from gamelib.widgets.log_review import ReviewMyPlay
from gamelib.widgets.mixed.pennies import BeatTheSpotter
from gamelib.widgets.mixed.shootout import TakeThePenalties
from gamelib.widgets.players.fake_coin import FakeACoin
from gamelib.widgets.winning_time.comeback import CoachTheComeback
from gamelib.widgets.winning_time.last_shot import CoachTheLastShot
from tests.widgets.using import press

SAMPLES = Path(__file__).parents[2] / "logs" / "samples"


def sample(kind):
    return f"{kind}.json", (SAMPLES / f"{kind}.json").read_bytes()


def hand_in(review, *files):
    number = int(re.search(r'type="file" data-widget="(\d+)"', review.html())[1])
    review.markup.use(number, [{"name": name, "content": content} for name, content in files])
    assert review.failure is None
    return review


def test_the_example_is_called_simulated_in_every_report_and_makes_way():
    review = ReviewMyPlay()
    for label in review.reports:
        review.which.value = label
        assert review.message.startswith("Simulated")
    assert list(hand_in(review, sample("pennies")).reports) == ["Matching pennies"]
    assert review.message == "Matching pennies, 20 rounds: the test of pattern failed."
    assert "Switches: 16, where a shuffle would make about 10. That is too many." in review.html()
    press(review, "Start again")
    assert review.message.startswith("Simulated class")


@pytest.mark.parametrize(
    ("table", "button", "opening"),
    [
        (BeatTheSpotter, "heads", "Matching pennies, 2 rounds"),
        (TakeThePenalties, "left", "Penalties, 2 rounds"),
        (CoachTheLastShot, "two", "Basketball: down by 2, last shot, 2 rounds"),
        (CoachTheComeback, "three", "Basketball: down by 3, 3 possessions left, 1 round"),
    ],
)
def test_what_a_table_saves_is_reviewed(table, button, opening):
    played = table()
    for _ in range(2):
        if not getattr(played, button).disabled:
            getattr(played, button).click()
    log = b64decode(re.search('base64,([^"]*)', played.saved.value)[1])
    assert hand_in(ReviewMyPlay(), ("log.json", log)).message.startswith(opening)


@pytest.mark.parametrize(
    ("kind", "costliest"),
    [("cambio", "Stick your Q♣"), ("duel", "Ask for 4♥"), ("fish", "Ask ")],
)
def test_a_card_game_shows_its_costliest_decision_first(kind, costliest):
    review = hand_in(ReviewMyPlay(), sample(kind))
    assert f"The costliest was “{costliest}" in review.message
    sizes = [slip.cost for slip in review.reviews[kind].review.slips]
    assert sizes == sorted(sizes, reverse=True)


def test_a_bad_file_is_named_and_the_others_are_kept():
    review = hand_in(ReviewMyPlay(), sample("duel"), ("cat.png", b"\0\0\0"), sample("penalties"))
    assert review.message.startswith("cat.png: the file is not text")
    assert set(review.reports) == {"Penalties", "Duel: 1 game"}


def test_a_file_counts_once_and_a_namesake_is_kept():
    name, content = sample("duel")
    log = json.loads(content)
    shorter = json.dumps(log | {"moves": log["moves"][:2]}).encode()
    review = hand_in(ReviewMyPlay(), (name, content), (name, content), (name, shorter))
    assert list(review.reports) == ["Duel: 2 games"]


def test_a_duel_under_other_rules_is_explained():
    log = json.loads(sample("duel")[1])
    other = log | {"rules": log["rules"] | {"trolling": "none"}, "moves": []}
    review = hand_in(ReviewMyPlay(), ("a.json", json.dumps(other).encode()))
    assert "a.json cannot be reviewed: only a duel of six cards" in review.message


def test_a_pasted_name_stays_text_and_the_accuracy_changes_the_game():
    review = ReviewMyPlay()
    review.pasted.value = "<img src=x>,Jo\nL,R\nR,R"
    assert "<img" not in review.html()
    review.accuracy.value = Fraction(1, 2)
    review.which.value = "Pasted sheet: <img src=x>"
    assert "<img" not in review.html()
    assert "equilibrium’s 33%" in review.html()


@pytest.mark.parametrize(
    ("coins", "words"),
    [
        ("h t" * 5, "10 so far"),
        ("HHTHT" * 12, "too many. Caught!"),
        ("HHHHHHTTTTTT" * 5, "too few. Caught!"),
        ("HHHHHHHHTHHHHHHHTTHH" * 3, "too lopsided"),
        ("HHTT" * 15, "You pass."),
        ("HTX", "Toss 3 is 'X'"),
    ],
)
def test_a_made_up_coin_is_judged(coins, words):
    fake = FakeACoin()
    fake.typed.value = coins
    assert words in fake.message


def test_a_name_cannot_open_a_formula():
    review = ReviewMyPlay()
    review.pasted.value = "\\(x\\),$y$\nH,T\nT,T"
    assert len(review.reports) == 3
    assert not re.search(r"\\\(|\$y", review.report.value)


def test_a_bad_sheet_clears_the_old_report():
    review = ReviewMyPlay()
    review.pasted.value = "Ana,Ben\nH,T\nT,T"
    assert "Ana" in review.report.value
    review.pasted.value = "Ana,Ben\nH,T\nT,Y"
    assert "row 3, column 2" in review.message
    assert not review.report.value and not review.reports


def test_a_tap_chooses_a_reading_of_each_file_and_the_choice_lasts():
    files = ("a.txt", b"Keeper first\nLR\nRR"), ("b.txt", b"Keeper first\nLR\nRR\nLL")
    review = hand_in(ReviewMyPlay(), *files)
    assert review.message.startswith("b.txt: No heading") and not review.report.value
    review.notice.widget.children[2].click()
    assert review.message.startswith("a.txt: No heading gives the roles")
    review.notice.widget.children[2].click()
    review.accuracy.value = Fraction(1, 2)
    assert [played.own for played in review.reports["a.txt: Keeper"].rounds] == [0, 1]
    assert len(review.reports["b.txt: Keeper"].rounds) == 3
    assert not review.notice.buttons
