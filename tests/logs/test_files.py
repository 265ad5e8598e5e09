"""The samples are version 1 as it was first written. They must load for ever: never remake them."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from gamelib.logs.files import ENGINES, IN_ROUNDS, gather, load
from gamelib.logs.rounds import basketball_log
from gamelib.matrix.basketball import Endgame
from gamelib.matrix.coaching import Finish

SAMPLES = Path(__file__).with_name("samples")
KINDS = [*IN_ROUNDS, *ENGINES]


def sample(kind):
    return json.loads((SAMPLES / f"{kind}.json").read_text())


def loaded(log):
    return load("game.json", json.dumps(log).encode())


def test_the_samples_in_rounds_hold_what_was_played():
    (pennies,), (kicks,) = (loaded(sample(kind)).plays for kind in ("pennies", "penalties"))
    assert (pennies.chose, pennies.switched, pennies.wins) == (
        (11, 20),
        (16, 19),
        [(2, 11), (3, 9)],
    )
    assert (kicks.chose, kicks.wins, kicks.ideal) == ((4, 12), [(2, 4), (3, 8)], Fraction(3, 7))
    first = loaded(sample("basketball")).plays[0]
    then = {"free_throw": 0.75, "their_free_throw": 0.75, "put_back": 0.1, "shooting_foul": 0.1}
    assert first.game == Endgame(fouls=True, holding=False, **then).game(-3, 3)
    assert (first.chose, first.game.shape) == ((4, 8), (2, 3))


def test_the_card_samples_replay_to_their_results():
    cambio, table, duel = (loaded(sample(kind)) for kind in ENGINES)
    assert (cambio.game.totals, table.game.score, duel.game.shares) == ((32, 13), (2, 7), (1, 0))
    assert (cambio.seat, table.seat, duel.seat) == (0, 0, 1)


@pytest.mark.parametrize("kind", ENGINES)
def test_an_engine_still_writes_version_one(kind):
    written = json.loads(json.dumps(loaded(sample(kind)).game.record()))
    assert written | {"rules": None} == sample(kind) | {"rules": None}


@pytest.mark.parametrize("fouls", [False, True])
def test_a_basketball_log_puts_each_call_in_the_state_where_it_was_made(fouls):
    endgame, luck, finishes, calls = Endgame(fouls=fouls), Random(0), [], {}
    for _ in range(150):
        finishes.append(finish := Finish(endgame, luck))
        while not finish.over:
            state, allowed = (finish.margin, finish.left), endgame.calls(finish.left)
            shot = luck.randrange(len(allowed))
            finish.call(allowed[shot])
            if state[0] <= 0 and endgame.win_chance(*state) and allowed[shot] != "Hold":
                calls.setdefault(state, []).append(shot)
    plays = loaded(basketball_log(endgame, -3, 3, finishes)).plays
    assert [(play.game, [r.own for r in play.rounds]) for play in plays] == [
        (Endgame(fouls=fouls, holding=False).game(*state), shots) for state, shots in calls.items()
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_field_is_refused_or_harmless_and_never_a_crash(kind):
    log, refused = sample(kind), 0
    junk = [None, "x", -1, 1.5, 10**30, [], {}, [[]], [None], [["x", 1, 2]], {"x": "1"}]
    for key in log:
        for damaged in [*(log | {key: j} for j in junk), {k: log[k] for k in log if k != key}]:
            try:
                loaded(damaged)
            except ValueError as error:
                refused += str(error).startswith("game.json: ")
    assert refused > 8 * len(log)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"game": "pennies", "version": 2}', "version 2, and this edition reads version 1"),
        (b'{"game": "basketball", "version": 3}', "reads version 1 or 2"),
        (b'{"game": "chess", "version": 1}', "not a log"),
        (b'{"game": "pennies", "vers', "cut short"),
        (b'{"game": "pennies", "version": 1, "rounds": []}', "before anything was played"),
        (b'{"game": "penalties", "version": 1, "accuracy": "1e999999999"}', "as a fraction"),
        (json.dumps(sample("duel") | {"moves": [6] * 20_001}), "at most 20,000 moves"),
        (json.dumps(sample("cambio") | {"deck": None, "moves": []}), "no list under 'deck'"),
        (json.dumps(sample("fish") | {"hands": None, "moves": []}), "no list under 'hands'"),
        (json.dumps(sample("cambio") | {"names": ["You", 2]}), "name is not text"),
        (json.dumps(sample("cambio") | {"start": {"players": 99}}), "set position"),
        (json.dumps(sample("penalties") | {"rounds": [["Left", "Left", True]]}), "kick 1"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        load("game.json", content)


def test_a_log_survives_a_text_editor():
    text = json.dumps(sample("pennies"), indent=2)
    assert (
        load("a", text.encode("utf-16")) == load("a", text.encode("utf-8-sig")) == load("a", text)
    )


def test_logs_of_one_game_are_joined_and_an_earlier_save_counts_once():
    log = sample("pennies")
    logs = [
        log | {"rounds": log["rounds"][:8]},
        log,
        log | {"rounds": ["TT"] * 5},
        sample("penalties"),
    ]
    plays = gather(play for each in logs for play in loaded(each).plays)
    assert [len(play.rounds) for play in plays] == [25, 12]


@pytest.mark.parametrize("kind", ENGINES)
def test_every_card_game_is_reviewed_in_one_shape(kind, monkeypatch):
    monkeypatch.setattr("gamelib.cambio.review.ROLLOUTS", 20)
    saved = loaded(sample(kind))
    steps = list(saved.judge())
    assert [review.done for review in steps] == sorted(review.done for review in steps)
    numbers = [verdict.number for verdict in steps[-1].verdicts]
    assert steps[-1].finished and numbers and numbers == sorted(set(numbers))
    if kind != "fish":  # where a set may be declared out of turn
        before = (type(saved.game).replay(sample(kind), number - 1) for number in numbers)
        assert {game.turn for game in before} == {saved.seat}

    (unplayed,) = loaded(sample(kind) | {"moves": []}).judge()
    assert unplayed.finished and not unplayed.verdicts
