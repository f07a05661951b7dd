import numpy as np
import pytest
from scipy import stats

from recommender.evaluation.estimates import Estimate, mean, ratio, root, share


def test_a_mean_has_students_interval():
    values = [3.0, 4.0, 0.0, 6.0, 5.0, 4.5]
    estimate = mean([*values, np.nan])
    assert estimate.value == 3.75
    assert (estimate.low, estimate.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )


def test_a_ratios_interval_holds_the_truth_95_times_in_100():
    rng = np.random.default_rng(0)
    held = 0
    for _ in range(1000):
        ease = rng.random(300)
        estimate = ratio(rng.binomial(4, 0.6 * ease), rng.binomial(4, 0.4 * ease))
        held += estimate.low <= 1.5 <= estimate.high
    assert 930 <= held <= 970


def test_what_people_have_in_common_cancels_out_of_a_ratio():
    assert ratio([2, 20, 200], [1, 10, 100]) == Estimate(2, 2, 2)


def test_too_little_gives_no_estimate():
    assert mean([]) is mean([1.0]) is mean([np.nan, 1]) is ratio([1, 2], [0, 0]) is None
    assert root(None) is share(None) is None


def test_a_shares_interval_stays_between_0_and_1():
    assert share(mean([0.0, 1.0])) == Estimate(0.5, 0, 1)
