import numpy as np
import pytest

from gamelib.experiments.learning import improve, settled


def test_a_step_follows_the_true_gains_however_features_are_scaled_or_related():
    traces = np.random.default_rng(0).normal(size=(4000, 2)) @ [[1, 9], [0, 4]]
    step = improve(np.zeros(2), traces, traces @ [2, -0.1], stride=0.5)
    assert step[0] / step[1] == pytest.approx(-20, rel=0.05)
    assert np.std(traces @ step) == pytest.approx(0.5, rel=0.05)


def test_with_nothing_gained_nothing_moves():
    assert improve(np.ones(2), np.eye(2), np.zeros(2), stride=1).tolist() == [1, 1]


def test_the_answer_is_the_mean_of_the_last_steps():
    path = [np.array([value]) for value in (9.0, 1.0, 2.0)]
    assert [settled(path, last).item() for last in (0, 1, 2)] == [2, 2, 1.5]
