import pytest

from gamelib.experiments.batches import Batches


def lengths(seconds_for, deals):
    """The seconds that each batch lasts, when a tenth of a second is asked for."""
    batches, found = Batches(None, 0, deals, 0.1), []
    while batches.left:
        batch = batches.take()
        found.append(seconds_for(batch))
        batches.time(batch.deals, found[-1])
    return found


def test_batches_last_as_long_as_asked_even_after_a_first_that_compiled():
    found = lengths(lambda batch: batch.deals * 1e-4 if batch.first_deal else 17, 100_000)
    assert max(found[1:]) == pytest.approx(0.1, rel=0.01)


def test_a_slow_start_to_each_batch_does_not_shrink_them_to_nothing():
    found = lengths(lambda batch: 0.15 + batch.deals * 1e-4, 100_000)
    assert sum(found) < 1.5 * 10  # the deals themselves take ten seconds
