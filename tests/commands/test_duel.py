import json

import pytest

from gamelib.cli import main


def test_json(capsys):
    assert main(["duel", "--cards", "3", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["value"] == 0.7 and report["exploitability"] < 1e-12
    assert report["opening"]["1"]["troll"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("cards", "23456")
@pytest.mark.parametrize("rule", ["none", "both", "first", "Second"])
def test_every_size_and_rule_is_described(capsys, cards, rule):
    assert main(["duel", "--cards", cards, "--trolling", rule]) == 0
    assert "Opening question" in capsys.readouterr().out


def test_ranges_and_the_real_deal(capsys):
    assert main(["duel", "--cards", "3", "--deal", "real", "--ranges"]) == 0
    printed = capsys.readouterr().out
    assert "real deal" in printed and "0.0% to 25.9%" in printed


@pytest.mark.parametrize(("cards", "message"), [("7", "out of reach"), ("-1", "at least 2")])
def test_a_size_out_of_reach_is_refused(capsys, cards, message):
    assert main(["duel", "--cards", cards]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
