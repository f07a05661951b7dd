import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender import Ratings
from recommender.evaluation.parts import UNKNOWN
from recommender.evaluation.ratings.folds import Fold, training_masks


@given(count=st.integers(1, 60), seed=st.integers(0, 9))
def test_each_rating_is_left_out_exactly_once(count, seed):
    ratings = Ratings.from_rows(("p", f"i{item}", 3) for item in range(count))
    assert (np.sum(list(training_masks(ratings, seed)), axis=0) == 4).all()


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_other_shares_are_kept_to(camps, share):
    masks = list(training_masks(camps, 0, share))
    assert [mask.mean() for mask in masks] == pytest.approx([share] * 5, abs=0.001)
    assert len({mask.tobytes() for mask in masks}) == 5


def test_a_fold_knows_what_training_never_saw():
    ratings = Ratings.from_rows([("a", "x", 1), ("b", "x", 2), ("b", "y", 3), ("a", "y", 4)])
    training = np.array([False, False, True, False])
    fold = Fold(ratings, training, ~training)
    assert (fold.profile(0).position, fold.profile(1).stars.tolist()) == (UNKNOWN, [3])
    assert [part.tolist() for part in fold.hidden(0)] == [[UNKNOWN, 0], [1, 4]]
