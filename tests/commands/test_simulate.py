import json
import os
import signal
import subprocess
import sys
import time

import pytest

from gamelib.cambio import Match, Rules
from gamelib.cli import main
from gamelib.experiments import simulate

MINE = """
from gamelib.cambio import Move, Phase

def hasty(view):
    if view.phase == Phase.TURN and view.caller is None and view.random() < 0.5:
        return Move.call()
    return view.legal_moves()[-1]

def broken(view):
    return 1 / 0

def cheating(view):
    return Move.keep(9)

def quitting(view):
    raise SystemExit

from os import _exit

def vanishing(view):
    _exit(0)

def stalling(view):
    return next(move for move in view.legal_moves() if move != Move.call())
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "typo.py").write_text("def f(view:\n")
    (tmp_path / "script.py").write_text("import os\nos._exit(0)\n")

    def run(line, *more):
        status = main(["simulate", *line.split(), *more])
        return status, *capsys.readouterr()

    return run


def test_json_follows_the_order_of_the_strategies_and_the_rules(command):
    line = "cambio --strategies random,guide,cautious --games 3,000 --seed 4 --json"
    status, out, err = command(line, "--rule", "sticking=off", "--rule", "Penalty-Cards = 2")
    rules = Rules(sticking=False, penalty_cards=2)
    expected = simulate(Match(["random", "guide", "cautious"], rules), 3000, seed=4, workers=1)
    report = json.loads(out)
    assert (status, report["games"], report["interrupted"]) == (0, 3000, False)
    assert "Played" not in err
    assert report["results"] == expected.to_json()["results"]
    assert [row["strategy"] for row in report["results"]] == ["random", "guide", "cautious"]
    assert sum(row["win_rate"] for row in report["results"]) == pytest.approx(1)


def test_the_table_says_when_games_are_rounded_up(command):
    _, out, err = command("cambio --games 11", "--strategies", "Guide, guide")
    assert out.splitlines()[1].split()[:2] == ["guide", "50.00%"]
    assert "Played 12 games" in err


def test_fish_has_one_result_a_team(command):
    _, out, _ = command(
        "fish --strategies convention,random --games 40 --rule trolling=true --json"
    )
    report = json.loads(out)
    assert report["rules"]["trolling"] is True
    assert report["results"][0]["win_rate"] > 0.8 > 0.2 > report["results"][1]["win_rate"]


def test_a_readers_strategy_plays_the_same_games_on_any_number_of_workers(command):
    line = "cambio --strategies mine.py:hasty,guide --games 60 --json --workers"
    alone, shared = command(line, "1"), command(line, "2")
    assert alone[:2] == shared[:2]
    assert json.loads(alone[1])["results"][0]["strategy"] == "hasty"


def test_the_round_limit_is_said_beside_the_win_rates(command):
    line = "cambio --strategies mine.py:stalling,mine.py:stalling --games 4 --rule sticking=off"
    assert command(line)[1].splitlines()[4].startswith("4 of the 4 games reached the round limit")
    assert "4 of the 4 games" in json.loads(command(line, "--json")[1])["notes"][0]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_each_file_imports_its_own_neighbours(command, tmp_path, workers):
    for student, choice in ("ann", "-1"), ("bob", "0"):
        folder = tmp_path / student
        (folder / "tools").mkdir(parents=True)
        (folder / "tools" / "late.py").write_text(f"CHOICE = {choice}")
        (folder / "helper.py").write_text(
            "def pick(moves):\n    from tools.late import CHOICE\n    return moves[CHOICE]"
        )
        (folder / "bot.py").write_text(
            "import helper\ndef play(view):\n    return helper.pick(view.legal_moves())"
        )
    line = "cambio --strategies ann/bot.py:play,bob/bot.py:play --games 20 --json --workers"
    match = Match([lambda view: view.legal_moves()[-1], lambda view: view.legal_moves()[0]])
    assert json.loads(command(line, workers)[1])["counters"] == match.play(0, 0, 10).counters


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cambio --strategies guide,gide", "random, cautious"),
        ("cambio --strategies guide", "2 to 8 players"),
        ("fish --strategies random,gide", "convention"),
        ("cambio --strategies guide,guide --rule trolling=true", "sticking=true"),
        ("cambio --strategies guide,guide --rule powers=maybe", "true or false"),
        ("cambio --strategies guide,guide --rule powers", "as in --rule powers=true"),
        ("cambio --strategies guide,guide --rule penalty_cards=x", "a whole number"),
        ("cambio --strategies guide,guide --rule powers=on --rule powers=off", "two different"),
        ("cambio --strategies guide,guide --workers 0", "workers must be"),
        ("cambio --strategies guide,mine.py", "mine.py:my_strategy"),
        ("cambio --strategies guide,yours.py:f", "no file yours.py"),
        ("cambio --strategies guide,mine.py:slow", "hasty, broken"),
        ("cambio --strategies guide,mine.py:broken", "mine.py, line 10: ZeroDivisionError"),
        ("cambio --strategies guide,mine.py:cheating", "cheating played Move.keep(9)"),
        ("cambio --strategies guide,typo.py:f", "SyntaxError"),
        ("cambio --strategies guide,mine.py:quitting", "mine.py, line 16: it tried to end"),
        ("cambio --strategies guide,mine.py:vanishing", "mine.py, line 21: it tried to end"),
        ("cambio --strategies guide,script.py:f", "script.py, line 2: it tried to end"),
    ],
)
def test_a_slip_is_named(command, line, cause):
    status, out, err = command(line, "--games", "10")
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_reports_what_there_is(tmp_path, workers):
    # The strategy marks each of its moves in a file, from whichever process plays it.
    moves = tmp_path / "moves"
    moves.touch()
    (tmp_path / "marking.py").write_text(
        "def play(view):\n"
        "    with open('moves', 'a') as moves:\n"
        "        moves.write('.')\n"
        "    return view.legal_moves()[0]\n"
    )
    script = "import sys; from gamelib.cli import main; sys.exit(main())"
    line = (
        f"simulate cambio --strategies marking.py:play,guide --games 1e9 --json --workers {workers}"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", script, *line.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while moves.stat().st_size < 300 and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to its workers too
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    report = json.loads(out)
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert f"Stopped after {report['games']:,} of 1,000,000,000 games" in err
    assert "Traceback" not in err
