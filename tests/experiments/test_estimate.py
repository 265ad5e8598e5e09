import pytest
from scipy.stats import binom

from gamelib.experiments import Estimate


def test_a_proportion_has_the_agresti_coull_interval():
    # By the published formula: (81 + z²/2) / (263 + z²) ± z √(p(1 − p) / (263 + z²)).
    estimate = Estimate.proportion(81, 263)
    assert (estimate.low, estimate.high) == pytest.approx((0.2552, 0.3663), abs=1e-4)


@pytest.mark.parametrize("chance", [0.002, 0.05, 0.5, 0.9])
@pytest.mark.parametrize("trials", [10, 200])
def test_intervals_cover_even_rare_events_and_small_samples(chance, trials):
    covering = [k for k in range(trials + 1) if chance in Estimate.proportion(k, trials)]
    assert binom.pmf(covering, trials, chance).sum() > 0.925


def test_a_mean_has_the_normal_interval():
    estimate = Estimate.mean([1, 3] * 50)
    assert (estimate.value, estimate.error) == pytest.approx((2, 1.96 / 99**0.5), abs=1e-4)


def test_formats():
    estimate = Estimate(0.612, 0.608, 0.616)
    assert str(estimate) == "61.2% ± 0.4%"
    assert f"{2 * estimate:+.3f}" == "+1.224 ± 0.008"
    assert str(estimate * -1) == "−61.2% ± 0.4%"
    assert str(Estimate(0.5, 0.4998, 0.5002)) == "50.00% ± 0.02%"


@pytest.mark.parametrize(("successes", "trials"), [(0, 0), (3, 2), (-1, 2)])
def test_impossible_counts_are_refused(successes, trials):
    with pytest.raises(ValueError, match=r"observation|successes"):
        Estimate.proportion(successes, trials)
