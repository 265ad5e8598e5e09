import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from scipy.stats import sem

from gamelib.experiments import (
    WIN,
    Interrupted,
    Paired,
    Result,
    Tally,
    Unfinished,
    compare,
    pools,
    score_sheet,
    sharpen,
    simulate,
)

PLUS_ONE = 23.5 / 36  # 21 of the 36 rolls win, and 5 tie
PLUS_TWO = 28 / 36  # 26 win, and 4 tie


def shares(match, deals, seed=0):
    return np.array([match.scores(seed, deal)[0] for deal in range(deals)]) / (2 * WIN)


def test_the_deal_is_the_unit_of_the_interval(dice):
    result, by_deal = simulate(dice(), 20_000, workers=1), shares(dice(), 10_000)
    rate = result.win_rate("plus 1")
    assert rate.value == pytest.approx(by_deal.mean())
    assert rate.error == pytest.approx(1.96 * sem(by_deal), rel=0.02)
    assert result.counters == {"rolls": 20_000, "never": 0}
    assert result.difference(0, 1).value == pytest.approx(2 * rate.value - 1)


def test_about_nineteen_intervals_in_twenty_hold_the_truth(dice):
    runs = [simulate(dice(), 600, seed, workers=1) for seed in range(200)]
    assert 182 <= sum(PLUS_ONE in run.win_rate() for run in runs) <= 198


def test_a_comparison_is_paired_deal_by_deal(dice):
    gain = compare(dice(2), dice(1), 20_000, workers=1)
    by_deal = shares(dice(2), 10_000) - shares(dice(1), 10_000)
    assert gain.value == pytest.approx(by_deal.mean())
    assert gain.error == pytest.approx(1.96 * sem(by_deal), rel=0.04)
    assert PLUS_TWO - PLUS_ONE in gain


def test_matches_of_different_sizes_cannot_be_paired(dice):
    other = dice()
    other.rotations = 3
    with pytest.raises(ValueError, match="as many players"):
        Paired(dice(), other)


def test_sides_with_one_name_are_pooled_and_names_stay_text():
    tally = Tally.of([[WIN, 2 * WIN, 0], [0, WIN, 2 * WIN]])
    result = Result(("<b>", "guide", "guide"), 3, 0, tally)
    assert result.win_rate("guide").value == pytest.approx(5 / 12)
    assert "<b>" not in result._repr_html_()
    with pytest.raises(ValueError, match="<b>, guide, guide"):
        result.win_rate("best")


def test_a_sheet_an_array_and_a_list_tally_alike():
    rows, sheet = [[840, 0], [420, 420], [0, 840]], score_sheet(3, 2)
    for row, points in zip(sheet, rows, strict=True):
        row[0], row[1] = points
    array = np.array(rows)
    assert Tally.of(sheet) == Tally.of(rows) == Tally.of(array)
    assert np.array_equal(Tally.of(sheet).products, array.T @ array)


def test_one_seed_gives_one_result_on_any_number_of_workers(dice):
    alone = simulate(dice(), 9_001, seed=5, workers=1)
    assert alone.games == 9_002
    assert simulate(dice(), 9_001, seed=5, workers=2) == alone
    assert simulate(dice(), 9_001, seed=5, workers=3) == alone
    assert simulate(dice(), 9_001, seed=6, workers=1).tally != alone.tally


def test_a_long_job_spreads_over_the_cores_by_default(dice, tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "WORTH_SHARING", 0.1)
    monkeypatch.setattr(pools.loky, "cpu_count", lambda: 2)
    simulate(dice(pause=0.005, on_batch=lambda *_: (tmp_path / str(os.getpid())).touch()), 400)
    assert {path.name for path in tmp_path.iterdir()} - {str(os.getpid())}


def test_an_estimate_sharpens_to_the_full_result(dice):
    steps = list(sharpen(dice(), 4_000, seed=2, seconds=0))
    assert steps[0].win_rate().error > 10 * steps[-1].win_rate().error
    assert steps[-1] == simulate(dice(), 4_000, seed=2, workers=1)


def test_a_browser_needs_no_numpy_progress_bar_or_processes():
    script = """
import sys
from gamelib.experiments import *
class Even:
    names, rotations = "ab", 1
    def play(self, seed, first_deal, deals):
        sheet = score_sheet(deals, 2)
        for row in sheet:
            row[0] += WIN
        return Tally.of(sheet)
sys.platform = "emscripten"
assert simulate(Even(), 50) == list(sharpen(Even(), 50))[-1]
assert compare(Even(), Even(), 50).value == 0
print(*{"numpy", "numba", "tqdm", "loky", "multiprocessing"} & set(sys.modules))
"""
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert not subprocess.check_output([sys.executable, "-c", script], env=environment).strip()


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupted_run_is_exactly_a_shorter_run(dice, workers):
    def interrupt(first_deal, deals):
        if first_deal > 100:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        simulate(dice(on_batch=interrupt), 10**9, workers=workers)
    partial = stop.value.result
    assert partial == simulate(dice(), partial.games, workers=1)


def test_memory_does_not_grow_with_the_games():
    class Instant:
        names, rotations = "ab", 1

        def play(self, seed, first_deal, deals):
            return Tally.of(score_sheet(deals, 2))

    def peak(games):
        tracemalloc.start()
        try:
            simulate(Instant(), games, workers=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(300_000) * 1.5 > peak(30_000_000) < 3_000_000


def test_a_worker_that_dies_is_reported(dice):
    crashing = dice(
        on_batch=lambda first_deal, _: first_deal > 20 and signal.raise_signal(signal.SIGKILL)
    )
    with pytest.raises(Unfinished, match="worker died") as stop:
        simulate(crashing, 1000, workers=2)
    assert stop.value.result == simulate(dice(), stop.value.result.games, workers=1)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("ending", ["sys.exit()", "os._exit(0)"])
def test_a_strategy_that_exits_gets_an_error(dice, workers, ending):
    leaving = dice(on_batch=lambda first_deal, _: first_deal and exec(f"import os, sys; {ending}"))
    real = os._exit
    with pytest.raises(ValueError, match="a strategy tried to end the program"):
        simulate(leaving, 100, workers=workers)
    assert os._exit is real


def test_games_that_a_rule_ended_are_said_with_the_result():
    def result(counters):
        return Result(("a", "b"), 2, 0, Tally.of([[WIN, WIN]] * 5, counters))

    stalled = result({"round limit": 9, "moves": 3})
    for text in (
        repr(stalled).split("\n\n")[1],
        stalled._repr_html_(),
        stalled.to_json()["notes"][0],
    ):
        assert "9 of the 10 games reached the round limit" in text
        assert "more about that rule" in text
    assert result({"stalemates (2)": 1}).notes == [
        "1 of the 10 games of match 2 reached a stalemate, and was finished by forced declarations."
    ]
    assert result({"round limit": 0, "stalemates": 0}).notes == []


def test_a_strategy_that_cannot_travel_says_so(dice):
    match = dice()
    match.lock = threading.Lock()
    with pytest.raises(ValueError, match="use one worker"):
        simulate(match, 100, workers=2)


@pytest.mark.parametrize(
    "bad", [{"games": 0}, {"games": 2.5}, {"games": 10**13}, {"seed": -1}, {"workers": 0}]
)
def test_bad_numbers_are_named(dice, bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be a whole number"):
        simulate(dice(), **{"games": 10} | bad)
