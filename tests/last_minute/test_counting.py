"""Counting from files, and the command. The games are made up, or simulated by the model."""

import gzip
import json
from random import Random

import pytest

from gamelib.cli import main
from gamelib.last_minute.counting import count_rates
from gamelib.last_minute.ending import Ending
from gamelib.last_minute.events import read_events
from gamelib.last_minute.findings import findings
from gamelib.last_minute.habits import Habits
from gamelib.last_minute.possessions import possessions
from gamelib.last_minute.rates import nba_rates, nba_study
from gamelib.last_minute.solution import LastMinute, State
from gamelib.last_minute.study import study

HEADER = "game_id,season,period,seq,seconds_left,side,event,ft_number,ft_of,"
HEADER += "home_score,away_score,winner\n"
GAME = f"""{HEADER}1,a,4,1,30,away,two_made,,,50,52,home
1,a,4,2,28,home,timeout,,,50,52,home
1,a,4,3,20.5,home,two_made,,,52,52,home
1,a,4,4,20.5,away,foul_shooting,,,52,52,home
1,a,4,5,20.5,home,ft_made,1,1,53,52,home
1,a,4,6,9,away,three_missed,,,53,52,home
1,a,4,7,7,home,rebound_def,,,53,52,home
1,a,4,8,5,away,foul_nonshooting,,,53,52,home
1,a,4,9,5,home,ft_missed,1,2,53,52,home
1,a,4,10,5,home,ft_made,2,2,54,52,home
1,a,4,11,0,,period_end,,,54,52,home
"""


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "events.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def test_one_game_by_hand(saved):
    runs = read_events(saved(GAME))
    starts = [(p.margin, p.seconds, p.won, p.throws) for p in possessions(runs)]
    assert starts == [(-2, 30, True, 0), (-1, 20.5, False, 0), (1, 7, True, 2), (-2, 5, False, 0)]
    counts = count_rates(runs)
    named = [counts[name] for name in ("two", "three", "and_one", "rebound", "catch")]
    assert named == [(2, 2), (0, 1), (1, 2), (0, 1), (1, 2)]
    assert findings(runs)["down by two, shots with 24 s or less"]["won after making a two"] == (
        1,
        1,
    )


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(GAME.encode()),
        GAME.replace("20.5", "2.05E+01"),
        GAME.replace(",", ";").replace("20.5", "20,5"),
        "Our season\n\n" + GAME.upper().replace("SECONDS_LEFT", "Seconds left"),
        HEADER + "\n".join(GAME.splitlines()[:0:-1]),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved, content):
    assert read_events(saved(content)) == read_events(saved(GAME))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GAME.replace("winner", "victor"), "column headed winner"),
        (GAME.replace("three_missed", "dunk"), "row 7, column 7: event is 'dunk'"),
        (GAME.replace(",30,", ",0:30,"), "seconds_left is '0:30'"),
        (GAME + GAME.splitlines()[1], "already have event 1"),
        (gzip.compress(GAME.encode())[:-20], "cut short"),
        (HEADER, "no events"),
    ],
)
def test_a_bad_file_names_its_fault(saved, content, cause):
    with pytest.raises(ValueError, match=cause):
        read_events(saved(content))


def test_the_rates_of_simulated_seasons_are_found_again(saved):
    team = nba_rates(two=0.4, three=0.4, free_throw=0.6, rebound=0.2, guarding=0, catch=0.5)
    both = Habits(three=lambda margin, seconds: 0.5)
    solution = LastMinute(team, team, timeouts=1, habits=both, their_habits=both)
    random, rows = Random(0), []
    for game in range(600):
        ending = Ending(solution, State(random.randint(-3, 3), 60), random)
        winner = "home" if ending.finish() else "away"
        for seq, event in enumerate(ending.events):
            side, throw = "home" if event.ours else "away", event.throw or ("", "")
            cells = game, game % 2, 4, seq, event.seconds, side, event.kind, *throw
            rows.append(",".join(map(str, (*cells, 100 + event.margin, 100, winner))))
    found = study(read_events(saved(HEADER + "\n".join(rows))), hold_out="1")
    for name in "two", "three", "free_throw", "rebound", "turnover", "catch", "steal", "and_one":
        successes, trials = found["rates"][name]
        assert abs(successes / trials - getattr(team, name)) < 1.5 / trials**0.5, name
    assert found["forecasts"]["games"] <= 300
    assert found["forecasts"]["brier"]["model"][0] < 0.2


def test_the_stored_forecasts_beat_the_plain_curve_and_match_the_better_one():
    less = nba_study()["forecasts"]["model less"]
    assert less["logistic"][2] < 0
    assert less["logistic with product"][1] < 0 < less["logistic with product"][2]


def test_the_command_gives_each_team_its_own_rates(capsys):
    def chance(*options):
        assert main(["basketball", "--margin=-2", "--seconds", "20", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)["win_chance"]

    assert chance("--their-free-throw", "0.95") < chance() < chance("--three", "45%")
    assert chance() == LastMinute().win_chance(State(-2, 20))


def test_the_command_says_when_a_file_has_too_few_cases(saved, capsys):
    assert main(["basketball", "--events", str(saved(GAME)), "--count"]) == 0
    printed = capsys.readouterr()
    assert "2/2" in printed.out and "The NBA's rate stands in" in printed.err
    assert main(["basketball", "--events", str(saved(GAME)), "--count", "--hold-out", "b"]) == 2
    assert "Its seasons are: a" in capsys.readouterr().err
