import numpy as np
import pytest

from recommender.arrays import MANY, highest_first, piecewise


@pytest.mark.parametrize("kind", [np.int64, np.float32])
def test_many_values_keep_the_order_of_their_ties(kind):
    values = np.random.default_rng(0).integers(-50, 50, 2 * MANY).astype(kind)
    assert highest_first(values).tolist() == np.argsort(-values, kind="stable").tolist()


def test_a_piecewise_line_is_what_numpy_interpolates():
    values, knots, heights = np.linspace(0, 6, 61), [1, 2, 4.5], [-0.4, 1, 0.25]
    np.testing.assert_allclose(piecewise(values, knots, heights), np.interp(values, knots, heights))
